"""The search for one target: rounds in Prolog, each followed by choosing and checking a program."""

import os
import sys
from collections.abc import Collection

from hypolog.deadline import Deadline
from hypolog.search.rules.engine import Candidate, Prices, Report, Round, Target, Verdict
from hypolog.search.rules.pool import undominated, union
from hypolog.search.rules.pricing import price, upsets
from hypolog.search.rules.sample import Sample
from hypolog.search.rules.schedule import Schedule
from hypolog.search.rules.scout import Scout
from hypolog.search.rules.selection import Selection, select
from hypolog.task.model import Bias, Rule

#: Checking stops at this many covered negatives, which is plenty to learn from.
_MOST_WRONG = 1000
_QUICK_NODES = 50
_LEAST_PATIENCE = 100_000
_WORK_BEFORE_SCOUTING = 50_000
_SCOUT_SHARE_WITH_FIT = 0.15


class Learner:
    """`best` is always a program that ordinary proof has checked on every example."""

    def __init__(self, target: Target, bias: Bias, deadline: Deadline) -> None:
        self.target, self._bias, self.deadline = target, bias, deadline
        self.sample = Sample(target.positives, target.negatives)
        self.best = target.verify([], target.negatives + 1)
        #: Nothing is left to search. `exhaustive` says that nothing was left out either.
        self.finished = False
        self.exhaustive = True
        self.work = self.clauses = self.work_at_best = 0
        self.schedule = Schedule()
        self._given = self.best
        # Examples that no choice of rules can get right, or that need none, steer nothing.
        self._spared_positives = set(range(target.positives)).difference(self.best.missed)
        self._spared_negatives = {*self.best.wrong, *self.best.unfinished}
        self._pool: list[Candidate] = []
        self._selection = Selection([], True)
        self._verdicts: dict[frozenset[Rule], Verdict] = {frozenset(): self.best}
        self._refused: set[Rule] = set()
        self._keep_redundant = False
        self._scout = Scout(target, bias.max_body + 1)
        self._patience = _LEAST_PATIENCE
        self.spare([p for p, _ in target.contradictions], [n for _, n in target.contradictions])
        self._resample()

    @property
    def positives(self) -> int:
        return self.sample.positive_mask(self._spared_positives)

    @property
    def negatives(self) -> int:
        return self.sample.negative_mask(self._spared_negatives)

    @property
    def uncovered(self) -> int:
        return self.positives & ~union(self._pool)

    @property
    def fits(self) -> bool:
        """Whether the best program is right on every example that steers the search."""
        missed, covered = self._steering(self.best)
        return not missed and not covered

    def spare(self, positives: Collection[int], negatives: Collection[int]) -> None:
        self._spared_positives.update(positives)
        self._spared_negatives.update(negatives)

    def step(self, max_work: int) -> None:
        """One round, or one pass of the scout if it has had less than its share."""
        share = _SCOUT_SHARE_WITH_FIT if self.fits else 1
        if self.work > _WORK_BEFORE_SCOUTING and self._scout.work < share * (self.work - self._scout.work):
            self._scout_ahead(min(max_work, int(share * self.work)))
        else:
            self._deepen(max_work)

    def _scout_ahead(self, max_work: int) -> None:
        before = self._scout.work
        self._pool += self._scout.explore(self._round(Prices(0), max_work), self._admits)
        self.work += self._scout.work - before
        self.settle()
        if os.environ.get("HYPOLOG_TRACE"):
            print(
                f"{self.deadline.elapsed:.2f} scout {self._scout.detours} {self._scout.work - before} pool={len(self._pool)} unc={self.uncovered.bit_count()} best={self.best.errors}/{self.best.size}",
                file=sys.stderr,
            )

    def _round(self, prices: Prices, max_work: int) -> Round:
        limits = self.schedule.max_size, self.schedule.max_rows, max_work
        return Round(self.positives, self.negatives, prices, self._pool, *limits, self._keep_redundant)

    def _admits(self, rule: Rule) -> bool:
        return rule not in self._refused and (not self._keep_redundant or self._allows(rule))

    def _deepen(self, max_work: int) -> None:
        prices = price(self._pool, self._selection.rules, self.positives, self.deadline)
        report, upset = self._search(prices, max_work)
        refuted = self.settle()
        if os.environ.get("HYPOLOG_TRACE"):
            print(
                f"{self.deadline.elapsed:.2f} {self.schedule} {report} {upset=} {refuted=} pool={len(self._pool)} unc={self.uncovered.bit_count()} gap={prices.allowance / prices.unit:.2f} sample={len(self.sample.positives)}/{len(self.sample.negatives)} best={self.best.errors}/{self.best.size}",
                file=sys.stderr,
            )
        if "work" in report.limits or refuted:
            self._patience += self._patience // 4
        elif not self.schedule.advance(report, not upset and not self.uncovered) and not upset:
            self._conclude(report)

    def settle(self, max_nodes: int | None = _QUICK_NODES) -> bool:
        """Choose a program that the examples outside the sample do not refute. Were any choices refuted?"""
        refuted = False
        while True:
            self._pool = undominated(self._pool, self.positives)
            self._selection = select(
                self._pool, self.positives, self._bias.max_clauses, self.deadline, max_nodes
            )
            if self._allowed() and self._confirmed():
                return refuted
            refuted = True

    def _search(self, prices: Prices, max_work: int) -> tuple[Report, bool]:
        upset = False

        def found(candidate: Candidate, work: int) -> int | None:
            nonlocal upset, max_work
            if not self._admits(candidate.rule):
                return None
            self._pool.append(candidate)
            if not upset and upsets(prices, candidate):
                # New prices will prune more, but starting again must not cost more than it saves.
                upset, max_work = True, min(max_work, 2 * work + self._patience)
            return max_work

        report = self.target.search(self._round(prices, max_work), found)
        self.work += report.work
        self.clauses += report.clauses
        return report, upset

    def _conclude(self, report: Report) -> None:
        if not self._selection.proved and self.settle(max_nodes=None):
            return
        self.deadline.check()
        self.finished = True
        self.exhaustive = self.exhaustive and not report.limits and self._selection.proved

    def _allows(self, rule: Rule) -> bool:
        return self._bias.filter is None or self._bias.filter.allows([rule])

    def _allowed(self) -> bool:
        """The search ignores the filter until an answer fails it; then even a redundant literal may help."""
        if self._keep_redundant or all(self._allows(chosen.rule) for chosen in self._selection.rules):
            return True
        self._keep_redundant = True
        self._pool = [candidate for candidate in self._pool if self._allows(candidate.rule)]
        return False

    def _confirmed(self) -> bool:
        """Check the selection by proof. If it is wrong where it was not known to be, learn from that."""
        chosen = self._selection.rules
        verdict = self._verdict([candidate.rule for candidate in chosen])
        missed, covered = self._steering(verdict)
        # More positives are of no use while enough of those in the sample wait for a rule.
        waiting = (self.positives & ~union(chosen)).bit_count()
        if self.sample.grow(missed if 10 * waiting < len(self.sample.positives) else (), covered):
            self._resample()
            return False
        expected = union(chosen)
        surprises = sum(1 << bit for bit, n in enumerate(self.sample.positives) if n in missed) & expected
        if not surprises and not covered:
            return True
        self._refuse([chosen[index] for index in verdict.failing] or self._culprits(chosen, surprises))
        return False

    def _culprits(self, chosen: list[Candidate], surprises: int) -> list[Candidate]:
        if surprises:
            return [candidate for candidate in chosen if candidate.cover & surprises]
        return [c for c in chosen if self._steering(self._verdict([c.rule]))[1]] or chosen

    def _refuse(self, candidates: list[Candidate]) -> None:
        """Proof and the search disagree on these, as they can when the background is impure."""
        self._refused.update(candidate.rule for candidate in candidates)
        self._pool = [candidate for candidate in self._pool if candidate.rule not in self._refused]
        self.exhaustive = False

    def _verdict(self, rules: list[Rule]) -> Verdict:
        if (verdict := self._verdicts.get(frozenset(rules))) is not None and not verdict.failing:
            return verdict
        most_wrong = _MOST_WRONG + len(self._spared_negatives)
        verdict = self._verdicts[frozenset(rules)] = self.target.verify(rules, most_wrong)
        counted_all = len(verdict.wrong) + len(verdict.unfinished) < most_wrong
        if counted_all and _rank(verdict) < _rank(self.best):
            if _rank(verdict)[:2] < _rank(self.best)[:2]:
                self.work_at_best = self.work
            self.best = verdict
        return verdict

    def _steering(self, verdict: Verdict) -> tuple[set[int], set[int]]:
        missed = set(verdict.missed) - self._spared_positives
        return missed, {*verdict.wrong, *verdict.unfinished} - self._spared_negatives

    def _resample(self) -> None:
        self.target.take_sample(self.sample.positives, self.sample.negatives)
        covers = self.target.covers(candidate.rule for candidate in self._pool)
        positives, negatives = self.positives, self.negatives
        self._pool = [
            candidate._replace(cover=cover & positives)
            for candidate, cover in zip(self._pool, covers, strict=True)
            if not cover & negatives
        ]


def _rank(verdict: Verdict) -> tuple[int, int, int]:
    symbols = sum(len(atom.variables) for rule, _ in verdict.rules for atom in (rule.head, *rule.body))
    return verdict.errors, verdict.size, symbols
