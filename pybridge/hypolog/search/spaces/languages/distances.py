"""How far S must be generalised to cover each negative row.

A row's distance is its number of steps on each scale. They are packed into one integer, with a spare
bit after each field. A subtraction then borrows a spare bit just on the scales where it goes below
zero, which compares two distances on all scales at once.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import repeat
from operator import lshift

from hypolog.deadline import Deadline
from hypolog.search.spaces.languages.attribute_order import AttributeOrder, Conjunction
from hypolog.text.terms import Term

#: Comparisons spent on finding the near misses. Rows that are left over count as near misses.
_SIFTING_BUDGET = 10_000_000


class Distances:
    def __init__(
        self,
        order: AttributeOrder,
        specific: Conjunction,
        columns: Sequence[Sequence[Term]],
        deadline: Deadline,
    ) -> None:
        self._order, self._specific = order, specific
        #: The position of a scale, where its field starts, and the most steps that a row needs on it.
        self._fields: list[tuple[int, int, int]] = []
        self._spare = 0
        packed: list[Iterable[int]] = [repeat(0, len(columns[0]))]
        for position, node in enumerate(specific):
            deadline.check()
            climbs = order.scales[position].climbs(node, columns[order.columns[position]]) if node else []
            if most := max(climbs, default=0):
                start = self._spare.bit_length()
                self._fields.append((position, start, most))
                self._spare |= 1 << start + most.bit_length()
                packed.append(map(lshift, climbs, repeat(start)))
        self.of_rows: list[int] = list(map(sum, zip(*packed, strict=True)))
        #: Whether S itself covers a row.
        self.has_zero = 0 in self.of_rows

    @cached_property
    def nearest(self) -> list[int]:
        """The distances of the near misses, in an order that does not depend on that of the rows."""
        left = sorted(sorted(set(self.of_rows)), key=int.bit_count)
        nearest, spare, budget = [], self._spare, _SIFTING_BUDGET
        while left and budget > 0:
            nearest.append(near := left[0])
            budget -= len(left)
            left = [other for other in left if ((other | spare) - near) & spare != spare]
        return nearest + left

    def reaches_a_row(self, hypothesis: Conjunction) -> bool:
        """Whether a generalisation of S covers one of the rows."""
        reach = spare = self._spare
        for position, start, most in self._fields:
            depth = self._order.scales[position].depth
            reach |= min(depth(self._specific[position]) - depth(hypothesis[position]), most) << start
        return any((reach - near) & spare == spare for near in self.nearest)
