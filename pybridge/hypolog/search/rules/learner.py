"""The search for one target's non-recursive rules: rounds in Prolog, each followed by a choice of rules."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from hypolog.deadline import Deadline
from hypolog.search.bitsets import elements
from hypolog.search.rules.engine import Candidate, Prices, Report, Round, Target, Verdict
from hypolog.search.rules.pool import undominated, union
from hypolog.search.rules.pricing import even_prices, price, upsets
from hypolog.search.rules.referee import Referee
from hypolog.search.rules.sample import Sample
from hypolog.search.rules.schedule import Schedule
from hypolog.search.rules.scout import Scout
from hypolog.search.rules.selection import QUICK_NODES, Selection, select
from hypolog.task.model import Bias, Rule

_IDLE_PASS = 50
_FIRST_PATIENCE = 100_000
_WORK_BEFORE_SCOUTING = 50_000
_WORK_BEFORE_PROVING = 150_000
_SCOUT_SHARE_IN_PROOF = 0.15


class Learner:
    """What is least for a sample and fits all the examples is least for all, so it searches on a sample."""

    def __init__(self, target: Target, bias: Bias, deadline: Deadline) -> None:
        self.target, self._bias, self._deadline = target, bias, deadline
        self.referee = Referee(target)
        self.sample = Sample(target.positives, target.negatives, target.near_misses)
        self.schedule = Schedule()
        #: Nothing is left to search. `exhaustive` says that nothing was left out either.
        self.finished = False
        self.exhaustive = True
        self.work = 0
        #: The size of a program that another search has found to fit.
        self.ceiling: int | None = None
        self.pool: list[Candidate] = []
        self._selection = Selection([], True)
        self._chosen_from: object = None
        self._refused: set[Rule] = set()
        self._keep_redundant = False
        self._scout = Scout(target, bias.max_body + 1, self._admits)
        self._patience = _FIRST_PATIENCE
        self._resample()

    @property
    def positives(self) -> int:
        return self.sample.positive_mask(self.referee.spared_positives)

    @property
    def negatives(self) -> int:
        return self.sample.negative_mask(self.referee.spared_negatives)

    @property
    def uncovered(self) -> int:
        """The positives of the sample that no rule found so far covers."""
        return self.positives & ~union(self.pool)

    @property
    def is_behind(self) -> bool:
        """Nothing fits yet, or the rounds have not got through rules as large as those that do."""
        sizes = [clause.rule.size for clause in self.referee.best.clauses]
        return not self.referee.fits or self.schedule.max_size <= max(sizes, default=0)

    @property
    def is_proving(self) -> bool:
        """All that is left is a long search of the whole language for a smaller program."""
        is_plain = self.ceiling is None and not self._keep_redundant and not self._refused
        return is_plain and self.work > _WORK_BEFORE_PROVING and not self.is_behind and not self.finished

    def step(self, max_work: int) -> None:
        """One round, or one pass of the scout if it has had less than its share."""
        share = 1 if self.is_behind else _SCOUT_SHARE_IN_PROOF
        is_due = self.work > _WORK_BEFORE_SCOUTING and self._scout.work < share * (
            self.work - self._scout.work
        )
        if is_due and self.ceiling is None:
            self._scout_ahead(min(max_work, int(share * self.work)))
        else:
            self._deepen(max_work)

    def offer(self, rules: Iterable[Rule]) -> None:
        """Take in rules from another search."""
        self.pool += self.target.consistent(filter(self._admits, rules), self.positives, self.negatives)
        self._settle()

    def widen(self) -> None:
        """Search again, with the extras of the bias."""
        self.exhaustive = self.target.use_extras()
        self.finished, self.schedule = False, Schedule()
        self._scout.start_over()

    def give_up_on(self, positives: Collection[int], negatives: Collection[int]) -> None:
        """Search on as if these examples were not there."""
        self.referee.spare(positives, negatives)
        if negatives:
            self.finished, self.schedule = False, Schedule()
        self._settle()

    def check_last_finds(self) -> None:
        """After an interruption: give the rules of the unfinished round their chance, without a solver."""
        selection = select(self.pool, self.positives, self._bias.max_clauses, Deadline(0), 0)
        if all(self._allows(chosen.rule) for chosen in selection.rules):
            self.referee.check([chosen.rule for chosen in selection.rules])

    def _round(self, max_work: int) -> Round:
        limits = self.schedule.max_size, self.schedule.max_rows, max_work
        return Round(self.positives, self.negatives, Prices(-1), self.pool, *limits, self._keep_redundant)

    def _scout_ahead(self, max_work: int) -> None:
        before = self._scout.work
        self.pool += self._scout.explore(self._round(max_work))
        self.work += self._scout.work - before
        if self._scout.work - before < _IDLE_PASS:  # it would never catch up with one slow call
            self._scout.work += self.work // 8
        self._settle()

    def _deepen(self, max_work: int) -> None:
        if self.ceiling is None or (self.referee.fits and self.referee.best.flat_size <= self.ceiling):
            prices = price(self.pool, self._selection.rules, self.positives, self._deadline)
        else:
            prices = even_prices(self.pool, self.positives, self.ceiling)
        report, upset = self._search(prices, max_work)
        refuted = self._settle()
        if refuted or "work" in report.limits:
            self._patience += self._patience // 4
        elif not self.schedule.advance(report, proving=not upset and not self.uncovered) and not upset:
            self._conclude(report)

    def _search(self, prices: Prices, max_work: int) -> tuple[Report, bool]:
        """The report of a round, and whether a rule upset its prices."""
        upset = False

        def found(candidate: Candidate, work: int) -> int | None:
            nonlocal upset, max_work
            if not self._admits(candidate.rule):
                return None
            self.pool.append(candidate)
            if not upset and upsets(prices, candidate):
                # New prices will prune more, but starting again must not cost more than it saves.
                upset, max_work = True, min(max_work, 2 * work + self._patience)
            return max_work

        settings = replace(self._round(max_work), prices=prices)
        report = self.target.search(settings if self.is_behind else self.schedule.for_proof(settings), found)
        self.work += report.work
        return report, upset

    def _conclude(self, report: Report) -> None:
        if not self._selection.proved and self._settle(max_nodes=None):
            return
        self._deadline.check()
        self.finished = True
        self.exhaustive = self.exhaustive and not report.limits and self._selection.proved

    def _settle(self, max_nodes: int | None = QUICK_NODES) -> bool:
        """Choose rules until the check bears a choice out. Was any choice refuted?"""
        refuted = False
        while True:
            self.pool = undominated(self.pool, self.positives)
            # While positives wait for a rule, any choice will do to learn from.
            nodes = 0 if max_nodes and self.uncovered else max_nodes
            if self._chosen_from != (problem := (self.positives, nodes, tuple(self.pool))):
                self._selection = select(
                    self.pool, self.positives, self._bias.max_clauses, self._deadline, nodes
                )
                self._chosen_from = problem
            if self._allowed() and self._confirmed():
                return refuted
            refuted = True

    def _allows(self, rule: Rule) -> bool:
        return self._bias.filter is None or self._bias.filter.allows([self.target.as_declared(rule)])

    def _admits(self, rule: Rule) -> bool:
        return rule not in self._refused and (not self._keep_redundant or self._allows(rule))

    def _allowed(self) -> bool:
        """The search ignores the filter until an answer fails it. Then even a redundant literal may help."""
        if self._keep_redundant or all(self._allows(chosen.rule) for chosen in self._selection.rules):
            return True
        self._keep_redundant = True
        self.pool = [candidate for candidate in self.pool if self._allows(candidate.rule)]
        return False

    def _confirmed(self) -> bool:
        """Check the selection by proof. If it is wrong where it was not known to be, learn from that."""
        chosen = self._selection.rules
        verdict = self.referee.check([candidate.rule for candidate in chosen])
        missed, covered = self.referee.faults(verdict)
        # More positives are of no use while enough of those in the sample wait for a rule.
        waiting = (self.positives & ~union(chosen)).bit_count()
        wanted = 10 * waiting < len(self.sample.positives)
        if self.sample.grow(missed if wanted else (), covered):
            self._resample()
            return False
        culprits = self._culprits(verdict)
        self._refused.update(candidate.rule for candidate in culprits)
        self.pool = [candidate for candidate in self.pool if candidate.rule not in self._refused]
        self.exhaustive = self.exhaustive and not culprits
        return not culprits

    def _culprits(self, verdict: Verdict) -> list[Candidate]:
        """The chosen rules on which proof and search disagree, as they can with an impure background."""
        chosen, referee = self._selection.rules, self.referee
        missed, covered = referee.faults(verdict)
        unproved = [
            c for c in chosen if any(self.sample.positives[bit] in missed for bit in elements(c.cover))
        ]
        if not unproved and not covered:
            return []
        failing = [chosen[index] for index in verdict.failing]
        return (
            failing or unproved or [c for c in chosen if referee.faults(referee.check([c.rule]))[1]] or chosen
        )

    def _resample(self) -> None:
        self.target.take_sample(self.sample.positives, self.sample.negatives)
        rules = [candidate.rule for candidate in self.pool]
        self.pool = self.target.consistent(rules, self.positives, self.negatives)
