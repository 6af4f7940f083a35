"""The search for one target's non-recursive rules, when errors are weighed against size."""

from collections.abc import Sequence
from functools import cache
from random import Random

from hypolog.deadline import Deadline
from hypolog.search.rules.engine import Target
from hypolog.search.rules.noise.covers import Meter
from hypolog.search.rules.noise.editing import Editor
from hypolog.search.rules.noise.exact import all_rules, least_program
from hypolog.search.rules.noise.gathering import Gatherer
from hypolog.search.rules.noise.library import Library, Recipe
from hypolog.search.rules.noise.rule_set import Cost, RuleSet, covered_by
from hypolog.search.rules.noise.scores import Errors, Score, verdict_cost
from hypolog.task.model import Bias, Rule

#: Costs grow faster than the sample does, so with many examples the first steps see a few.
_MOST_EXAMPLES, _PILOT_EXAMPLES, _PILOT_WORK = 10_000, 1200, 200_000
#: Where nothing has been found, or a step takes this many turns, the data is costly and gets more.
_FRUITLESS_PILOT_WORK, _TURNS_PER_STEP = 1_500_000, 12
_FIRST_TURN, _LONGEST_TURN = 12_000, 10**8
_MOVES_PER_VARIATION = 12
#: A cost must fall to this share to count as progress. Less is had by fitting chance.
_PROGRESS = 0.975
_FIRST_PRESS = 1_500_000
_QUICK_RULES, _QUICK_CONFLICTS = 4000, 20_000
#: For an exact fit: what a positive may pay for, and what a negative costs.
_FITTING_WORTH, _FITTING_PENALTY = 16, 1000
#: With more errors than this, and than this share of the examples, data does not look exact.
_FEW_ERRORS, _FEW_ERRORS_SHARE = 8, 0.02


class Composer:
    """Prolog finds parts, and rules and programs are put together here. Each step takes longer."""

    def __init__(
        self, target: Target, bias: Bias, score: Score, deadline: Deadline, negates: bool, fitting: bool
    ) -> None:
        """With `fitting`, it also looks for rules that cover no negative."""
        self.target, self._bias, self._score, self._deadline = target, bias, score, deadline
        self._negates, self._is_fitting, self._meter = negates, fitting, Meter()
        #: Checked by proof, as is every answer.
        self.best = target.given
        self.work_at_best = self.last_step = 0
        self._milestone = verdict_cost(score, self.best)
        self.finished = self.exhaustive = False
        self.is_pilot = len(target.given.missed) + target.negatives > 3 * _PILOT_EXAMPLES
        self._turn, self._next_press = _FIRST_TURN, 0
        self._is_provable, self._has_begun = True, False
        self._take_sample(_PILOT_EXAMPLES if self.is_pilot else _MOST_EXAMPLES)

    def _take_sample(self, most: int) -> None:
        target, given, score, fitting = self.target, self.target.given, self._score, self._is_fitting
        wrong = {*given.wrong, *given.unfinished}
        all_negatives = [number for number in range(target.negatives) if number not in wrong]
        missed = [number for number in given.missed if number not in score.repeats]
        positives, negatives = _sampled(missed, all_negatives, most)
        self._scales = len(missed) / max(1, len(positives)), len(all_negatives) / max(1, len(negatives))
        # A rule must pay within the sample, or it would be fitted to chance.
        self._thinning = max(1.0, min(self._scales))
        self._free = score.positives - len(missed), len(wrong)
        self._library = Library(target, self._bias, positives, negatives, self._meter)
        worth = max(score.worth, _FITTING_WORTH * fitting) * self._scales[0] / self._thinning
        self._gatherer = Gatherer(self._library, self._meter, worth, self._negates)
        self._editor = Editor(self._library)
        self._allows, self._rule = cache(self._is_allowed), cache(self._editor.centred)
        self._shortest = self._rule_set(score)
        exact = Errors(target.positives, _FITTING_WORTH, _FITTING_PENALTY)
        self._fitting = self._rule_set(exact) if fitting else None
        self._checked: list[Recipe] = []

    @property
    def work(self) -> int:
        return int(self._meter.work)

    @property
    def size(self) -> int:
        return self._gatherer.survey.size

    @property
    def put_off(self) -> list[str]:
        return self._gatherer.put_off

    @property
    def fits_sample(self) -> bool:
        return any(covered_by(rules.best) == self._library.positives for rules in self._rule_sets)

    @property
    def looks_exact(self) -> bool:
        examples = self.target.positives + self.target.negatives
        few = max(_FEW_ERRORS, _FEW_ERRORS_SHARE * examples)
        return self.best.errors <= few or self.best.errors <= self.target.positives <= 4 * _FEW_ERRORS

    @property
    def fitting_rules(self) -> list[Rule]:
        return [self._rule(rule) for rules in self._rule_sets for rule in rules.best]

    def sketch(self, max_size: int) -> None:
        """A short step for an exact fit, with the parts up to this size alone."""
        self._has_begun = True
        self._gatherer.admit_slow_relations()
        self._gatherer.survey.advance(2 * self._turn, max_size)
        for rules in self._rule_sets:
            rules.renew()

    def step(self, optimal: bool) -> None:
        start, enough = self.work, _PILOT_WORK if self.best.clauses else _FRUITLESS_PILOT_WORK
        if self.is_pilot and (start > enough or self._gatherer.complete):
            self._leave_pilot()
        gatherer, before = self._gatherer, [rules.best for rules in self._rule_sets]
        gatherer.admit_slow_relations()
        gatherer.survey.advance(2 * self._turn)
        gatherer.widen()
        for rules in self._rule_sets:
            self._renew(rules)
            if not gatherer.complete:
                gatherer.scout(rules.best, self._turn)
                self._renew(rules)
            self._wander(rules)
        self.check_last_finds()
        is_steady = before == [rules.best for rules in self._rule_sets]
        self.last_step = self.work - start
        if optimal and is_steady and self._may_prove and self.work > self._next_press:
            gatherer.survey.press(max(_FIRST_PRESS, self.work / 2))
            gatherer.widen()
            self._next_press = 2 * self.work
            # The new parts may give a better program at once, long before a proof could.
            before = [rules.best for rules in self._rule_sets]
            for rules in self._rule_sets:
                self._renew(rules)
            self.check_last_finds()
            is_steady = before == [rules.best for rules in self._rule_sets]
        if gatherer.complete and self._is_provable and is_steady and not self.is_pilot:
            self._conclude(optimal)
        self._has_begun = True
        self._turn = min(_LONGEST_TURN, max(self._turn + self._turn // 4, self.last_step // _TURNS_PER_STEP))

    def check_last_finds(self) -> None:
        rules = self._shortest.best
        if self._shortest.cost(rules) < self._shortest.cost(self._checked):
            self._checked = rules
            verdict = self.target.verify(map(self._rule, rules), self.target.negatives + 1)
            self._meter.work += len(rules) * (self.target.positives + self.target.negatives) / 4
            if verdict_cost(self._score, verdict) <= verdict_cost(self._score, self.best):
                self.best = verdict
            if (cost := verdict_cost(self._score, self.best)) < _PROGRESS * self._milestone:
                self._milestone, self.work_at_best = cost, self.work

    @property
    def _may_prove(self) -> bool:
        return not self._fitting and self._score == Errors(self.target.positives) and max(self._scales) <= 1

    @property
    def _rule_sets(self) -> list[RuleSet]:
        wanted = self._fitting and self._has_begun and self.best.errors and self.looks_exact
        return [self._shortest, self._fitting] if self._fitting and wanted else [self._shortest]

    def _leave_pilot(self) -> None:
        pilot, programs = self._library, [rules.best for rules in self._rule_sets]
        self.is_pilot = False
        self._take_sample(_MOST_EXAMPLES)
        for rules, program in zip(self._rule_sets, programs, strict=True):
            rules.adopt([copy for rule in program if (copy := self._library.copied(rule, pilot))])

    def _renew(self, rules: RuleSet) -> None:
        stop = self._meter.work + 3 * self._turn
        rules.renew()
        rules.polish(self._editor.variations, lambda: self._meter.work < stop)

    def _wander(self, rules: RuleSet) -> None:
        stop = self._meter.work + self._turn
        for move in range(20 + 40 * len(rules.best) ** 2):
            if self._meter.work > stop:
                break
            self._deadline.check()
            rules.move()
            if move % _MOVES_PER_VARIATION == 0:
                rules.vary(self._editor.variations)
        rules.polish(self._editor.variations, lambda: self._meter.work < stop + 3 * self._turn)

    def _conclude(self, optimal: bool) -> None:
        """Every part is known, so it may be proved which program is best."""
        self.finished = True
        if not self._may_prove:
            return
        library, cost = self._library, int(self._shortest.cost(self._shortest.best))
        most_rules, conflicts = (
            (self._turn * 20, self._turn * 10) if optimal else (_QUICK_RULES, _QUICK_CONFLICTS)
        )
        rules, max_rules = all_rules(library, cost, most_rules, self._deadline), self._bias.max_clauses
        least = None if rules is None else least_program(library, rules, max_rules, self._deadline, conflicts)
        if least is None:
            self.finished, self._turn = False, self._turn * (4 if optimal else 1)
            self._is_provable = optimal
            return
        self._shortest.adopt(least)
        self.check_last_finds()
        is_least = verdict_cost(self._score, self.best) <= self._shortest.cost(least)
        self.exhaustive = is_least and library.engine.is_whole()

    def _rule_set(self, score: Score) -> RuleSet:
        (per_positive, per_negative), (proved, wrong) = self._scales, self._free
        cost: Cost = score.cost
        if (per_positive, per_negative, proved, wrong) != (1, 1, 0, 0):

            def cost(size: float, tp: float, fp: float) -> float:
                errors: float = score.cost(0, proved + per_positive * tp, wrong + per_negative * fp)
                return size + errors / self._thinning

        return RuleSet(self._library, cost, self._bias.max_clauses, self._allows)

    def _is_allowed(self, recipe: Recipe) -> bool:
        library, bias = self._library, self._bias
        if not bias.type_limits and bias.filter is None:
            return True
        rule = library.rule(recipe.head, [library.parts[index] for index in recipe.parts])
        if bias.type_limits and not library.engine.within_type_limits(rule.body):
            return False
        return bias.filter is None or bias.filter.allows([self.target.as_declared(rule)])


def _sampled(positives: Sequence[int], negatives: Sequence[int], most: int) -> tuple[list[int], list[int]]:
    """The rarer label may have half of the room."""
    random = Random(0)

    def some(numbers: Sequence[int], others: Sequence[int]) -> list[int]:
        room = most - min(len(others), most // 2)
        return sorted(random.sample(numbers, min(room, len(numbers))))

    return some(positives, negatives), some(negatives, positives)
