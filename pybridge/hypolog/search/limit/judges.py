"""Judges say whether a guess fits the data and whether it is the target. A learner never hears from them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from itertools import islice
from typing import Generic, TypeAlias, TypeVar

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.result.patterns import PatchedPattern
from hypolog.search.functions.learners import step_budget
from hypolog.search.functions.machine import NoValue, evaluate
from hypolog.search.functions.spaces import degree
from hypolog.search.incremental import Datum, StepBudget
from hypolog.search.patterns.generation import presentation
from hypolog.search.patterns.inclusion import equivalent
from hypolog.search.patterns.matcher import Matcher
from hypolog.task.strings import Labelled
from hypolog.text.pattern import Pattern
from hypolog.text.program import Point, Program

Guess = TypeVar("Guess")
Guessed: TypeAlias = Pattern | PatchedPattern

_MATCH_STEPS = 20_000
_COMPARED_STRINGS = 500
_COMPARED_ARGUMENTS = 64


class Fit(Enum):
    AGREES = "agrees"
    CONTRADICTS = "contradicts"
    UNDEFINED = "is proved to give no answer"
    UNKNOWN = "gave no answer within the budget"


class Judge(ABC, Generic[Datum, Guess]):
    target: object | None
    patient = False
    """Its budget grows with the data, so what was unknown is worth another try."""

    @abstractmethod
    def fit(self, guess: Guess | None, datum: Datum, data: int, deadline: Deadline) -> Fit:
        """`data` is the number of data so far."""

    @abstractmethod
    def correct(self, guess: Guess | None, deadline: Deadline) -> bool | None:
        """None if there is no target, or equality with it was not decided."""


class PatternJudge(Judge[Labelled, Guessed]):
    """Membership is decidable, so a pattern is conform exactly if it is consistent. None covers nothing."""

    target: Pattern | None

    def __init__(self, target: Pattern | None = None, alphabet: Sequence[str] | None = None) -> None:
        self.target, self._alphabet = target, alphabet
        self._matcher = lru_cache(maxsize=2)(Matcher)

    def fit(self, guess: Guessed | None, datum: Labelled, data: int, deadline: Deadline) -> Fit:
        try:
            covered = self.covers(guess, datum.text, StepBudget(_MATCH_STEPS, deadline))
        except OutOfTime:
            return Fit.UNKNOWN
        return Fit.AGREES if covered == datum.positive else Fit.CONTRADICTS

    def covers(self, guess: Guessed | None, text: str, deadline: Deadline) -> bool:
        if isinstance(guess, PatchedPattern):
            return text in guess.added or (
                text not in guess.removed and self.covers(guess.pattern, text, deadline)
            )
        return guess is not None and self._matcher(guess).values(text, deadline) is not None

    def correct(self, guess: Guessed | None, deadline: Deadline) -> bool | None:
        if self.target is None:
            return None
        if guess is None:
            return False
        budget = StepBudget(_MATCH_STEPS, deadline)
        if isinstance(guess, Pattern):
            within = self._alphabet is not None and guess.constants <= set(self._alphabet)
            return equivalent(guess, self.target, self._alphabet if within else None, budget)
        try:
            trials = islice(
                presentation(self.target, "random", True, self._alphabet, 1, budget), _COMPARED_STRINGS
            )
            return False if any(self.covers(guess, text, budget) != label for text, label in trials) else None
        except OutOfTime:
            return None


class FunctionJudge(Judge[Point, Program]):
    """Equality is decided for identical programs and for polynomials, and refuted by a differing value."""

    target: Program | None
    patient = True

    def __init__(self, target: Program | None = None) -> None:
        self.target = target

    def fit(self, guess: Program | None, datum: Point, data: int, deadline: Deadline) -> Fit:
        try:
            value = (
                NoValue.UNDEFINED
                if guess is None
                else evaluate(guess, datum.argument, step_budget(data), deadline)
            )
        except OutOfTime:
            return Fit.UNKNOWN
        if isinstance(value, NoValue):
            return Fit.UNDEFINED if value is NoValue.UNDEFINED else Fit.UNKNOWN
        return Fit.AGREES if value == datum.value else Fit.CONTRADICTS

    def correct(self, guess: Program | None, deadline: Deadline) -> bool | None:
        if self.target is None or guess == self.target:
            return None if self.target is None else True
        for argument in range(_COMPARED_ARGUMENTS):
            fit = self._fit_at(self.target, guess, argument, deadline)
            if fit is not Fit.AGREES:
                return None if fit is Fit.UNKNOWN else False
        # Polynomials that agree on more arguments than their degree are equal.
        degrees = [degree(program.body) if program else None for program in (guess, self.target)]
        return all(bound is not None and bound < _COMPARED_ARGUMENTS for bound in degrees) or None

    def _fit_at(self, target: Program, guess: Program | None, argument: int, deadline: Deadline) -> Fit:
        try:
            value = evaluate(target, argument, step_budget(argument), deadline)
        except OutOfTime:
            return Fit.UNKNOWN
        return (
            Fit.UNKNOWN
            if isinstance(value, NoValue)
            else self.fit(guess, Point(argument, value), argument, deadline)
        )
