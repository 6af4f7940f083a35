"""Checks programs by ordinary proof on every example, and keeps the best."""

from collections.abc import Collection, Sequence

from hypolog.search.rules.engine import Target, Verdict, atoms_cost
from hypolog.task.model import Rule

#: Checking stops at this many covered negatives, which is plenty to learn from.
_MOST_WRONG = 1000


class Referee:
    """`best` is the only source of a printed program, so none goes out unchecked."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self.given = self.best = target.given
        #: Fewer symbols no longer make a program the best.
        self.keeps_ties = False
        self._verdicts: dict[tuple[Rule, ...], Verdict] = {(): self.given}
        # Examples that need no rule, or that no choice of rules can get right, steer nothing.
        self.spared_positives = set(range(target.positives)).difference(self.given.missed)
        self.spared_negatives = {*self.given.wrong, *self.given.unfinished}
        self.spare([p for p, _ in target.contradictions], [n for _, n in target.contradictions])

    @property
    def fits(self) -> bool:
        """Whether the best program is right on every example that steers the search."""
        return not any(self.faults(self.best))

    def spare(self, positives: Collection[int], negatives: Collection[int]) -> None:
        self.spared_positives.update(positives)
        self.spared_negatives.update(negatives)

    def faults(self, verdict: Verdict) -> tuple[set[int], set[int]]:
        """The positives and the negatives that a program gets wrong, of those that steer the search."""
        covered = {*verdict.wrong, *verdict.unfinished}
        return set(verdict.missed) - self.spared_positives, covered - self.spared_negatives

    def check(self, rules: Sequence[Rule]) -> Verdict:
        if (verdict := self._verdicts.get(tuple(rules))) is None:
            most_wrong = _MOST_WRONG + len(self.spared_negatives)
            verdict = self._verdicts[tuple(rules)] = self._target.verify(rules, most_wrong)
            counted_all = len(verdict.wrong) + len(verdict.unfinished) < most_wrong
            places = 2 if self.keeps_ties else 3
            if counted_all and _rank(verdict)[:places] < _rank(self.best)[:places]:
                self.best = verdict
        return verdict


def _rank(verdict: Verdict) -> tuple[int, int, int]:
    cost = sum(atoms_cost((rule.head, *rule.body)) for rule, *_ in verdict.clauses)
    return verdict.errors, verdict.size, cost
