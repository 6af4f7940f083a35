"""Weighted MaxSAT that minds the deadline and Ctrl-C."""

from collections.abc import Sequence

from pysat.examples.rc2 import RC2Stratified
from pysat.formula import WCNF

from hypolog.deadline import Deadline
from hypolog.search.sat import satisfiable

__all__ = ["WCNF", "best_model"]


class _GaveUp(Exception):
    pass


class _Solver(RC2Stratified):  # type: ignore[misc]
    def __init__(self, formula: WCNF, deadline: Deadline, max_conflicts: float) -> None:
        self._deadline, self._max_conflicts, self._is_minimising = deadline, max_conflicts, False
        super().__init__(formula, adapt=True, exhaust=True, minz=True)

    def minimize_core(self) -> None:
        self._is_minimising = True
        super().minimize_core()
        self._is_minimising = False

    def _call_oracle(self, assumptions: Sequence[int] = (), expect_interrupt: bool = False) -> bool | None:
        if self._is_minimising:  # where no answer only leaves a core larger
            return satisfiable(self.oracle, self._deadline, assumptions, 1)
        left = self._max_conflicts - self.oracle.accum_stats()["conflicts"]
        if (answer := satisfiable(self.oracle, self._deadline, assumptions, left)) is None:
            raise _GaveUp
        return answer


def best_model(formula: WCNF, deadline: Deadline, max_conflicts: float) -> set[int] | None:
    """The true literals of a model that costs least, or None if it takes more than `max_conflicts`."""
    try:
        with _Solver(formula, deadline, max_conflicts) as solver:
            return set(solver.compute())
    except _GaveUp:
        return None
