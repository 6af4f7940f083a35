"""Solves, by clause learning, the constraint networks that Prolog finds hard. See collapse_solver.pl."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

from hypolog.deadline import Deadline
from hypolog.search.sat import new_solver, satisfiable
from hypolog.text.terms import Term

_Supports = dict[int, set[int]]
#: A node's values, each with its Boolean.
_Node = dict[int, int]


def solve_network(text: str, deadline: Deadline, conflicts: float = math.inf) -> Term:
    """A value for each node, `none` or `undecided`."""
    domains, tables, constraints = json.loads(text)
    nodes: list[_Node] = []
    top = 0
    for domain in domains:
        nodes.append({value: top + index for index, value in enumerate(domain, 1)})
        top += len(domain)
    supports = [(_supports(left, right), _supports(right, left)) for left, right in tables]
    with new_solver() as solver:
        add = solver.add_clause
        single: set[int] = set()
        forbidden: dict[tuple[int, ...], list[tuple[int, int]]] = {}
        for node in nodes:
            add(list(node.values()))
        for i, j, table in constraints:
            deadline.check()
            left, right, (forward, backward) = nodes[i], nodes[j], supports[table]
            if len(left) * len(right) <= 2 * len(tables[table][0]):
                # These clauses hold for every choice among the true values, so a node may have several.
                if (key := (table, *left, 0, *right)) not in forbidden:
                    forbidden[key] = [(a, b) for a in left for b in right if b not in forward[a]]
                clauses = [[-left[a], -right[b]] for a, b in forbidden[key]]
            else:
                clauses = _supported(left, right, forward) + _supported(right, left, backward)
                single.update((i, j))
            for clause in clauses:
                add(clause)
        for index in sorted(single):
            for clause in _at_most_one(list(nodes[index].values()), top):
                add(clause)
            top += len(nodes[index])
        answer = satisfiable(solver, deadline, conflicts=conflicts)
        if not answer:
            return "undecided" if answer is None else "none"
        true = set(solver.get_model())
    return tuple(next(value for value, boolean in node.items() if boolean in true) for node in nodes)


def _supports(keys: list[int], values: list[int]) -> _Supports:
    supports: _Supports = defaultdict(set)
    for key, value in zip(keys, values, strict=True):
        supports[key].add(value)
    return supports


def _supported(left: _Node, right: _Node, supports: _Supports) -> list[list[int]]:
    return [[-x, *[right[b] for b in supports[a] if b in right]] for a, x in left.items()]


def _at_most_one(booleans: list[int], top: int) -> Iterator[list[int]]:
    if len(booleans) <= 8:
        yield from ([-x, -y] for x, y in combinations(booleans, 2))
        return
    for seen, (x, following) in enumerate(pairwise(booleans), top + 1):
        yield from ([-x, seen], [-seen, seen + 1], [-seen, -following])
