"""Neighbouring nodes that can be swapped, such as those of a clique.

If swapping two nodes leaves a network as it is, it turns solutions into solutions. So their values may be
required to rise, and k such nodes are searched in one order instead of k!.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

#: A table is two columns, and a constraint is two nodes and the number of a table.
Tables = list[list[list[int]]]
Constraints = list[list[int]]


def order_twins(
    domains: Sequence[int], tables: Tables, constraints: Constraints
) -> tuple[Tables, Constraints]:
    """A network with fewer solutions, but with one if the given network has one."""
    twins = {pair for nodes in _twin_classes(domains, tables, constraints) for pair in combinations(nodes, 2)}
    tables = list(tables)

    @cache
    def ordered(table: int, is_rising: bool) -> int:
        rows = [(a, b) for a, b in zip(*tables[table], strict=True) if a == b or (a < b) == is_rising]
        # The solvers take no empty table.
        tables.append([list(column) for column in zip(*rows, strict=True)] or tables[table])
        return len(tables) - 1

    constraints = [
        [i, j, ordered(table, i < j) if (min(i, j), max(i, j)) in twins else table]
        for i, j, table in constraints
    ]
    return tables, constraints


def _twin_classes(domains: Sequence[int], tables: Tables, constraints: Constraints) -> Iterator[list[int]]:
    arcs: list[dict[int, list[tuple[int, bool]]]] = [defaultdict(list) for _ in domains]
    for i, j, table in constraints:
        arcs[i][j].append((table, True))
        arcs[j][i].append((table, False))

    @cache
    def is_symmetric(table: int) -> bool:
        left, right = tables[table]
        return set(zip(left, right, strict=True)).issuperset(zip(right, left, strict=True))

    def label(start: int, end: int) -> set[tuple[int, bool]]:
        return {(table, is_forward or is_symmetric(table)) for table, is_forward in arcs[start][end]}

    def are_twins(i: int, j: int) -> bool:
        return label(i, j) == label(j, i) and all(label(i, k) == label(j, k) for k in arcs[i] if k != j)

    alike = defaultdict(list)
    for node, domain in enumerate(domains):
        alike[domain, frozenset([node, *arcs[node]])].append(node)
    for nodes in alike.values():
        while len(nodes) > 1:
            twins = [nodes[0], *(node for node in nodes[1:] if are_twins(nodes[0], node))]
            yield twins
            nodes = [node for node in nodes if node not in twins]
