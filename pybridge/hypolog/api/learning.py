"""`hypolog.learn`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from hypolog.api.inputs import is_text
from hypolog.api.tasks import TaskInput, make_task
from hypolog.children import DEFAULT_MEMORY_MB
from hypolog.deadline import Timeout, started
from hypolog.result.rules import Learned, Progress
from hypolog.search.rules import learning
from hypolog.task.schema import Value

if TYPE_CHECKING:
    from hypolog.api.facts import Facts


def learn(
    task: TaskInput | None = None,
    *,
    positives: "Facts | None" = None,
    negatives: "Facts | None" = None,
    facts: "Facts | None" = None,
    target: str | None = None,
    positive: Value | None = None,
    optimal: bool = False,
    noisy: bool = False,
    positives_only: bool = False,
    alternatives: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: Timeout = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    proof_budget: int = learning.DEFAULT_PROOF_BUDGET,
    on_progress: Callable[[Progress], None] | None = None,
) -> Learned:
    """The smallest program found that fits the examples. The task is given as to `make_task`.

    >>> learn(positives=[("ripe", "a")], negatives=[("ripe", "b")], facts=[("red", "a"), ("green", "b")])

    With `noisy` it is the one with the least size + fp + fn, and with `positives_only` the one that
    describes the positives most briefly. With `optimal`, the search goes on until no better one can exist;
    `jobs` or a Dask `scheduler` spread that proof over workers.
    Up to so many `alternatives` to each rule are listed. When time or memory runs out, or on Ctrl-C, the
    result is the best program so far, and its `ending` says so.
    """
    deadline = started(timeout)
    is_plain_path = isinstance(task, str | Path) and not is_text(task) and positive is None
    if not is_plain_path or any(given is not None for given in (positives, negatives, facts)):
        task = make_task(
            task,
            positives=positives,
            negatives=negatives,
            facts=facts,
            target=target,
            positive=positive,
            timeout=deadline,
        )
    return learning.learn(
        task,  # type: ignore[arg-type]  # a path is read there, while Prolog starts
        target=target,
        optimal=optimal,
        noisy=noisy,
        positives_only=positives_only,
        alternatives=alternatives,
        jobs=jobs,
        scheduler=scheduler,
        timeout=deadline,
        memory_mb=memory_mb,
        proof_budget=proof_budget,
        on_progress=on_progress,
    )
