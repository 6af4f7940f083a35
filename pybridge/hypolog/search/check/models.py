"""A whole structure: the evidence, some strangers, the facts that a solver chose, and defaults."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from hypolog.search.check.literals import Evidence
from hypolog.search.check.tables import Positions, Table
from hypolog.search.check.values import Row, Value
from hypolog.search.check.world import Known


class Model(Evidence):
    """Open facts that were not chosen are true for the relations in `full`, and false for the others."""

    def __init__(
        self,
        evidence: Evidence,
        others: Sequence[Value],
        chosen: Mapping[tuple[Known, Row], bool],
        full: Collection[Known],
    ) -> None:
        self.world, self.loose_equality, self.mentioned = (
            evidence.world,
            evidence.loose_equality,
            evidence.mentioned,
        )
        self._objects = [*evidence.objects(False), *others]
        self._chosen, self._full = chosen, full
        exceptions = defaultdict(list)
        for (known, row), truth in chosen.items():
            if truth != (known in full):
                exceptions[known].append(row)
        self._exceptions = defaultdict(Table, {known: Table(rows) for known, rows in exceptions.items()})

    def objects(self, lenient: bool) -> list[Value]:
        return self._objects

    def fact(self, known: Known, row: Row) -> bool | None:
        truth = super().fact(known, row)
        if truth is not None or known.is_defined or not all(map(self.is_object, row)):
            return truth
        return self._chosen.get((known, row), known in self._full)

    def facts(
        self, known: Known, positive: bool, lenient: bool, at: Positions, key: Row
    ) -> Sequence[Row] | None:
        if not known.is_open or known.is_defined or not all(map(self.is_object, key)):
            return super().facts(known, positive, lenient, at, key)
        if positive == (known in self._full) or not (positive or known.coverage.is_empty):
            return super().facts(known, positive, True, at, key)
        given = known.stated if positive else known.denied
        return [*given.matching(at, key), *self._exceptions[known].matching(at, key)]

    def fan_out(self, known: Known, positive: bool, lenient: bool, at: Positions) -> float:
        if not known.is_open or known.is_defined:
            return super().fan_out(known, positive, lenient, at)
        if positive == (known in self._full):
            return super().fan_out(known, positive, True, at) if positive else math.inf
        return super().fan_out(known, positive, False, at) + self._exceptions[known].fan_out(at)
