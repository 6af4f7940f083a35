"""Where the library's parts come from: every small one, and large ones where a program needs them."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from hypolog.search.rules.engine import Prices, Report
from hypolog.search.rules.noise.covers import Meter
from hypolog.search.rules.noise.engine import Body, Quest
from hypolog.search.rules.noise.library import Library, Part, Recipe
from hypolog.search.rules.noise.rule_set import covered_by
from hypolog.search.rules.scout import shortened

_ROWS, _MOST_ROWS = 4000, 1_000_000
_PRICE_UNIT = 64
_LEAST_INFERENCES, _INFERENCES_PER_WORK, _SHARE_OF_A_RELATION = 10_000, 36, 0.25


class Gatherer:
    """`worth` is the most literals that a positive of the sample can pay for."""

    def __init__(self, library: Library, meter: Meter, worth: float, negates: bool) -> None:
        self._library, self._meter, self._worth, self._negates = library, meter, worth, negates
        #: Every part that a rule smaller than this could have is in the library.
        self.size = 2
        self._surveyed = False
        #: The relations that are too slow so far.
        self.put_off: list[str] = []
        self._patience = 0
        self._rows = _ROWS
        self._detours = 1
        self._done: set[object] = set()

    def admit_slow_relations(self) -> None:
        """Those that would take no more than a share of the work so far."""
        examples = (self._library.positives | self._library.negatives).bit_length()
        inferences = int(self._meter.work * _INFERENCES_PER_WORK * _SHARE_OF_A_RELATION / examples)
        if self._patience == 0 or (self.put_off and inferences > 2 * self._patience):
            self._patience = max(inferences, _LEAST_INFERENCES)
            names = self._library.engine.put_off(self._patience)
            if names != self.put_off:
                self.put_off, self.size, self._surveyed = names, 2, False
                self._done.clear()

    @property
    def complete(self) -> bool:
        return self._surveyed and not self.put_off

    def survey(self, max_work: int) -> bool:
        """Look for all the parts of the next size. Is there a further size to turn to?"""
        library = self._library
        # What is to be negated may cover no positive at all.
        labels = (
            [library.positives | library.negatives] * 2
            if self._negates
            else [library.positives, library.negatives]
        )
        report = self._find(
            Quest(labels[0], labels[1], self._prices(labels[0]), self.size, self._rows, max_work)
        )
        if "work" in report.limits:
            return False
        self.size += "size" in report.limits
        if report.limits == {"rows"} and self._rows < _MOST_ROWS:
            self._rows = _MOST_ROWS
        self._surveyed = not report.limits
        return not self._surveyed

    def scout(self, rules: Sequence[Recipe], max_work: int) -> None:
        """Follow promising literals, from the head and from each part in use."""
        quests = [quest for quest in self._quests(rules) if (quest, self._detours) not in self._done]
        stop, cut_short = self._meter.work + max_work, False
        for done, quest in enumerate(quests):
            share = (stop - self._meter.work) / (len(quests) - done) * (1 if quest.start else 2)
            self._done.add((quest, self._detours))
            report = self._find(quest._replace(max_work=int(max(share, 500)), detours=self._detours))
            cut_short = cut_short or ("work" in report.limits and not quest.start)
        self._detours += not cut_short and self._meter.work < stop - max_work / 2

    def refine(self, rules: Sequence[Recipe]) -> None:
        """Move the thresholds of the parts in use, and let two parts share their first literal."""
        library = self._library
        for rule in rules:
            parts = [library.parts[index] for index in rule.parts]
            for part in parts:
                body = library.body(part)
                self._vary(part, [moved for place in range(len(body)) for moved in self.moved(body, place)])
                self._vary(part, list(shortened(body)))
            for first, second in permutations(parts, 2):
                one, other = library.body(first), library.body(second)
                is_tested = all(len(atom.variables) == 1 for atom in other[1:]) and len(other) > 1
                if one[0] == other[0] and is_tested and not first.negated and not second.negated:
                    self._vary(first, [one + other[1:]])

    def moved(self, body: Body, place: int) -> list[Body]:
        """With other thresholds, in order, if the atom at `place` is one."""
        atom = body[place]
        names = self._library.engine.nearby(atom.name) if atom.derived and len(atom.variables) == 1 else []
        return [(*body[:place], atom._replace(name=name), *body[place + 1 :]) for name in names]

    def _vary(self, part: Part, bodies: list[Body]) -> None:
        new = [body for body in bodies if (body, part.negated) not in self._done]
        self._done.update((body, part.negated) for body in new)
        self._library.vary(part, new)

    def _quests(self, rules: Sequence[Recipe]) -> Iterator[Quest]:
        library = self._library
        for head in library.heads:
            yield from self._both_ways(head.cover & ~covered_by(rules))
            yield from self._both_ways(head.cover)
        for rule in rules:
            uncovered = ~covered_by(other for other in rules if other is not rule)
            yield from self._both_ways(rule.cover & uncovered)
            for index in rule.parts:
                part, rest = library.parts[index], library.without(rule, index)
                if part.variables:
                    yield from self._quest(rest.cover & uncovered, part.negated, library.body(part))
                    yield from self._quest(rest.cover & uncovered, part.negated, library.body(part)[:-1])

    def _both_ways(self, examples: int) -> Iterator[Quest]:
        for negated in (False, True)[: 1 + self._negates]:
            yield from self._quest(examples, negated, ())

    def _quest(self, examples: int, negated: bool, start: Body) -> Iterator[Quest]:
        library = self._library
        labels = [examples & library.positives, examples & library.negatives]
        wanted, unwanted = reversed(labels) if negated else labels
        if wanted and unwanted:
            # A scout leaves rare parts to the later ones, whose examples are fewer.
            least = wanted.bit_count() // 12
            yield Quest(
                wanted, unwanted, self._prices(wanted, least), library.max_size, _ROWS, 0, None, start
            )

    def _prices(self, examples: int, spared: int = 0) -> Prices:
        """A rule must save more than its size."""
        rate = int(self._worth * _PRICE_UNIT + 0.999)
        return Prices(0, (examples,), rate, -1 - spared * rate, _PRICE_UNIT)

    def _find(self, quest: Quest) -> Report:
        found, report = self._library.engine.find(quest)
        self._library.take(found)
        self._meter.work += report.work + 100
        return report
