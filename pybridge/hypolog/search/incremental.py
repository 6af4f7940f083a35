"""What every learner in the limit offers, whether it learns patterns or functions."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime

Datum = TypeVar("Datum")
Hypothesis = TypeVar("Hypothesis", covariant=True)


class Learner(ABC, Generic[Datum, Hypothesis]):
    """Is shown data one at a time, and can be asked for its guess at any point."""

    iterative = False
    """Its next guess depends only on its last guess and the new datum."""
    halted = False
    """It has declared its guess final."""
    restless = False
    """It will go on rewording its present guess for ever."""

    @abstractmethod
    def observe(self, datum: Datum) -> None:
        """Take note of a datum. Any search is left to `guess`."""

    @abstractmethod
    def guess(self, deadline: Deadline | None = None) -> Hypothesis | None:
        """The hypothesis for the data so far, or None if it has none.

        After OutOfTime the learner is unharmed, and can be asked again.
        """

    def keeps_correct_guess(self) -> bool:
        """Whether its present guess, if correct, is sure to stay so: only then is convergence proved."""
        return False


class StepBudget(Deadline):
    """Ends after `steps` checks, on any machine, or with the deadline that it lies `within`."""

    def __init__(self, steps: int, within: Deadline | None = None) -> None:
        super().__init__(within.remaining if within else None)
        self.steps = steps
        self._within = within

    def check(self) -> None:
        if self._within:
            self._within.check()
        self.steps -= 1
        if self.steps < 0:
            raise OutOfTime("out of steps")
