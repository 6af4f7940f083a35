"""Which of some attribute conjunctions cover which rows. Sets of conjunctions are bits, by position."""

from collections.abc import Sequence
from functools import cache

from hypolog.deadline import Deadline
from hypolog.search.bitsets import bitset
from hypolog.search.spaces.languages.attribute_order import AttributeOrder, Conjunction
from hypolog.task.space import Arguments
from hypolog.text.terms import Term

_ROWS_KEPT = 1000


class Votes:
    def __init__(self, order: AttributeOrder, voters: Sequence[Conjunction]) -> None:
        self._order, self._half = order, len(voters) / 2
        self._able = bitset(number for number, voter in enumerate(voters) if voter)
        #: For each attribute, who has which conditions on it.
        self._holders: list[dict[Conjunction, int]] = [{} for _ in order.spans]
        for number, voter in enumerate(voters):
            for holders, span in zip(self._holders, order.spans if voter else (), strict=False):
                holders[voter[span]] = holders.get(voter[span], 0) | 1 << number
        self._allowing = cache(self._find_allowing)

    def covering(self, row: Arguments) -> int:
        """How many cover the row."""
        voters = self._able
        for column, value in enumerate(row):
            voters &= self._allowing(column, value)
        return voters.bit_count()

    def dividing_rows(self, deadline: Deadline) -> list[Arguments]:
        """Rows that about half cover, the nearest first.

        They grow by one attribute at a time. If too many beginnings differ, the nearest go on, and
        the nearest of those that can still afford to lose votes.
        """
        rows: dict[int, Arguments] = {self._able: ()} if self._able else {}
        for column, feature in enumerate(self._order.features if rows else ()):
            deadline.check()
            values = {self._allowing(column, v): v for v in feature.values_to_try(set(self._holders[column]))}
            longer = {
                voters & those: (*row, v) for voters, row in rows.items() for those, v in values.items()
            }
            nearest = sorted(longer, key=lambda voters: abs(voters.bit_count() - self._half))
            ample = [voters for voters in nearest if voters.bit_count() >= self._half]
            rows = {voters: longer[voters] for voters in nearest[:_ROWS_KEPT] + ample[:_ROWS_KEPT]}
        return list(rows.values())

    def _find_allowing(self, column: int, value: Term) -> int:
        holders = self._holders[column]
        for position, scale in enumerate(self._order.features[column].scales):
            own = scale.node(value)
            holders = {nodes: those for nodes, those in holders.items() if scale.covers(nodes[position], own)}
        return sum(holders.values())
