"""`learn`: from a task to a result, within the limits."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hypolog.bridge.client import Prolog
from hypolog.children import DEFAULT_MEMORY_MB
from hypolog.deadline import Deadline, Timeout, started
from hypolog.errors import InputError, OutOfMemory, OutOfResources, OutOfTime, Place
from hypolog.result.rules import Aim, Alternative, Ending, Learned, Progress
from hypolog.search.rules.alternatives import find_alternatives
from hypolog.search.rules.engine import Engine
from hypolog.search.rules.run import Run
from hypolog.search.rules.summary import Summary
from hypolog.task.model import Task
from hypolog.task.reader import read_task

DEFAULT_PROOF_BUDGET = 10_000_000

#: How long the last check may take once the time is up.
_GRACE_SECONDS = 0.6


def learn(
    task: Task | str | Path,
    *,
    target: str | None = None,
    positive: str | None = None,
    optimal: bool = False,
    noisy: bool = False,
    positives_only: bool = False,
    alternatives: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: Timeout = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    proof_budget: int = DEFAULT_PROOF_BUDGET,
    on_progress: Callable[[Progress], None] | None = None,
) -> Learned:
    """The smallest program found that fits the examples of `task`, or a path that `read_task` takes.

    With `noisy` it is the one with the least size + fp + fn, and with `positives_only` the one that
    describes the positives most briefly. With `optimal`, the search goes on until no better one can exist;
    `jobs` or a Dask `scheduler` spread that proof over workers.
    Up to so many `alternatives` to each rule are listed. When time or memory runs out, or on Ctrl-C, the
    result is the best program so far, and its `ending` says so.
    """
    deadline = started(timeout)
    with Prolog(deadline, memory_mb) as prolog, contextlib.ExitStack() as workers:
        if not isinstance(task, Task):
            task = read_task(task, deadline, target=target, positive=positive)
        engine = Engine(prolog, task, proof_budget)
        _check_learnable(task, engine)
        run = Run(engine, task.bias, deadline, _aim(task, engine, noisy, positives_only))
        summary = Summary(task, run)
        proves = None
        if jobs not in (None, 1) or scheduler is not None:
            from hypolog.search.executor import open_executor
            from hypolog.search.rules.shared_proof import SharedProof

            executor = workers.enter_context(open_executor(jobs, scheduler))
            proves = SharedProof(executor, task, memory_mb, proof_budget, deadline).proves
        try:
            run.spend(optimal, on_progress, proves)
            ending: Ending = "finished" if run.finished else "effort"
        except (OutOfResources, KeyboardInterrupt) as cause:
            ending = _ending(cause)
            if ending == "failure":
                summary.remarks.append(str(cause))
            _wind_up(prolog, run)
        result = summary.result(ending)
        if alternatives and ending in ("finished", "effort"):
            return _with_alternatives(result, run, task, alternatives)
        return result


def _with_alternatives(result: Learned, run: Run, task: Task, most: int) -> Learned:
    found: list[Alternative] = []
    try:
        for alternative in find_alternatives(run, task.bias, most):
            found.append(alternative)
    except (OutOfResources, KeyboardInterrupt) as cause:
        result = replace(result, remarks=(*result.remarks, "the search for alternatives was cut short"))
        result = replace(result, ending="interrupted") if isinstance(cause, KeyboardInterrupt) else result
    return replace(result, alternatives=tuple(found))


def _aim(task: Task, engine: Engine, noisy: bool, positives_only: bool) -> Aim:
    """Without negatives, the smallest program covers everything, unless it must build an output."""
    has_negatives = any(target.negatives for target in engine.targets)
    if positives_only and has_negatives:
        fix = "Leave out --positives-only, or the negatives."
        raise InputError("there are negative examples", Place(task.examples.name), fix)
    is_implied = task.positives_only
    if is_implied is None:
        is_implied = not engine.expects_links(task.bias) and not engine.has_terms
    if positives_only or (is_implied and not has_negatives):
        return "positives"
    return "errors" if noisy or task.noisy else "fit"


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


def _wind_up(prolog: Prolog, run: Run) -> None:
    with contextlib.suppress(OutOfResources, KeyboardInterrupt):
        prolog.interrupt(Deadline(_GRACE_SECONDS))
        run.check_last_finds()
        return
    prolog.close()
