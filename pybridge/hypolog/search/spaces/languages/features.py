"""The attributes of a conjunction: their scales, and their conditions in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias, cast

from hypolog.search.spaces.languages.scales import Bound, Hierarchy, Number, NumberLine, Scale
from hypolog.task.attributes import MISSING, Attribute, Group, Numbers
from hypolog.text.formulas import Compare, Formula, conjunction
from hypolog.text.printer import formula_text
from hypolog.text.terms import Term, Var, term_text

#: The values of an attribute that a question tries, at most, beside those of S.
_TRIED = 48


@dataclass(frozen=True)
class Nominal:
    variable: Var
    hierarchy: Hierarchy
    #: Whether a question may make up a value, for want of a second one in the examples.
    is_open: bool = False

    @property
    def scales(self) -> tuple[Scale, ...]:
        return (self.hierarchy,)

    @property
    def combinations(self) -> int:
        return self.hierarchy.size

    def is_satisfiable(self, _nodes: Sequence[int]) -> bool:
        return True

    def knows(self, value: Term) -> bool:
        return value == MISSING or value in self.hierarchy.leaves

    def narrowest(self) -> list[tuple[int, ...]]:
        return [(leaf,) for leaf in self.hierarchy.leaves.values()] or [(0,)]

    def conditions(self, nodes: Sequence[int]) -> list[Formula]:
        return [self.hierarchy.condition(self.variable, nodes[0])] if nodes[0] else []

    def label(self, nodes: Sequence[int]) -> str:
        return self.hierarchy.label(nodes[0]) if nodes[0] else "?"

    def values_to_try(self, conditions: set[tuple[int, ...]]) -> Iterator[Term]:
        """A value for each way to fare under `conditions`."""
        used = {node for (node,) in conditions}
        kinds: dict[int, Term] = {}
        for value, node in self.hierarchy.leaves.items():
            while node and node not in used:
                node = self.hierarchy.parent(node)
            kinds.setdefault(node, value)
        if 0 not in kinds and (self.is_open or not kinds):
            kinds[0] = next(name for number in count(1) if not self.knows(name := f"other{number}"))
        return iter(kinds.values())


@dataclass(frozen=True)
class Numeric:
    variable: Var
    line: NumberLine

    @property
    def scales(self) -> tuple[Scale, ...]:
        return Bound(self.line, lower=True), Bound(self.line, lower=False)

    @property
    def combinations(self) -> int:
        return (self.line.last + 1) * (self.line.last + 2) // 2

    def is_satisfiable(self, nodes: Sequence[int]) -> bool:
        return nodes[0] + nodes[1] <= self.line.last

    def knows(self, value: Term) -> bool:
        if not isinstance(value, int | float):
            return value == MISSING
        return self.line.cells[self.line.span(value)[0]] == value

    def narrowest(self) -> list[tuple[int, ...]]:
        return [(cell, self.line.last - cell) for cell in range(self.line.last + 1)]

    def conditions(self, nodes: Sequence[int]) -> list[Formula]:
        low, high = nodes[0], self.line.last - nodes[1]
        if low == high and self.line.cells[low] is not None and self.line.last:
            return [Compare("=:=", self.variable, self.line.example(low))]
        conditions: list[Formula] = []
        for node, cell, outward, operators in ((nodes[0], low, -1, ("> >=")), (nodes[1], high, 1, "< =<")):
            if node:
                number, included = self.line.bound(cell, outward)
                conditions.append(Compare(operators.split()[included], self.variable, number))
        return conditions

    def label(self, nodes: Sequence[int]) -> str:
        text = formula_text(conjunction(*self.conditions(nodes))).replace(f"{self.variable.name} ", "")
        return text.replace("=:= ", "") if any(nodes) else "?"

    def values_to_try(self, conditions: set[tuple[int, ...]]) -> Iterator[Term]:
        """Numbers on both sides of the bounds in `conditions`."""
        lows, highs = sorted({low for low, _ in conditions}), sorted({high for _, high in conditions})
        cells = {max(lows[-1] - 1, 0), lows[-1], min(self.line.last - highs[-1] + 1, self.line.last)}
        cells.update(max(low - 1, 0) for low in lows[:: len(lows) // _TRIED + 1])
        cells.update(self.line.last - max(high - 1, 0) for high in highs[:: len(highs) // _TRIED + 1])
        cells.update(lows[:: len(lows) // _TRIED + 1])
        return map(self.line.example, sorted(cells))


Feature: TypeAlias = Nominal | Numeric


def feature_of(attribute: Attribute, column: Sequence[Term]) -> Feature:
    """An attribute that is not declared is numeric if it has only numbers, other than just 0 and 1."""
    variable, domain = Var(attribute.name), attribute.domain
    if isinstance(domain, Group):
        return Nominal(variable, Hierarchy(domain))
    if isinstance(domain, range):
        return Numeric(variable, NumberLine(domain, whole=True, bounded=True))
    values = set(column)
    values.discard(MISSING)
    kinds, numbers = set(map(type, values)), cast(set[Number], values)
    if isinstance(domain, Numbers):
        return Numeric(variable, NumberLine(numbers, domain.whole))
    if kinds <= {int, float} and not values <= {0, 1}:
        return Numeric(variable, NumberLine(numbers, whole=not any(number % 1 for number in numbers)))
    names = sorted(values, key=term_text)
    return Nominal(variable, Hierarchy(Group("", tuple(names))), len(values) < 2)
