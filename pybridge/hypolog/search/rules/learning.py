"""`learn`: shares the effort among the searches, and ends them."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from hypolog.bridge.client import DEFAULT_MEMORY_MB, Prolog
from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfMemory, OutOfResources, OutOfTime, Place
from hypolog.result.rules import Ending, Learned, Progress
from hypolog.search.rules.diagnosis import Diagnosis
from hypolog.search.rules.engine import Engine
from hypolog.search.rules.learner import Learner
from hypolog.search.rules.summary import Summary
from hypolog.task.model import Task
from hypolog.task.reader import read_task

DEFAULT_PROOF_BUDGET = 10_000_000

#: How long the last check may take once the time is up.
_GRACE_SECONDS = 0.6
_UNLIMITED = 10**15
# Work is counted by the search, about 350,000 to the second, so that no answer depends on the clock.
_WORK_PER_LITERAL = 25_000
_FRUITLESS_WORK = 20_000_000
_WORK_BEFORE_DIAGNOSIS = 50_000


def learn(
    task: Task | str | Path,
    *,
    optimal: bool = False,
    timeout: float | Deadline | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    proof_budget: int = DEFAULT_PROOF_BUDGET,
    on_progress: Callable[[Progress], None] | None = None,
) -> Learned:
    """The smallest program found that fits the examples of `task`, a .hyp file or a Popper folder.

    With `optimal`, the search goes on until no smaller one can exist. When time or memory runs out,
    or on Ctrl-C, the result is the best program so far, and its `ending` says so.
    """
    deadline = timeout if isinstance(timeout, Deadline) else Deadline(timeout)
    with Prolog(deadline, memory_mb) as prolog:
        if not isinstance(task, Task):
            task = read_task(task, deadline)
        engine = Engine(prolog, task, proof_budget)
        if not any(target.positives for target in engine.targets):
            fix = "State some examples that the rules should prove."
            raise InputError("there is no positive example", Place(task.examples.name), fix)
        pursuits = [_Pursuit(Learner(target, task.bias, deadline), optimal) for target in engine.targets]
        summary = Summary(task, engine, [pursuit.diagnosis for pursuit in pursuits])
        try:
            ending = _pursue(pursuits, on_progress)
        except (OutOfResources, KeyboardInterrupt) as cause:
            ending = _ending(cause)
            if ending == "failure":
                summary.remarks.append(str(cause))
            _wind_up(prolog, pursuits)
        return summary.result(ending)


class _Pursuit:
    """One target's search, and how much more effort it gets."""

    def __init__(self, learner: Learner, optimal: bool) -> None:
        self.learner, self._optimal = learner, optimal
        self.diagnosis = Diagnosis(learner)
        self._work_at_best = 0
        self._next_diagnosis = _WORK_BEFORE_DIAGNOSIS

    @property
    def work_left(self) -> int:
        """Each better program earns more search; a large one most, as it is the least likely to be the last."""
        learner = self.learner
        if learner.finished:
            return 0
        if self._optimal:
            return _UNLIMITED
        further = _WORK_PER_LITERAL * learner.referee.best.size if learner.referee.fits else _FRUITLESS_WORK
        return 3 * self._work_at_best + further - learner.work

    def step(self) -> None:
        learner, before = self.learner, self.learner.referee.best
        learner.step(self.work_left)
        if learner.uncovered and (learner.finished or learner.work > self._next_diagnosis):
            self._next_diagnosis = 2 * learner.work
            self.diagnosis.examine(_FRUITLESS_WORK // 20 if learner.finished else learner.work // 4)
        best = learner.referee.best
        if (best.errors, best.size) < (before.errors, before.size):
            self._work_at_best = learner.work


def _pursue(pursuits: list[_Pursuit], on_progress: Callable[[Progress], None] | None) -> Ending:
    while active := [pursuit for pursuit in pursuits if pursuit.work_left > 0]:
        pursuit = min(active, key=lambda pursuit: pursuit.learner.work)
        if on_progress:
            best = [other.learner.referee.best for other in pursuits]
            errors, size = sum(verdict.errors for verdict in best), sum(verdict.size for verdict in best)
            on_progress(Progress(errors, size, pursuit.learner.schedule.max_size))
        pursuit.step()
    return "finished" if all(pursuit.learner.finished for pursuit in pursuits) else "effort"


def _ending(cause: BaseException) -> Ending:
    if isinstance(cause, KeyboardInterrupt):
        return "interrupted"
    return (
        "time" if isinstance(cause, OutOfTime) else "memory" if isinstance(cause, OutOfMemory) else "failure"
    )


def _wind_up(prolog: Prolog, pursuits: list[_Pursuit]) -> None:
    with contextlib.suppress(OutOfResources, KeyboardInterrupt):
        prolog.interrupt(Deadline(_GRACE_SECONDS))
        for pursuit in pursuits:
            pursuit.learner.check_last_finds()
        return
    prolog.close()
