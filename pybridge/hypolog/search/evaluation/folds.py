"""The learning that one fold or one held-out test takes. It shares nothing, so it may run in any process."""

from dataclasses import dataclass, replace

from hypolog.deadline import Deadline
from hypolog.result.rules import Learned
from hypolog.search.rules.learning import learn
from hypolog.task.model import Task


@dataclass(frozen=True)
class Fold:
    #: With the training examples alone.
    task: Task
    seconds: float
    noisy: bool
    optimal: bool
    proof_budget: int


def learn_fold(fold: Fold, deadline: Deadline) -> Learned:
    learned = learn(
        fold.task,
        optimal=fold.optimal,
        noisy=fold.noisy,
        timeout=min(fold.seconds, deadline.remaining),
        proof_budget=fold.proof_budget,
    )
    return replace(learned, background="")
