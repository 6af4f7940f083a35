"""The reductions in section 6 of Kelly's paper, each with the way back from its answer.

A graph is a list of edges between vertices of any hashable kind. A CNF is a list of clauses of
signed numbers, as in the DIMACS format.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import permutations
from typing import TypeVar

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.result.check import Verdict
from hypolog.search.check.report import check
from hypolog.search.collapse.pairs import collapse_pairs
from hypolog.text.source import Source

Vertex = TypeVar("Vertex", bound=Hashable)
Edges = Sequence[tuple[Vertex, Vertex]]

#: The triangle, with each edge in both directions. The paper prints three of these six literals,
#: a directed triangle, into which not even the triangle's own clause collapses.
CK3 = " ; ".join(f"p(X, {a}, {b})" for a, b in permutations("YZW", 2))

_EVIDENCE = "t(a).\n" + " ".join(f"not p(a, {a}, {b})." for a, b in permutations("bcd", 2))
_COLOURS = {"Y": 1, "Z": 2, "W": 3, "b": 1, "c": 2, "d": 3}


def graph_clause(edges: Edges[Vertex]) -> str:
    """Theorem 1: the clause that collapses into CK3 exactly if the graph has a 3-colouring."""
    return " ; ".join(_edge_atoms(edges)) or "false"


def graph_definition(edges: Edges[Vertex]) -> str:
    """Corollary 1: a .hyp file whose hypothesis is refuted exactly if the graph has a 3-colouring."""
    body = (
        f"forall {', '.join(_variables(edges).values())}: {' | '.join(_edge_atoms(edges))}"
        if edges
        else "false"
    )
    return f"open p/3.\nhypothesis graph: t(X) <-> {body}.\n{_EVIDENCE}\n"


def cnf_definition(cnf: Sequence[Sequence[int]]) -> str:
    """A .hyp file whose hypothesis is unrefuted exactly if the CNF is satisfiable."""
    numbers = sorted({abs(literal) for clause in cnf for literal in clause})
    clauses = (" | ".join(f"{'not ' * (n < 0)}p{abs(n)}" for n in clause) or "false" for clause in cnf)
    body = " & ".join(f"({clause})" for clause in clauses) or "true"
    return (
        "".join(f"open p{n}/0.\n" for n in numbers) + f"hypothesis cnf: t(X) <-> forall Y: {body}.\nt(a).\n"
    )


def colour_by_collapse(
    graphs: Iterable[Edges[Vertex]], deadline: Deadline | None = None
) -> list[dict[Vertex, int] | None]:
    """For each graph, a colour from 1 to 3 for each vertex, read from the substitution; or None."""
    graphs = list(graphs)
    text = "".join(f"pair(graph, ({graph_clause(edges)}), ({CK3})).\n" for edges in graphs)
    result = collapse_pairs(Source("graphs", text), deadline)
    _require_answer(result.is_whole and not result.undecided, result.interrupted)
    answers = zip(graphs, result.answers, strict=True)
    return [_colouring(edges, answer.substitution) if answer else None for edges, answer in answers]


def colour_by_check(edges: Edges[Vertex], deadline: Deadline | None = None) -> dict[Vertex, int] | None:
    """A colour from 1 to 3 for each vertex, read from the refutation; or None."""
    witness = _verdict(graph_definition(edges), deadline).witness
    return _colouring(edges, witness.bindings) if witness else None


def satisfiable_by_check(cnf: Sequence[Sequence[int]], deadline: Deadline | None = None) -> bool:
    return _verdict(cnf_definition(cnf), deadline).verdict == "unrefuted"


def _variables(edges: Edges[Vertex]) -> dict[Vertex, str]:
    vertices = dict.fromkeys(vertex for edge in edges for vertex in edge)
    return {vertex: f"V{number}" for number, vertex in enumerate(vertices, 1)}


def _edge_atoms(edges: Edges[Vertex]) -> list[str]:
    names = _variables(edges)
    return [f"p(X, {names[a]}, {names[b]})" for a, b in edges]


def _colouring(edges: Edges[Vertex], witness: Mapping[str, object]) -> dict[Vertex, int]:
    return {vertex: _COLOURS[str(witness[name])] for vertex, name in _variables(edges).items()}


def _verdict(text: str, deadline: Deadline | None) -> Verdict:
    result = check(Source("reduction", text), deadline)
    _require_answer(not result.stopped, result.interrupted)
    return result.verdicts[0]


def _require_answer(is_answered: bool, is_interrupted: bool) -> None:
    if is_interrupted:
        raise KeyboardInterrupt
    if not is_answered:
        raise OutOfTime("the search was stopped before it had an answer")
