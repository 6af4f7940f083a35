"""The conditions that a conjunction can put on one attribute.

A *scale* is a tree of conditions, each more specific than its parent. They are numbers, and the
root, 0, asks nothing. Names have one scale, their hierarchy. Numbers have two chains: the lower
bounds and the upper bounds.
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple, TypeAlias, cast

from hypolog.search.bitsets import first
from hypolog.task.attributes import MISSING, Group
from hypolog.text.formulas import Compare, Formula, disjunction
from hypolog.text.printer import expression_text
from hypolog.text.terms import Term, Var

Number: TypeAlias = int | float


class Run(NamedTuple):
    """`length` conditions from `node` down, which exclude the same rows. Rows are bits, by position."""

    node: int
    length: int
    excluded: int
    #: The rows that it excludes and the parent of `node` does not.
    needed_for: int


class Scale(ABC):
    #: How many conditions it has.
    size: int

    @abstractmethod
    def node(self, value: Term) -> int:
        """The most specific condition that the value meets."""

    @abstractmethod
    def spanning(self, values: Sequence[Term]) -> set[Term]:
        """One or two of the values. A condition that they meet, all meet."""

    @abstractmethod
    def join(self, nodes: Iterable[int]) -> int:
        """The most specific condition that is as general as each."""

    @abstractmethod
    def depth(self, node: int) -> int: ...

    @abstractmethod
    def parent(self, node: int) -> int: ...

    @abstractmethod
    def children(self, node: int) -> Sequence[int]: ...

    @abstractmethod
    def climbs(self, start: int, values: Sequence[Term]) -> list[int]:
        """For each value, how many steps up from `start` it takes to cover it."""

    @abstractmethod
    def runs(self, start: int | None, nodes: list[int]) -> list[Run]:
        """The conditions that cover `start` (if None, all), by the rows that they exclude."""

    def covers(self, general: int, specific: int) -> bool:
        return self.join((general, specific)) == general


class Hierarchy(Scale):
    def __init__(self, root: Group) -> None:
        self._parts: list[Group | Term] = []
        self._parents: list[int] = []
        self._depths: list[int] = []
        self._children: list[list[int]] = []
        self._add(root, 0, 0)
        self.size = len(self._parts)
        self.leaves = {part: node for node, part in enumerate(self._parts) if not isinstance(part, Group)}

    def _add(self, part: "Group | Term", parent: int, depth: int) -> int:
        node = len(self._parts)
        self._parts.append(part)
        self._parents.append(parent)
        self._depths.append(depth)
        self._children.append([])
        if isinstance(part, Group):
            self._children[node] = [self._add(member, node, depth + 1) for member in part.members]
        return node

    def node(self, value: Term) -> int:
        return self.leaves.get(value, 0)

    def spanning(self, values: Sequence[Term]) -> set[Term]:
        """Conditions are numbered depth first, so all others lie between the first and the last."""
        distinct = set(values)
        return {min(distinct, key=self.node), max(distinct, key=self.node)}

    def join(self, nodes: Iterable[int]) -> int:
        return reduce(self._meeting_point, set(nodes))

    def _meeting_point(self, one: int, other: int) -> int:
        while one != other:  # a parent's number is less than its child's
            one, other = min(one, other), self._parents[max(one, other)]
        return one

    def depth(self, node: int) -> int:
        return self._depths[node]

    def parent(self, node: int) -> int:
        return self._parents[node]

    def children(self, node: int) -> Sequence[int]:
        return self._children[node]

    def climbs(self, start: int, values: Sequence[Term]) -> list[int]:
        depth = self.depth(start)
        steps = {value: depth - self.depth(self.join((start, self.node(value)))) for value in set(values)}
        return list(map(steps.__getitem__, values))

    def runs(self, start: int | None, nodes: list[int]) -> list[Run]:
        covered: dict[int, int] = {0: first(len(nodes))}
        for row, node in enumerate(nodes):
            for above in self._path(node):
                covered[above] = covered.get(above, 0) | 1 << row
        runs = []
        for node in range(self.size) if start is None else [0, *reversed(list(self._path(start)))]:
            own = covered.get(node, 0)
            runs.append(Run(node, 1, covered[0] ^ own, covered.get(self._parents[node], 0) ^ own))
        return runs

    def _path(self, node: int) -> Iterator[int]:
        while node:
            yield node
            node = self._parents[node]

    def condition(self, variable: Var, node: int) -> Formula:
        part = self._parts[node]
        values = part.leaves() if isinstance(part, Group) else (part,)
        return disjunction(*(equation(variable, value) for value in values))

    def label(self, node: int) -> str:
        part = self._parts[node]
        return part.name if isinstance(part, Group) else expression_text(part)


def equation(variable: Var, value: Term) -> Formula:
    """Numbers count by their value, so 3.0 must meet a condition on 3."""
    return Compare("=:=" if isinstance(value, float) else "=", variable, value)


class NumberLine:
    """The numbers, cut into cells: each value that is known, and each gap (None) beside one."""

    def __init__(self, values: Collection[Number], whole: bool, bounded: bool = False) -> None:
        self.values = sorted(values)
        self.whole = whole
        self.cells: list[Number | None] = [None] * (2 * len(self.values) + 1)
        self.cells[1::2] = self.values
        #: The cell of each value.
        self._places: Sequence[int] = range(1, len(self.cells), 2)
        if whole and values:
            self.cells = [None, self.values[0]]
            for low, high in pairwise(self.values):
                self.cells += (high,) if high - low == 1 else (None, high)
            self.cells = self.cells[1:] if bounded else [*self.cells, None]
            self._places = [cell for cell, value in enumerate(self.cells) if value is not None]
        self.last = len(self.cells) - 1

    def span(self, value: Number) -> tuple[int, int]:
        """The value's cell twice; or for a fraction between two adjacent whole numbers, their cells."""
        below = bisect_right(self.values, value) - 1
        low = self._places[below] if below >= 0 else -1
        if below >= 0 and self.values[below] == value:
            return low, low
        is_gap = low < self.last and self.cells[low + 1] is None
        return (low + 1, low + 1) if is_gap else (max(low, 0), min(low + 1, self.last))

    def bound(self, cell: int, outward: int) -> tuple[Number, bool]:
        """The number at which an interval ends that reaches `cell`, and whether it includes that."""
        value = self.cells[cell]
        number = self.cells[cell + outward] if value is None else value
        assert number is not None
        return _plain(number), value is not None

    def example(self, cell: int) -> Number:
        """A number in the cell."""
        if (value := self.cells[cell]) is not None:
            return _plain(value)
        low, high = self.cells[cell - 1] if cell else None, self.cells[cell + 1] if cell < self.last else None
        if low is None or high is None:
            return _plain(low + 1 if low is not None else high - 1 if high is not None else 0)
        if self.whole:
            return int(low + high) // 2
        middle = low / 2 + high / 2
        roundings = (round(middle, digits) for digits in range(18))
        return _plain(next((near for near in roundings if abs(near - middle) <= (high - low) / 4), middle))


def _plain(number: Number) -> Number:
    return int(number) if abs(number) < 2**53 and number == int(number) else number


class Bound(Scale):
    """Condition n cuts n cells off one end of a line."""

    def __init__(self, line: NumberLine, lower: bool) -> None:
        self._line, self._lower = line, lower
        self.size = len(line.cells)

    def node(self, value: Term) -> int:
        if not isinstance(value, int | float):
            return 0
        low, high = self._line.span(value)
        return low if self._lower else self._line.last - high

    def spanning(self, values: Sequence[Term]) -> set[Term]:
        numbers = cast(Sequence[Number], values)
        return {MISSING if MISSING in values else min(numbers) if self._lower else max(numbers)}

    def join(self, nodes: Iterable[int]) -> int:
        return min(nodes)

    def covers(self, general: int, specific: int) -> bool:
        return general <= specific

    def depth(self, node: int) -> int:
        return node

    def parent(self, node: int) -> int:
        return node - 1

    def children(self, node: int) -> Sequence[int]:
        return range(node + 1, min(node + 2, self.size))

    def climbs(self, start: int, values: Sequence[Term]) -> list[int]:
        """`start` is the condition of a known value. Only what lies beyond that needs to be looked up."""
        edge, node = self._line.cells[start if self._lower else self._line.last - start], self.node
        if MISSING in values:
            return [max(0, start - node(value)) for value in values]
        numbers, edge = cast(Sequence[Number], values), cast(Number, edge)
        if self._lower:
            return [start - node(number) if number < edge else 0 for number in numbers]
        return [start - node(number) if number > edge else 0 for number in numbers]

    def runs(self, start: int | None, nodes: list[int]) -> list[Run]:
        end = self.size if start is None else start + 1
        rows_at = {0: 0}
        for row, node in enumerate(nodes):
            if node + 1 < end:
                rows_at[node + 1] = rows_at.get(node + 1, 0) | 1 << row
        runs, excluded = [], 0
        for node, following in pairwise([*sorted(rows_at), end]):
            excluded |= rows_at[node]
            runs.append(Run(node, following - node, excluded, rows_at[node]))
        return runs
