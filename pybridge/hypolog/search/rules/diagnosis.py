"""Why a positive example has no rule: the search itself, on that example and one negative at a time."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from hypolog.search.bitsets import elements
from hypolog.search.rules.engine import Candidate, Prices, Round
from hypolog.search.rules.learner import Learner
from hypolog.search.rules.schedule import Schedule
from hypolog.task.model import Rule

_MOST_EXAMPLES = 20
_WORK_OF_A_COLLAPSE = 10_000


class Twins(NamedTuple):
    """Every rule that covers the positive covers the negative. With None, no rule covers it."""

    positive: int
    negative: int | None


class _OutOfWork(Exception):
    pass


class Diagnosis:
    """Finds the examples that a learner should give up on, and tells it to."""

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.twins: list[Twins] = []
        self._examined: set[int] = set()
        self._work_left = 0

    def examine(self, max_work: int) -> None:
        learner, self._work_left = self.learner, max_work
        waiting = (
            bit for bit in elements(learner.uncovered) if learner.sample.positives[bit] not in self._examined
        )
        found: list[Twins] = []
        try:
            for bit in islice(waiting, _MOST_EXAMPLES):
                found += self._twins(bit)
                self._examined.add(learner.sample.positives[bit])
        except _OutOfWork:
            pass
        if found:
            self.twins += found
            # Covering one negative is a smaller error than missing two positives.
            blocking = {
                n for n, count in Counter(n for _, n in self.twins).items() if n is not None and count > 1
            }
            learner.referee.spared_positives -= {p for p, n in self.twins if n in blocking}
            learner.give_up_on([p for p, n in found if n not in blocking], blocking)

    def _twins(self, bit: int) -> list[Twins]:
        learner = self.learner
        positive, suspects = learner.sample.positives[bit], learner.negatives
        if self._separating_rule(1 << bit, 0) is None:
            return [Twins(positive, None)]
        while suspects:
            if self._work_left <= 0:
                raise _OutOfWork
            suspect = next(elements(suspects))
            negative = learner.sample.negatives[suspect - len(learner.sample.positives)]
            # A collapse settles at once what the search would take long to exhaust.
            alike = learner.target.alike(positive, negative)
            self._work_left -= _WORK_OF_A_COLLAPSE
            rule = None if alike else self._separating_rule(1 << bit, 1 << suspect)
            if rule is None:
                return [Twins(positive, negative)]
            suspects &= learner.target.covers([rule])[0] & ~(1 << suspect)
        return []

    def _separating_rule(self, positive: int, negative: int) -> Rule | None:
        rules: list[Rule] = []

        def found(candidate: Candidate, _work: int) -> int:
            rules.append(candidate.rule)
            return 0

        schedule = Schedule()
        while True:
            limits = schedule.max_size, schedule.max_rows, self._work_left
            report = self.learner.target.search(Round(positive, negative, Prices(-1), [], *limits), found)
            self._work_left -= report.work
            if rules or not report.limits:
                return rules[0] if rules else None
            if "work" in report.limits or not schedule.advance(report, proving=True):
                raise _OutOfWork
