"""Barzdin's adversary, from the proof of Theorem 1.

A consistent guess fixes the next value, or has none there. So 0 or 1, shown next, forces a new guess. And
whatever has been shown is the beginning of a self-describing function, so the learner could not have refused
it.
"""

from collections.abc import Iterator
from copy import deepcopy

from hypolog.deadline import Deadline
from hypolog.result.limit import Duel
from hypolog.search.functions.spaces import self_describing
from hypolog.search.incremental import Learner
from hypolog.search.limit.judges import FunctionJudge
from hypolog.search.limit.recorder import run_learner
from hypolog.text.program import Point, Program


def force_mind_changes(
    learner: Learner[Point, Program], changes: int, deadline: Deadline | None = None, name: str = ""
) -> Duel:
    """Force `changes` mind changes, or catch `learner` being inconsistent. It is tried out on copies."""
    values: list[int] = []
    escaped = False

    def data() -> Iterator[Point]:
        nonlocal escaped
        while len(values) <= changes and not escaped:
            value = _upsetting_value(learner, len(values), deadline) if values else 0
            escaped = value is None
            values.append(value or 0)
            yield Point(len(values) - 1, values[-1])

    run = run_learner(learner, data(), FunctionJudge(), deadline, name, "values chosen by the adversary")
    return Duel(run, changes, escaped, self_describing(values[: len(run.steps)]))


def _upsetting_value(
    learner: Learner[Point, Program], argument: int, deadline: Deadline | None
) -> int | None:
    standing = deepcopy(learner).guess(deadline)
    for value in (0, 1):
        trial = deepcopy(learner)
        trial.observe(Point(argument, value))
        if trial.guess(deadline) != standing:
            return value
    return None
