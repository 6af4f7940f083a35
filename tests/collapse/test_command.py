import json
import random
import re
from itertools import combinations, permutations, product

import pytest

from hypolog.deadline import Deadline
from hypolog.search.collapse.clauses import collapse, equivalent, lgg, reduce_clause
from hypolog.search.collapse.network import solve_network
from hypolog.search.collapse.pairs import collapse_pairs
from hypolog.text.source import Source


def edges_text(edges, prefix):
    return f"(h :- {', '.join(f'e({prefix}{a}, {prefix}{b})' for a, b in edges)})"


#: Twenty-one pigeons in twenty holes, which neither search nor clause learning refutes in time.
#: Each has a neighbour of its own, so that no two are interchangeable.
PIGEONS = edges_text([*combinations(range(21), 2), *((n, 21 + n) for n in range(21))], "X")
HOLES = edges_text(permutations(range(20), 2), "c")


def test_yes_comes_with_its_substitution(hypolog):
    done = hypolog(
        "collapse", "--json", "p(X) ; q(Y) :- r(X, Y, _)", "q('A b') ; p(f(Y)) :- r(f(Y), 'A b', X)."
    )
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["substitution"], answer["entails"]) == (
        0,
        {"X": "f(Y)", "Y": "'A b'"},
        True,
    )


def test_no_says_whether_it_settles_entailment(hypolog):
    plain = hypolog("collapse", "p(X, X)", "p(a, b)")
    recursive = hypolog("collapse", "p(f(X)) :- p(X)", "p(f(f(X))) :- p(X)")
    assert (plain.returncode, recursive.returncode) == (1, 1)
    assert "does not entail" in plain.stdout
    assert "may still entail" in recursive.stdout


def test_python_functions():
    assert collapse("h :- not p(X)", "h :- \\+ p(a) % a comment").substitution == {"X": "a"}
    assert equivalent("p(X) :- q(X, Y), q(X, Z)", "p(A) :- q(A, B)")
    assert reduce_clause("p(X) :- q(X, Y), q(X, Z), r(Z)") == "p(X) :- q(X, Z), r(Z)."
    assert lgg(["p(a) :- q(a, b)", "p(c) :- q(c, b), r(c)", "p(d) :- q(d, b)"]) == "p(A) :- q(A, b)."


def test_other_jobs(hypolog, tmp_path):
    (tmp_path / "clause.pl").write_text("p(X) :-\n  q(X, _), q(X, a).\n")
    assert hypolog("collapse", "--reduce", f"@{tmp_path}/clause.pl").stdout == "p(X) :- q(X, a).\n"
    assert json.loads(hypolog("collapse", "--lgg", "--json", "p(a, a)", "p(b, b)").stdout) == {
        "clause": "p(A, A)."
    }
    assert hypolog("collapse", "--equivalent", "p(X)", "p(a)").returncode == 1
    assert hypolog("collapse", "p(X)").returncode == 2


def test_a_timeout_is_undecided(hypolog, tmp_path):
    (tmp_path / "pairs.pl").write_text(
        f"pair(a, p(X), p(b)).\npair(b, {PIGEONS}, {HOLES}).\npair(c, p, q).\n"
    )
    done = hypolog("collapse", "--json", "--timeout", 2, "--pairs", tmp_path / "pairs.pl")
    answers = {line["name"]: line["collapses"] for line in map(json.loads, done.stdout.splitlines())}
    assert (done.returncode, answers["b"]) == (3, None)
    result = collapse(PIGEONS, HOLES, Deadline(1))
    assert result.collapses is None
    with pytest.raises(ValueError, match="undecided"):
        bool(result)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("pair(b, p(X, q).", "syntax error"),
        ("pair(b, p).", "not pair("),
        ("pair(b, (h :- a ; b), h).", "not a literal"),
    ],
)
def test_bad_pairs_name_their_line(hypolog, tmp_path, line, words):
    (tmp_path / "pairs.pl").write_text(f"pair(a, p, p).\n{line}\n")
    done = hypolog("collapse", "--pairs", tmp_path / "pairs.pl")
    assert (done.returncode, done.stdout) == (2, "")
    assert re.search(rf"pairs.pl:2:\d+: .*{re.escape(words)}.*\n +{re.escape(line)}", done.stderr)


def test_the_sat_encoding_agrees_with_enumeration():
    rng = random.Random(1)
    for _ in range(150):
        size = rng.choice([3, 11])
        domains = [sorted(rng.sample(range(1, size + 1), rng.randint(size - 1, size))) for _ in range(3)]
        cells = list(product(range(1, size + 1), repeat=2))
        tables = [rng.sample(cells, rng.choice([size, 2 * size])) for _ in range(4)]
        constraints = [[*rng.sample(range(3), 2), table] for table in range(4)]
        fitting = [
            row for row in product(*domains) if all((row[i], row[j]) in tables[t] for i, j, t in constraints)
        ]
        bitsets = [f"{sum(1 << value for value in domain):x}" for domain in domains]
        text = json.dumps(
            [bitsets, [0, 1, 2], [list(zip(*table, strict=True)) for table in tables], constraints]
        )
        assert solve_network(text, Deadline()) in (fitting or ["none"])


def test_hard_colourings_agree_with_a_plain_sat_encoding():
    from pysat.solvers import Solver

    rng = random.Random(2)
    graphs = [rng.sample(list(combinations(range(70), 2)), 158) for _ in range(25)]
    triangle = edges_text(permutations(range(3), 2), "c")
    result = collapse_pairs(
        Source("pairs", "".join(f"pair(g, {edges_text(g, 'X')}, {triangle}).\n" for g in graphs))
    )
    for edges, answer in zip(graphs, result.answers, strict=True):
        clauses = [[3 * vertex + colour for colour in (1, 2, 3)] for vertex in range(70)]
        clauses += [[-3 * a - colour, -3 * b - colour] for a, b in edges for colour in (1, 2, 3)]
        with Solver(bootstrap_with=clauses) as solver:
            assert answer.collapses == solver.solve()
        assert not answer or all(
            answer.substitution[f"X{a}"] != answer.substitution[f"X{b}"] for a, b in edges
        )
    assert {answer.collapses for answer in result.answers} == {True, False}


def test_an_error_shows_no_internal_variable_name(hypolog):
    assert "(q(_);r(_)) is not a literal" in hypolog("collapse", "p(X) :- q(X) ; r(X)", "p(a)").stderr
