"""The search for one target's non-recursive rules, when errors are weighed against size."""

from collections.abc import Sequence
from functools import cache
from random import Random

from hypolog.deadline import Deadline
from hypolog.search.rules.engine import Target, Verdict
from hypolog.search.rules.noise.covers import Meter
from hypolog.search.rules.noise.gathering import Gatherer
from hypolog.search.rules.noise.library import Library, Part, Recipe
from hypolog.search.rules.noise.rule_set import Cost, RuleSet
from hypolog.search.rules.noise.scores import Errors, Score, verdict_cost
from hypolog.task.model import Bias, Rule

_MOST_EXAMPLES = 10_000
_FIRST_TURN = 12_000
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
        self._meter = Meter()
        #: Checked by proof, as is every answer.
        self.best = given = target.given
        self.work_at_best = 0
        self.finished = self.exhaustive = False
        wrong = {*given.wrong, *given.unfinished}
        all_negatives = [number for number in range(target.negatives) if number not in wrong]
        positives, negatives = _sampled(given.missed, all_negatives)
        self._scales = len(given.missed) / max(1, len(positives)), len(all_negatives) / max(1, len(negatives))
        self._free = target.positives - len(given.missed), len(wrong)
        self._library = Library(target, bias, positives, negatives, self._meter)
        worth = max(score.worth, _FITTING_WORTH * fitting) * self._scales[0]
        self._gatherer = Gatherer(self._library, self._meter, worth, negates)
        self._allows, self._rule = cache(self._is_allowed), cache(self._centred_rule)
        self._shortest = self._rule_set(score)
        exact = Errors(target.positives, _FITTING_WORTH, _FITTING_PENALTY)
        self._fitting = self._rule_set(exact) if fitting else None
        self._checked: list[Recipe] = []
        self._turn, self._survey_work = _FIRST_TURN, 0.0
        self._survey_needs = 0.0

    @property
    def work(self) -> int:
        return int(self._meter.work)

    @property
    def size(self) -> int:
        return self._gatherer.size

    @property
    def looks_exact(self) -> bool:
        examples = self.target.positives + self.target.negatives
        few = max(_FEW_ERRORS, _FEW_ERRORS_SHARE * examples)
        return self.best.errors <= few or self.best.errors <= self.target.positives <= 4 * _FEW_ERRORS

    @property
    def fitting_rules(self) -> list[Rule]:
        return [self._rule(rule) for rules in self._rule_sets for rule in rules.best]

    def step(self) -> None:
        self._gatherer.admit_slow_relations()
        self._survey()
        for rules in self._rule_sets:
            rules.renew()
            if not self._gatherer.complete:
                self._gatherer.scout(rules.best, self._turn)
            self._improve(rules)
        self.check_last_finds()
        self._turn += self._turn // 2

    def check_last_finds(self) -> None:
        rules = self._shortest.best
        if self._shortest.cost(rules) < self._shortest.cost(self._checked):
            if self._shortest.cost(rules) < self._shortest.cost(self._checked) - 0.5:
                self.work_at_best = self.work
            self._checked = rules
            verdict = self.target.verify(map(self._rule, rules), self.target.negatives + 1)
            self._meter.work += len(rules) * (self.target.positives + self.target.negatives) / 4
            if verdict_cost(self._score, verdict) <= verdict_cost(self._score, self.best):
                self.best = verdict

    @property
    def _rule_sets(self) -> list[RuleSet]:
        wanted = self._fitting and self.work_at_best < self.work and self.best.errors and self.looks_exact
        return [self._shortest, self._fitting] if self._fitting and wanted else [self._shortest]

    def _survey(self) -> None:
        """A round that runs out of work starts again, so it waits until it may have three times as much."""
        gatherer = self._gatherer
        self._survey_work += self._turn * (1 if self._library.parts else 100)
        while not gatherer.complete and self._survey_work > self._survey_needs:
            before = self._meter.work
            ended = gatherer.survey(int(self._survey_work))
            spent = self._meter.work - before
            self._survey_work -= spent
            self._survey_needs = 3 * spent if not ended else 2 * spent
            if gatherer.size > 2:
                self._survey_work = min(self._survey_work, 4 * self._turn)

    def _improve(self, rules: RuleSet) -> None:
        stop = self._meter.work + self._turn
        while True:
            parts, best = len(self._library.parts), rules.best
            self._gatherer.refine(best)
            rules.renew()
            if rules.best == best and parts == len(self._library.parts):
                break
            if self._meter.work > stop + self._turn:
                break
        for _ in range(20 + 40 * len(rules.best) ** 2):
            if self._meter.work > stop:
                break
            self._deadline.check()
            rules.move()

    def _rule_set(self, score: Score) -> RuleSet:
        (per_positive, per_negative), (proved, wrong) = self._scales, self._free
        cost: Cost = score.cost
        if (per_positive, per_negative, proved, wrong) != (1, 1, 0, 0):

            def cost(size: float, tp: float, fp: float) -> float:
                return score.cost(size, proved + per_positive * tp, wrong + per_negative * fp)  # type: ignore[no-any-return]

        return RuleSet(self._library, cost, self._bias.max_clauses, self._allows)

    def _is_allowed(self, recipe: Recipe) -> bool:
        library, bias = self._library, self._bias
        if not bias.type_limits and bias.filter is None:
            return True
        rule = library.rule(recipe.head, [library.parts[index] for index in recipe.parts])
        if bias.type_limits and not library.engine.within_type_limits(rule.body):
            return False
        return bias.filter is None or bias.filter.allows([self.target.as_declared(rule)])

    def _centred_rule(self, recipe: Recipe) -> Rule:
        library = self._library
        parts = [library.parts[index] for index in recipe.parts]
        for index, part in enumerate(parts):
            others = library.heads[recipe.head].cover
            for other in parts[:index] + parts[index + 1 :]:
                others &= other.cover
            parts[index] = self._centred(part, others)
        return library.rule(recipe.head, parts)

    def _centred(self, part: Part, examples: int) -> Part:
        """With each threshold in the middle of those that split `examples` alike."""
        library = self._library
        flip = library.positives | library.negatives if part.negated else 0
        for place in range(len(library.body(part))):
            bodies = self._gatherer.moved(library.body(part), place)
            covers = [cover ^ flip for cover in library.measure(bodies)]
            alike = [i for i, cover in enumerate(covers) if not (cover ^ part.cover) & examples]
            if alike:
                middle = alike[len(alike) // 2]
                part = part._replace(cover=covers[middle], source=bodies[middle])
        return part


def _sampled(positives: Sequence[int], negatives: Sequence[int]) -> tuple[list[int], list[int]]:
    """The rarer label may have half of the room."""
    random = Random(0)

    def some(numbers: Sequence[int], others: Sequence[int]) -> list[int]:
        room = _MOST_EXAMPLES - min(len(others), _MOST_EXAMPLES // 2)
        return sorted(random.sample(numbers, min(room, len(numbers))))

    return some(positives, negatives), some(negatives, positives)
