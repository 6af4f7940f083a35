"""Beam search for the conjunctions of parts that would add most to a program."""

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any

import numpy as np

from hypolog.search.rules.engine import LITERAL
from hypolog.search.rules.noise.covers import Array
from hypolog.search.rules.noise.library import Library, Recipe

#: What a rule saves, from its size and the positives and negatives that it adds.
Gain = Callable[[Any, Any, Any], Any]

#: Rules that fall this far short of paying may still serve beside others.
_SLACK = 1.5


def promising_rules(
    library: Library, roots: Iterable[Recipe], uncovered: int, gain: Gain, width: int
) -> list[Recipe]:
    """Extensions of `roots`. Only the examples of the mask `uncovered` count."""
    search = _Beam(library, uncovered, gain, width)
    beam = [root for root in roots if root.cover & uncovered & library.positives]
    while beam and search.candidates.size:
        beam = search.next_level(beam)
    best = [recipe for _, recipe in sorted(search.found, key=itemgetter(0), reverse=True)[: 2 * width]]
    # A later part may have made an earlier one needless.
    return [rule for recipe in best for rule in (*library.stumps(recipe), recipe) if not rule.missing]


class _Beam:
    def __init__(self, library: Library, uncovered: int, gain: Gain, width: int) -> None:
        self._library, self._uncovered, self._gain, self._width = library, uncovered, gain, width
        tp, _ = library.covers.counts(uncovered)
        self.candidates = np.flatnonzero(gain(library.traits[0] / LITERAL + 1, tp.astype(float), 0) > -_SLACK)
        self._covers = library.covers.only(self.candidates)
        self._traits = library.traits[:, self.candidates]
        self._seen: dict[tuple[int, int], int] = {}
        self._best = 0.0
        self.found: list[tuple[float, Recipe]] = []

    def next_level(self, beam: list[Recipe]) -> list[Recipe]:
        """Half of it is chosen by gain, and half by information, which looks further ahead."""
        by_gain: list[tuple[float, Recipe, int]] = []
        by_information: list[tuple[float, Recipe, int]] = []
        for recipe in beam:
            parts, gains, information, hopeful = self._extensions(recipe)
            for place in _highest(gains, self._width // 2 + 1):
                self._note(self._library.joined(recipe, int(parts[place])), float(gains[place]))
            for ranking, values in ((by_gain, gains), (by_information, information)):
                places = hopeful[_highest(values[hopeful], self._width)]
                ranking += [(values[place], recipe, int(parts[place])) for place in places]
        return self._distinct(by_gain) + self._distinct(by_information)

    def _extensions(self, recipe: Recipe) -> tuple[Array, Array, Array, Array]:
        library, (costs, variables, missing) = self._library, self._traits
        covered = recipe.cover & self._uncovered
        positives, negatives = (
            (covered & library.positives).bit_count(),
            (covered & library.negatives).bit_count(),
        )
        all_tp, all_fp = self._covers.counts(covered)
        useful = all_fp < negatives if recipe.parts else all_tp > 0
        if recipe.missing:
            useful |= missing & recipe.missing != recipe.missing
        useful &= costs < (library.max_size + 1) * LITERAL - recipe.cost
        useful &= variables <= library.max_variables - recipe.variables
        places = np.flatnonzero(useful & (all_tp > 0))
        tp, fp = all_tp[places].astype(float), all_fp[places].astype(float)
        sizes = (costs[places] + recipe.cost) / LITERAL
        lacks = missing[places] & recipe.missing != 0
        at_best = self._gain(sizes + 1, tp, 0)
        is_hopeful = (at_best > 0.8 * self._best - _SLACK) & ((fp > 0) | lacks) & (sizes < library.max_size)
        prior = (self._uncovered & library.positives).bit_count() / self._uncovered.bit_count()
        prior = min(prior, positives / (positives + negatives))
        information = tp * np.log2((tp + 2 * prior) / (tp + fp + 2) / prior) - sizes
        gains = self._gain(sizes + lacks, tp, fp)
        return self.candidates[places], gains, information, np.flatnonzero(is_hopeful)

    def _note(self, recipe: Recipe, gain: float) -> None:
        if not recipe.missing and gain > -_SLACK:
            self._best = max(self._best, gain)
            self.found.append((gain, recipe))

    def _distinct(self, ranking: list[tuple[float, Recipe, int]]) -> list[Recipe]:
        chosen: list[Recipe] = []
        for _, parent, index in sorted(ranking, key=itemgetter(0), reverse=True):
            if 2 * len(chosen) >= self._width:
                break
            recipe = self._library.joined(parent, index)
            key = recipe.cover & self._uncovered, recipe.missing
            if recipe.size < self._seen.get(key, recipe.size + 1):
                self._seen[key] = recipe.size
                chosen.append(recipe)
        return chosen


def _highest(values: Array, count: int) -> Array:
    """The places of the highest values. A tie goes to the earlier, on every machine."""
    if len(values) > count:
        places = np.flatnonzero(values >= np.partition(values, -count)[-count])
        return places[np.argsort(-values[places], kind="stable")[:count]]
    return np.arange(len(values))
