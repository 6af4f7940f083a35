"""The paper's thesis, measured: what consistency costs as patterns grow, and what ignoring data saves.

All learners get the same informant: long members and near misses, and only at the end the few shortest
members that settle the target. The last learner gets these data in order of length, as in Theorem 8.
"""

import random
import time
from collections.abc import Sequence
from itertools import islice

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.result.limit import Cost, Run, Thesis
from hypolog.search.limit.judges import PatternJudge
from hypolog.search.limit.recorder import run_learner
from hypolog.search.patterns.generation import presentation, sufficient_members
from hypolog.search.patterns.learners import pattern_learner
from hypolog.task.strings import Labelled
from hypolog.text.pattern import Part, Pattern, numbered

_ALPHABET = "ab"
_DATA = 60
_CONTESTANTS = {
    "enumeration": ("enumeration", False),
    "pruned search": ("consistent", False),
    "Lange-Wiehagen": ("lange-wiehagen", False),
    "Lange-Wiehagen, ordered": ("lange-wiehagen", True),
}

_Problem = tuple[Pattern, list[Labelled]]


def measure_thesis(
    sizes: Sequence[int],
    targets: int = 3,
    patience: float = 1,
    seed: int = 0,
    deadline: Deadline | None = None,
) -> Thesis:
    """A learner that needs more than `patience` seconds a target, on average, is left out from there on."""
    deadline = deadline or Deadline()
    costs: dict[str, list[Cost]] = {name: [] for name in _CONTESTANTS}
    done, cut_short = 0, ""
    try:
        for size in sizes:
            problems = [_problem(size, random.Random(f"{seed} {size} {n}"), deadline) for n in range(targets)]
            for name, column in costs.items():
                if not column or column[-1].finished:
                    column.append(_cost(*_CONTESTANTS[name], problems, patience, deadline))
            done += 1
    except OutOfTime:
        cut_short = "time"
    except KeyboardInterrupt:
        cut_short = "interrupt"
    columns = tuple((name, tuple(column[:done])) for name, column in costs.items())
    return Thesis(targets, tuple(sizes[:done]), columns, cut_short)


def random_pattern(size: int, variables: int, alphabet: Sequence[str], chance: random.Random) -> Pattern:
    """Each of `size` symbols is a constant one time in three, and otherwise one of so many variables."""
    parts: list[Part] = [
        chance.choice(alphabet) if chance.random() < 1 / 3 else numbered(chance.randrange(variables))
        for _ in range(size)
    ]
    return Pattern(tuple(parts)).canonical()


def _problem(size: int, chance: random.Random, deadline: Deadline) -> _Problem:
    target = random_pattern(size, max(1, size // 4), _ALPHABET, chance)
    data = presentation(target, "random", True, _ALPHABET, chance.getrandbits(32), deadline)
    long = [datum for datum in islice(data, _DATA) if not datum.positive or len(datum.text) > size]
    return target, [*long, *map(Labelled, sufficient_members(target, _ALPHABET))]


def _cost(method: str, ordered: bool, problems: list[_Problem], patience: float, deadline: Deadline) -> Cost:
    runs: list[Run] = []
    began = time.process_time()
    # Judging takes time too, and only the learners that search are put on a clock.
    allowed = Deadline(
        min(deadline.remaining, float("inf") if method == "lange-wiehagen" else patience * len(problems))
    )
    for target, data in problems:
        shown = sorted(data, key=lambda datum: (len(datum.text), datum.text)) if ordered else data
        runs.append(run_learner(pattern_learner(method), shown, PatternJudge(target, _ALPHABET), allowed))
        if runs[-1].cut_short == "interrupt":
            raise KeyboardInterrupt
    deadline.check()
    finished = not any(run.cut_short for run in runs)
    steps = [step for run in runs for step in run.steps]
    seconds = sum(run.seconds for run in runs) if finished else time.process_time() - began
    inconsistent = sum(step.consistent is False for step in steps)
    return Cost(
        seconds / len(runs), finished, len(steps), inconsistent, sum(bool(run.converged) for run in runs)
    )
