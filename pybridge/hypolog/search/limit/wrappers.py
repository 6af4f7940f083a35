"""Learners made from other learners, as in sections 4 and 5 of Wiehagen and Zeugmann's paper."""

from collections import deque

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.result.patterns import PatchedPattern
from hypolog.search.incremental import Datum, Hypothesis, Learner, StepBudget
from hypolog.search.patterns.matcher import Matcher
from hypolog.task.strings import Labelled
from hypolog.text.pattern import Pattern, Variable

_STEPS_PER_DATUM = 10


class Clocked(Learner[Datum, Hypothesis]):
    """Gives a slow learner steps in proportion to the number of data, and repeats its latest guess.

    So n data cost O(n²) steps in all. The guesses are those of the slow learner, late, and so inconsistent.
    """

    def __init__(self, slow: Learner[Datum, Hypothesis], steps_per_datum: int = _STEPS_PER_DATUM) -> None:
        self._slow, self._steps_per_datum = slow, steps_per_datum
        self._backlog: deque[Datum] = deque()
        self._steps = 0
        self._thinking = False
        self._keeps = False
        self._guess: Hypothesis | None = None

    def observe(self, datum: Datum) -> None:
        self._backlog.append(datum)
        self._steps += self._steps_per_datum

    def guess(self, deadline: Deadline | None = None) -> Hypothesis | None:
        budget = StepBudget(self._steps, deadline)
        try:
            while (self._thinking or self._backlog) and not self.halted:
                budget.check()
                if not self._thinking:
                    self._slow.observe(self._backlog.popleft())
                    self._thinking = True
                self._guess = self._slow.guess(budget)
                self._thinking = False
                self._keeps, self.halted = self._slow.keeps_correct_guess(), self._slow.halted
        except OutOfTime:
            if budget.steps >= 0:
                raise
        return self._guess

    def keeps_correct_guess(self) -> bool:
        return self._keeps


class Repaired(Learner[Labelled, Pattern | PatchedPattern]):
    """Makes a fast learner consistent: its guess is patched with the data that it gets wrong.

    That takes one membership test for each datum and guess, so it is polynomial wherever membership is. Once
    the fast learner is right there is nothing to patch.
    """

    def __init__(self, fast: Learner[Labelled, Pattern]) -> None:
        self._fast = fast
        self._data: list[Labelled] = []
        self._matcher: Matcher | None = None
        self._checked = 0
        self._wrong: set[Labelled] = set()

    def observe(self, datum: Labelled) -> None:
        self._data.append(datum)
        self._fast.observe(datum)

    def guess(self, deadline: Deadline | None = None) -> Pattern | PatchedPattern | None:
        pattern = self._fast.guess(deadline)
        if pattern != (self._matcher and self._matcher.pattern):
            self._matcher, self._checked, self._wrong = Matcher(pattern) if pattern else None, 0, set()
        for datum in self._data[self._checked :]:
            covered = self._matcher is not None and self._matcher.values(datum.text, deadline) is not None
            if covered != datum.positive:
                self._wrong.add(datum)
            self._checked += 1
        if not self._wrong:
            return pattern
        added = frozenset(text for text, positive in self._wrong if positive)
        return PatchedPattern(
            pattern, added, frozenset(text for text, positive in self._wrong if not positive)
        )

    def keeps_correct_guess(self) -> bool:
        return not self._wrong and self._fast.keeps_correct_guess()


class Restless(Learner[Labelled, Pattern]):
    """Renames the variables at each step: always correct from some point on, it never settles (Kelly)."""

    def __init__(self, steady: Learner[Labelled, Pattern]) -> None:
        self._steady = steady
        self._step = 0

    def observe(self, datum: Labelled) -> None:
        self._step += 1
        self._steady.observe(datum)

    def guess(self, deadline: Deadline | None = None) -> Pattern | None:
        pattern = self._steady.guess(deadline)
        if pattern is None:
            return None
        self.restless = bool(pattern.variables)
        return pattern.substitute({name: Variable(f"{name}_{self._step}") for name in pattern.variables})

    def keeps_correct_guess(self) -> bool:
        return self._steady.keeps_correct_guess()
