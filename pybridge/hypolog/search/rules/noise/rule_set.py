"""The set of rules that costs least: local search that drops some rules and fills the gap."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import or_
from random import Random
from typing import Any

import numpy as np

from hypolog.search.rules.engine import LITERAL
from hypolog.search.rules.noise.beam import Gain, promising_rules
from hypolog.search.rules.noise.covers import Array
from hypolog.search.rules.noise.library import Library, Recipe

#: From size, positives covered and negatives covered, all in the library's sample.
Cost = Callable[[Any, Any, Any], Any]

_WIDTH = 8
#: By what a covered negative is multiplied while a gap is filled. Greed alone prefers wide rules.
_CAUTIONS = (1, 1, 1, 2, 2, 4, 0.5)
_MOVES_PER_BEAM = 6
_PATIENCE = 25


def covered_by(rules: Iterable[Recipe]) -> int:
    return reduce(or_, (rule.cover for rule in rules), 0)


class RuleSet:
    def __init__(self, library: Library, cost: Cost, max_rules: int | None, allows: Callable[[Recipe], bool]):
        self._library, self._cost, self._max_rules, self._allows = library, cost, max_rules, allows
        self._random = Random(0)
        self._pool: list[Recipe] = []
        self._places: dict[int, int] = {}
        self._refused: set[Recipe] = set()
        self._covers = library.covers.like()
        self._sizes: Array = np.zeros(0)
        self._searched: set[tuple[int, int, float]] = set()
        self._moves = self._strayed = 0
        self.best: list[Recipe] = []
        self._current: list[Recipe] = []

    def cost(self, rules: Sequence[Recipe]) -> float:
        return float(self._cost(*self._counts(rules)))

    def renew(self) -> None:
        """The library has grown: look for a better rule in the place of each, and for more rules."""
        self._current = self.best
        for rule in list(self.best):
            if rule in self._current:
                self._try([other for other in self._current if other != rule], [rule], 1, search=True)
        self._try(self._current, [], 1, search=True)

    def adopt(self, rules: list[Recipe]) -> None:
        self.offer(rules)
        self._consider(rules)

    def polish(self, variations: Callable[[Recipe], list[Recipe]], may_go_on: Callable[[], bool]) -> None:
        """Replace rules by their variations, for as long as that helps."""
        waiting = list(self.best)
        while waiting and may_go_on():
            rule, before = waiting.pop(), self.best
            if rule in before and (others := variations(rule)):
                self.offer(others)
                kept = [other for other in before if other != rule]
                self._consider(min(([*kept, other] for other in others), key=self.cost))
                waiting += [other for other in self.best if other not in before]

    def vary(self, variations: Callable[[Recipe], list[Recipe]]) -> None:
        """Offer those of one rule that is in use just now. Its program may be the best once they are."""
        if others := [rule for rule in self._current if rule not in self.best]:
            self.offer(variations(self._random.choice(others)))

    def move(self) -> None:
        random, rules = self._random, self._current
        self._moves += 1
        count = len(rules) if self._moves % 40 == 0 else min(len(rules), random.choice((1, 1, 2, 2, 3, 4)))
        dropped = random.sample(rules, count)
        kept = [rule for rule in rules if rule not in dropped]
        self._try(kept, dropped, random.choice(_CAUTIONS), search=self._moves % _MOVES_PER_BEAM == 0)

    def offer(self, rules: Iterable[Recipe]) -> None:
        new = []
        for rule in rules:
            place = self._places.get(rule.cover)
            if (place is None or rule.cost < self._pool[place].cost) and rule not in self._refused:
                self._places[rule.cover] = len(self._pool)
                self._pool.append(rule)
                new.append(rule)
        if new:
            self._covers.extend([rule.cover for rule in new])
            self._sizes = np.append(self._sizes, [rule.cost / LITERAL for rule in new])

    def _try(self, kept: list[Recipe], dropped: list[Recipe], caution: float, search: bool) -> None:
        barred = dropped[:1] if not search and self._random.random() < 0.6 else []
        rules = list(kept)
        while self._max_rules is None or len(rules) < self._max_rules:
            if search:
                self._search(rules, dropped, caution)
            addition = self._best_addition(rules, barred, caution)
            if addition is None and caution == 1 and not barred:
                break
            if addition is None:
                caution, barred, search = 1, [], False
            else:
                rules.append(addition)
        self._consider(self._trimmed(rules))

    def _search(self, rules: list[Recipe], models: list[Recipe], caution: float) -> None:
        library = self._library
        uncovered = (library.positives | library.negatives) & ~covered_by(rules)
        key = hash(uncovered), len(library.parts), caution
        if key not in self._searched and uncovered & library.positives:
            self._searched.add(key)
            stumps = [stump for model in models[:2] for stump in library.stumps(model)]
            self.offer(stump for stump in stumps if not stump.missing)
            roots = [*library.heads, *models[:2], *stumps]
            self.offer(promising_rules(library, roots, uncovered, self._gain(rules, caution), _WIDTH))

    def _best_addition(self, rules: list[Recipe], barred: list[Recipe], caution: float) -> Recipe | None:
        if not self._pool:
            return None
        tp, fp = self._covers.counts(~covered_by(rules))
        gains = self._gain(rules, caution)(self._sizes, tp.astype(float), fp.astype(float))
        gains[[self._places[rule.cover] for rule in barred if rule.cover in self._places]] = 0
        place = int(gains.argmax())
        return self._pool[place] if gains[place] > 0 else None

    def _gain(self, rules: list[Recipe], caution: float) -> Gain:
        size, tp, fp = self._counts(rules)
        before = self._cost(size, tp, fp)
        return lambda own, positives, negatives: (
            before - self._cost(size + own, tp + positives, fp + caution * negatives)
        )

    def _trimmed(self, rules: list[Recipe]) -> list[Recipe]:
        cost = self.cost(rules)
        for rule in list(rules):
            others = [other for other in rules if other is not rule]
            if (lower := self.cost(others)) <= cost:
                rules, cost = others, lower
        return rules

    def _consider(self, rules: list[Recipe]) -> None:
        """A little worse will do for a while, to get out of a hollow."""
        cost = self.cost(rules)
        if cost < self.cost(self.best):
            refused = [rule for rule in rules if not self._allows(rule)]
            for rule in refused:
                self._refused.add(rule)
                self._places.pop(rule.cover, None)
                self._sizes[[place for place, other in enumerate(self._pool) if other == rule]] = np.inf
            if refused:
                self._current = [rule for rule in self._current if rule not in refused]
                return
            self.best, self._strayed = rules, 0
        if cost < self.cost(self._current) + self._random.expovariate(1):
            self._current = rules
        self._strayed += 1
        if self._strayed % (_PATIENCE * (1 + len(self.best))) == 0:
            self._current = self.best

    def _counts(self, rules: Sequence[Recipe]) -> tuple[float, int, int]:
        covered, library = covered_by(rules), self._library
        size = sum(rule.cost for rule in rules) / LITERAL
        return size, (covered & library.positives).bit_count(), (covered & library.negatives).bit_count()
