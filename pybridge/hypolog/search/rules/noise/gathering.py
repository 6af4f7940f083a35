"""Where the library's parts come from: every small one, and large ones where a program needs them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hypolog.search.rules.engine import Prices, Report
from hypolog.search.rules.noise.covers import Meter
from hypolog.search.rules.noise.engine import Body, Quest
from hypolog.search.rules.noise.library import Library, Recipe
from hypolog.search.rules.noise.rule_set import covered_by
from hypolog.search.rules.noise.survey import Survey

_ROWS = 4000
_PRICE_UNIT = 64
_LEAST_INFERENCES, _INFERENCES_PER_WORK, _SHARE_OF_A_RELATION = 10_000, 36, 0.25
_WORK_OF_A_ROUND = 200
_WIDEST = 256


@dataclass
class _Trail:
    width: int = 1
    spent: int = 0
    #: A guess at the work of its next round.
    needs: int = 0
    #: The last quest, if it was searched to its end.
    done: Quest | None = None


class Gatherer:
    """`worth` is the most literals that a positive of the sample can pay for."""

    def __init__(self, library: Library, meter: Meter, worth: float, negates: bool) -> None:
        self._library, self._meter, self._worth, self._negates = library, meter, worth, negates
        self.survey = self._new_survey()
        #: The relations that are too slow so far.
        self.put_off: list[str] = []
        self._patience, self._is_wide = 0, False
        self._trails = defaultdict[object, _Trail](_Trail)
        self._credit = 0

    def admit_slow_relations(self) -> None:
        """Those that would take no more than a share of the work so far."""
        examples = (self._library.positives | self._library.negatives).bit_length()
        inferences = int(self._meter.work * _INFERENCES_PER_WORK * _SHARE_OF_A_RELATION / examples)
        if self._patience == 0 or (self.put_off and inferences > 2 * self._patience):
            self._patience = max(inferences, _LEAST_INFERENCES)
            names = self._library.engine.put_off(self._patience)
            if names != self.put_off:
                self.put_off, self.survey = names, self._new_survey()
                self._trails.clear()

    def widen(self) -> None:
        """Once the usual parts are all known, turn to the others."""
        if not self._is_wide and self.survey.complete:
            self._is_wide = True
            if self._library.engine.widen():
                self.put_off, self.survey = self._library.engine.put_off(self._patience), self._new_survey()

    @property
    def complete(self) -> bool:
        return self.survey.complete and self._is_wide and not self.put_off

    def _new_survey(self) -> Survey:
        library = self._library
        wanted, unwanted = library.positives, library.negatives
        if self._negates:  # what is to be negated may cover no positive at all
            wanted = unwanted = wanted | unwanted
        return Survey(Quest(wanted, unwanted, self._prices(wanted), 2, _ROWS, 0), self._find)

    def scout(self, rules: Sequence[Recipe], work: int) -> None:
        """Beam searches, from the head and from each part in use. The cheapest trail goes first."""
        self._credit = min(self._credit, 2 * work) + work
        # From the head, a beam begins with all parts of two literals, and cannot resume as the survey can.
        quests = {key: quest for key, quest in self._quests(rules) if quest.start or self.survey.is_past(3)}
        while quests and self._credit > 0:
            key = min(quests, key=lambda key: self._trails[key].spent + self._trails[key].needs)
            trail, quest = self._trails[key], quests[key]
            if trail.needs > self._credit + work:
                break
            trail.width = min(_WIDEST, trail.width * (1 + (trail.done == quest)))
            limits = {"max_work": int(self._credit + work), "width": trail.width}
            report = self._find(quest._replace(**limits))  # type: ignore[arg-type]
            self._credit -= report.work + _WORK_OF_A_ROUND
            trail.spent += report.work + _WORK_OF_A_ROUND
            is_no_wider = trail.done == quest and trail.needs == 3 * report.work
            trail.needs = 3 * report.work
            trail.done = None if "work" in report.limits else quest
            if trail.width >= _WIDEST or trail.done is None or is_no_wider:
                del quests[key]

    def _quests(self, rules: Sequence[Recipe]) -> Iterator[tuple[object, Quest]]:
        """Each under a name that outlasts small changes to `rules`."""
        library = self._library
        for head in library.heads:
            yield from self._both_ways(("uncovered", head.head), head.cover & ~covered_by(rules))
            if rules:
                yield from self._both_ways(("all", head.head), head.cover)
        for place, rule in enumerate(rules):
            uncovered = ~covered_by(other for other in rules if other is not rule)
            yield from self._both_ways(("rule", place), rule.cover & uncovered)
            for index in rule.parts:
                part, rest = library.parts[index], library.without(rule, index)
                body = library.body(part)
                for start in (body, body[:-1]) if part.variables else ():
                    name = tuple(atom.variables if atom.derived else atom for atom in start), place
                    if start:
                        yield from self._quest(name, rest.cover & uncovered, part.negated, start)

    def _both_ways(self, name: object, examples: int) -> Iterator[tuple[object, Quest]]:
        for negated in (False, True)[: 1 + self._negates]:
            yield from self._quest(name, examples, negated, ())

    def _quest(
        self, name: object, examples: int, negated: bool, start: Body
    ) -> Iterator[tuple[object, Quest]]:
        library = self._library
        labels = [examples & library.positives, examples & library.negatives]
        wanted, unwanted = reversed(labels) if negated else labels
        if wanted and unwanted:
            # A scout leaves rare parts to the later ones, whose examples are fewer.
            prices = self._prices(wanted, wanted.bit_count() // 12)
            yield (name, negated), Quest(wanted, unwanted, prices, library.max_size, _ROWS, 0, None, start)

    def _prices(self, examples: int, spared: int = 0) -> Prices:
        """A rule must save more than its size."""
        rate = int(self._worth * _PRICE_UNIT + 0.999)
        return Prices(0, (examples,), rate, -1 - spared * rate, _PRICE_UNIT)

    def _find(self, quest: Quest) -> Report:
        found, report = self._library.engine.find(quest)
        self._library.take(found)
        self._meter.work += report.work + _WORK_OF_A_ROUND
        return report
