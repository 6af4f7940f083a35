"""Finite runs of learners in the limit. Wherever an answer is `bool | None`, None is unknown."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from hypolog.result.display import displayed
from hypolog.text.program import Program


def all_of(answers: Iterable[bool | None]) -> bool | None:
    distinct = set(answers)
    return False if False in distinct else None if None in distinct else True


class Step(NamedTuple):
    datum: object
    guess: object | None
    changed: bool
    """The guess differs from an earlier one: a mind change."""
    seconds: float
    """The learner's processor time; judging the guess is not included."""
    consistent: bool | None
    """The guess gives every datum so far."""
    conform: bool | None
    """The guess contradicts no datum so far, though it may be undefined on some."""
    correct: bool | None
    """The guess is the target."""


@displayed
@dataclass(frozen=True)
class Run:
    """Steps are counted from 1."""

    learner: str
    presentation: str
    target: object | None
    steps: tuple[Step, ...]
    iterative: bool
    keeps_correct_guess: bool
    halted: bool = False
    restless: bool = False
    cut_short: str = ""
    """`time` or `interrupt` if the run ended before it was meant to."""

    @property
    def guess(self) -> object | None:
        return self.steps[-1].guess if self.steps else None

    @property
    def correct(self) -> bool | None:
        return self.steps[-1].correct if self.steps else None

    @property
    def seconds(self) -> float:
        return sum(step.seconds for step in self.steps)

    @property
    def mind_changes(self) -> int:
        return sum(step.changed for step in self.steps)

    @property
    def last_change(self) -> int | None:
        """The step since which the guess has stood."""
        standing = list(takewhile(lambda step: step.guess == self.guess, reversed(self.steps)))
        return len(self.steps) - len(standing) + 1 if standing else None

    @property
    def correct_from(self) -> int | None:
        """The step since which every guess is known to be correct."""
        correct = list(takewhile(lambda step: step.correct, reversed(self.steps)))
        return len(self.steps) - len(correct) + 1 if correct else None

    @property
    def consistent(self) -> bool | None:
        """CONS, on this run."""
        return all_of(step.consistent for step in self.steps)

    @property
    def conform(self) -> bool | None:
        """CONF, on this run."""
        return all_of(step.conform for step in self.steps)

    @property
    def halts_correctly(self) -> bool | None:
        """Kelly's first criterion: the learner gives a correct guess and halts."""
        return self.correct if self.halted else None

    @property
    def converged(self) -> bool | None:
        """LIM, and Kelly's second criterion: the learner settles on one correct guess."""
        return False if self.stays_correct and self.restless else self.stays_correct

    @property
    def stays_correct(self) -> bool | None:
        """Kelly's third criterion: from some point on all guesses are correct, though they may differ."""
        if self.halted:
            return self.correct
        return True if self.correct and self.keeps_correct_guess else None


@displayed
class Duel(NamedTuple):
    """What Barzdin's adversary did to a learner."""

    run: Run
    asked: int
    escaped: bool
    """The learner kept one guess for both next values, so it is not consistent."""
    witness: Program
    """A self-describing function that begins with the data that the learner was shown."""


class Cost(NamedTuple):
    """One learner on all targets of one size."""

    seconds: float
    """The mean time of a run; a lower bound unless `finished`."""
    finished: bool
    guesses: int
    inconsistent: int
    identified: int


@displayed
@dataclass(frozen=True)
class Thesis:
    targets: int
    """For each size."""
    sizes: tuple[int, ...]
    costs: tuple[tuple[str, tuple[Cost, ...]], ...]
    """For each learner, up to the first size that it did not finish."""
    cut_short: str = ""
