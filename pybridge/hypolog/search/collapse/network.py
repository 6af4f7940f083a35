"""Solves the constraint networks that Prolog finds hard. See collapse_solver.pl."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

from hypolog.deadline import Deadline
from hypolog.search.collapse.twins import order_twins
from hypolog.search.sat import new_solver, satisfiable
from hypolog.text.terms import Term

_MAX_ENCODED_ROWS = 500_000
#: Values that propagation looks at in about the time of one conflict.
_VALUES_PER_CONFLICT = 500

_Supports = dict[int, set[int]]
#: A node's values, each with its Boolean.
_Node = dict[int, int]


def solve_network(text: str, deadline: Deadline, conflicts: float = math.inf) -> Term:
    """A value for each node, `none` or `undecided`."""
    texts, positions, tables, constraints = json.loads(text)
    bitsets = [int(digits, 16) for digits in texts]
    is_small = sum(len(tables[table][0]) for _, _, table in constraints) <= _MAX_ENCODED_ROWS
    tables, constraints = order_twins(positions, tables, constraints)
    if is_small:
        values = [[n for n, bit in enumerate(reversed(f"{bitset:b}")) if bit == "1"] for bitset in bitsets]
        return _by_clause_learning([values[n] for n in positions], tables, constraints, deadline, conflicts)
    from hypolog.search.collapse.propagation import OutOfWork, solve_by_propagation

    domains, work = [bitsets[n] for n in positions], conflicts * _VALUES_PER_CONFLICT
    try:
        found = solve_by_propagation(domains, tables, constraints, deadline, work)
    except OutOfWork:
        return "undecided"
    return "none" if found is None else tuple(found)


def _by_clause_learning(
    domains: list[list[int]],
    tables: list[list[list[int]]],
    constraints: list[list[int]],
    deadline: Deadline,
    conflicts: float,
) -> Term:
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
