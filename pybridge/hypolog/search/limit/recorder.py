"""Runs any learner on any presentation, and records what it does."""

import time
from collections.abc import Iterable
from typing import Generic

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.result.limit import Run, Step
from hypolog.search.incremental import Datum, Learner
from hypolog.search.limit.judges import Fit, Guess, Judge


def run_learner(
    learner: Learner[Datum, Guess],
    data: Iterable[Datum],
    judge: Judge[Datum, Guess],
    deadline: Deadline | None = None,
    name: str = "",
    presentation: str = "",
) -> Run:
    """Show `data` until they end, the learner halts, the deadline passes or the user interrupts."""
    deadline = deadline or Deadline()
    record = _Record(judge, deadline)
    keeps = halted = False
    cut_short = ""
    try:
        for datum in data:
            deadline.check()
            began = time.process_time()
            learner.observe(datum)
            guess = learner.guess(deadline)
            record.add(datum, guess, time.process_time() - began)
            keeps, halted = learner.keeps_correct_guess(), learner.halted
            if halted:
                break
    except OutOfTime:
        cut_short = "time"
    except KeyboardInterrupt:
        cut_short = "interrupt"
    traits = (learner.iterative, keeps, halted, learner.restless)
    name = name or type(learner).__name__
    return Run(name, presentation, judge.target, tuple(record.steps), *traits, cut_short)


class _Record(Generic[Datum, Guess]):
    """While a guess stands, only new data are held against it."""

    def __init__(self, judge: Judge[Datum, Guess], deadline: Deadline) -> None:
        self._judge, self._deadline = judge, deadline
        self.steps: list[Step] = []
        self._data: list[Datum] = []
        self._pending: list[Datum] = []
        self._faults: set[Fit] = set()
        self._has_guessed = False

    def add(self, datum: Datum, guess: Guess | None, seconds: float) -> None:
        self._data.append(datum)
        new = not self.steps or guess != self.steps[-1].guess
        if new:
            self._pending, self._faults = list(self._data), set()
        else:
            self._pending.append(datum)
        self._judge_pending(guess)
        open_ = None if self._pending or Fit.UNKNOWN in self._faults else True
        consistent = False if self._faults - {Fit.UNKNOWN} else open_
        conform = False if Fit.CONTRADICTS in self._faults else open_
        correct = self._judge.correct(guess, self._deadline) if new else self.steps[-1].correct
        if correct is None and consistent is False and self._judge.target is not None:
            correct = False
        self.steps.append(
            Step(datum, guess, new and self._has_guessed, seconds, consistent, conform, correct)
        )
        self._has_guessed = self._has_guessed or guess is not None

    def _judge_pending(self, guess: Guess | None) -> None:
        pending, self._pending = self._pending, []
        for datum in pending:
            if Fit.CONTRADICTS in self._faults:
                return
            fit = self._judge.fit(guess, datum, len(self._data), self._deadline)
            if fit is Fit.UNKNOWN and self._judge.patient:
                self._pending.append(datum)
            elif fit is not Fit.AGREES:
                self._faults.add(fit)
