"""One run of the searches on a loaded task, and the program that it has come to."""

from collections.abc import Callable
from typing import NamedTuple

from hypolog.deadline import Deadline
from hypolog.result.rules import Aim, Progress
from hypolog.search.rules.contest import Contest
from hypolog.search.rules.effort import Effort, Prover
from hypolog.search.rules.engine import Engine, Target, Verdict
from hypolog.search.rules.shortening import Shortening
from hypolog.task.model import Bias


class Answer(NamedTuple):
    """The program of one target, or one that fits several together."""

    target: Target | None
    verdict: Verdict


class Run:
    def __init__(self, engine: Engine, bias: Bias, deadline: Deadline, aim: Aim) -> None:
        self.engine, self._bias, self.aim = engine, bias, aim
        self.contest = Contest(engine, bias, deadline) if aim == "fit" else None
        self.shortening = Shortening(engine, bias, deadline, aim == "positives", fitting=aim == "fit")
        self.finished = False

    def spend(
        self, optimal: bool, on_progress: Callable[[Progress], None] | None, proves: Prover | None
    ) -> None:
        if contest := self.contest:
            Effort(contest, self.shortening, bool(self.engine.extras), optimal, proves).spend(on_progress)
            if any(verdict.errors for verdict in contest.leaders()):
                self.shortening.spend(False, on_progress)
            self.finished = all(search.finished for search in contest.decisive)
        else:
            self.shortening.spend(optimal, on_progress)
            self.finished = self.shortening.finished

    def check_last_finds(self) -> None:
        for learner in self.contest.learners if self.contest else ():
            learner.check_last_finds()
        self.shortening.check_last_finds()

    @property
    def is_exhaustive(self) -> bool:
        """Whether a run that finished left nothing out."""
        if not self.contest:
            return self.shortening.is_proved
        return self.engine.has_all_constants and all(search.exhaustive for search in self.contest.decisive)

    @property
    def searched_links(self) -> bool:
        if self.contest and self.contest.must_rule_out_links:
            return True
        is_linked = any(answer.verdict.is_linked for answer in self.answers)
        return is_linked or (not self.contest and self.engine.expects_links(self._bias))

    @property
    def answers(self) -> list[Answer]:
        if not self.contest:
            return [Answer(target, self.shortening.best(target)) for target in self.engine.targets]
        leaders = self.contest.leaders()
        if len(leaders) < len(self.engine.targets):
            return [Answer(None, verdict) for verdict in leaders]
        return [Answer(t, self._or_shorter(t, v)) for t, v in zip(self.engine.targets, leaders, strict=True)]

    def _or_shorter(self, target: Target, verdict: Verdict) -> Verdict:
        """With few examples the shortest description is no rule at all, which helps nobody."""
        shortest = self.shortening.best(target, verdict)
        return shortest if verdict.errors and shortest.clauses else verdict
