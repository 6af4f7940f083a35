"""`learn`: from a task to a result, within the limits."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from hypolog.bridge.client import DEFAULT_MEMORY_MB, Prolog
from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfMemory, OutOfResources, OutOfTime, Place
from hypolog.result.rules import Ending, Learned, Progress
from hypolog.search.rules.contest import Contest
from hypolog.search.rules.effort import Effort
from hypolog.search.rules.engine import Engine
from hypolog.search.rules.summary import Summary
from hypolog.task.model import Task
from hypolog.task.reader import read_task

DEFAULT_PROOF_BUDGET = 10_000_000

#: How long the last check may take once the time is up.
_GRACE_SECONDS = 0.6


def learn(
    task: Task | str | Path,
    *,
    optimal: bool = False,
    noisy: bool = False,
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
        _check_learnable(task, engine)
        contest = Contest(engine, task.bias, deadline)
        summary = Summary(task, engine, contest)
        try:
            Effort(contest, optimal).spend(on_progress)
            ending: Ending = "finished" if all(search.finished for search in contest.decisive) else "effort"
        except (OutOfResources, KeyboardInterrupt) as cause:
            ending = _ending(cause)
            if ending == "failure":
                summary.remarks.append(str(cause))
            _wind_up(prolog, contest)
        return summary.result(ending)


def _check_learnable(task: Task, engine: Engine) -> None:
    if not any(target.positives for target in engine.targets):
        fix = "State some examples that the rules should prove."
        raise InputError("there is no positive example", Place(task.examples.name), fix)
    for target in engine.targets:
        # Each target's rules are checked by themselves, which is right only if they cannot meet.
        if target.called_by_background and len(engine.targets) > 1:
            cause = f"the background calls {target.relation}, one of several targets"
            raise InputError(cause, Place(task.background.name), "Learn that target by itself first.")


def _ending(cause: BaseException) -> Ending:
    if isinstance(cause, KeyboardInterrupt):
        return "interrupted"
    return (
        "time" if isinstance(cause, OutOfTime) else "memory" if isinstance(cause, OutOfMemory) else "failure"
    )


def _wind_up(prolog: Prolog, contest: Contest) -> None:
    with contextlib.suppress(OutOfResources, KeyboardInterrupt):
        prolog.interrupt(Deadline(_GRACE_SECONDS))
        for learner in contest.learners:
            learner.check_last_finds()
        return
    prolog.close()
