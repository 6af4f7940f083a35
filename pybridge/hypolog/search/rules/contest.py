"""The searches of one task, and which of their programs leads."""

from collections.abc import Sequence

from hypolog.deadline import Deadline
from hypolog.result.rules import Progress
from hypolog.search.rules.diagnosis import Diagnosis
from hypolog.search.rules.engine import Engine, Target, Verdict
from hypolog.search.rules.learner import Learner
from hypolog.search.rules.linked import LinkedSearch
from hypolog.task.model import Bias


class Contest:
    """Each target has a learner and, if recursion may help, a linked search; all share one more."""

    def __init__(self, engine: Engine, bias: Bias, deadline: Deadline) -> None:
        self._bias = bias
        self.learners = [Learner(target, bias, deadline) for target in engine.targets]
        self.diagnoses = {learner: Diagnosis(learner) for learner in self.learners}
        self.expects_links = engine.expects_links(bias)
        groups = [[target] for target in engine.targets] + [engine.targets] * (len(engine.targets) > 1)
        self.linked = [
            LinkedSearch(engine, group, bias)
            for group in groups
            if (bias.invention or bias.recursion is not False) and all(map(_can_link, group))
        ]

    @property
    def must_rule_out_links(self) -> bool:
        """Whether "optimal" speaks of linked programs too."""
        return bool(
            self._bias.recursion or self._bias.invention or any(search.best for search in self.linked)
        )

    @property
    def decisive(self) -> list[Learner | LinkedSearch]:
        """The searches that must end for a proof."""
        return [*self.learners, *(self.linked if self.must_rule_out_links else ())]

    def leaders(self, targets: Sequence[Target] | None = None) -> list[Verdict]:
        """The programs that together are best for `targets`, by default all."""
        learners = [learner for learner in self.learners if targets is None or learner.target in targets]
        if len(learners) == 1:
            apart = [learners[0].referee.best]
        else:
            apart = [verdict for learner in learners for verdict in self.leaders([learner.target])]
        group = [learner.target for learner in learners]
        together = [[search.best] for search in self.linked if search.best and search.targets == group]
        return min([apart, *together], key=_rank)

    def standing(self, search: Learner | LinkedSearch) -> tuple[int, int]:
        """The errors and the flat size of the best program for the targets of `search`."""
        errors, _, flat_size = _rank(self._rivals(search))
        return errors, flat_size

    def linked_leads(self, search: Learner | LinkedSearch) -> bool:
        return any(other.best is verdict for other in self.linked for verdict in self._rivals(search))

    def lower_ceilings(self) -> None:
        for search in self.linked:
            errors, size = self.standing(search)
            if not errors:
                search.ceiling = size
        for learner in self.learners:
            if self.linked_leads(learner):
                learner.ceiling = self.standing(learner)[1]

    def progress(self, search: Learner | LinkedSearch) -> Progress:
        errors, size, _ = _rank(self.leaders())
        if isinstance(search, Learner):
            return Progress(errors, size, "rules", search.schedule.max_size)
        return Progress(errors, size, "recursive programs", search.size)

    def _rivals(self, search: Learner | LinkedSearch) -> list[Verdict]:
        """What a program from `search` must beat: its like, or else a smaller one for all the targets."""
        own = self.leaders([search.target] if isinstance(search, Learner) else search.targets)
        return min(own, self.leaders(), key=_rank)


def _can_link(target: Target) -> bool:
    return target.positives > 0 and not target.contradictions


def _rank(verdicts: list[Verdict]) -> tuple[int, int, int]:
    errors = sum(verdict.errors for verdict in verdicts)
    return errors, sum(verdict.size for verdict in verdicts), sum(verdict.flat_size for verdict in verdicts)
