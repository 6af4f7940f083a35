import random
import runpy
from itertools import combinations, product
from pathlib import Path

from hypolog.search import reductions

PAIRS = list(combinations(range(5), 2))
GRAPHS = [[pair for index, pair in enumerate(PAIRS) if mask >> index & 1] for mask in range(1024)]
COLOURABLE = [
    any(all(c[a] != c[b] for a, b in edges) for c in product(range(3), repeat=5)) for edges in GRAPHS
]


def assert_right(colourings):
    assert [colouring is not None for colouring in colourings] == COLOURABLE
    for edges, colouring in zip(GRAPHS, colourings, strict=True):
        assert colouring is None or all(colouring[a] != colouring[b] for a, b in edges)


def test_theorem_1_on_all_graphs_of_five_vertices():
    assert_right(reductions.colour_by_collapse(GRAPHS))


def test_the_corollary_on_all_graphs_of_five_vertices():
    assert_right([reductions.colour_by_check(edges) for edges in GRAPHS])


def test_ck3_as_printed_is_wrong(monkeypatch):
    monkeypatch.setattr(reductions, "CK3", "p(X, Y, Z) ; p(X, Z, W) ; p(X, W, Y)")
    answers = [colouring is not None for colouring in reductions.colour_by_collapse(GRAPHS)]
    assert sum(answer != truth for answer, truth in zip(answers, COLOURABLE, strict=True)) == 611


def test_cnf():
    rng = random.Random(1)
    for _ in range(150):
        sizes = rng.choices([0, 1, 2, 3], [0.02, 1, 3, 3], k=rng.randint(0, 12))
        cnf = [[rng.choice([1, -1]) * rng.randint(1, 4) for _ in range(size)] for size in sizes]
        worlds = product(*((n, -n) for n in range(1, 5)))
        assert reductions.satisfiable_by_check(cnf) == any(
            all(set(c) & set(world) for c in cnf) for world in worlds
        )


def test_the_example_runs(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "reductions.py"))
    assert "clique: no colouring" in capsys.readouterr().out
