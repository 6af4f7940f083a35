"""The examples that the search looks at. The others are only asked whether they refute its answer."""

from collections.abc import Callable, Collection, Sequence
from random import Random

_FIRST_POSITIVES = 100
_FIRST_NEGATIVES = 150
_LEAST_GROWTH = 20


class Sample:
    """Numbers of examples. In a mask the positives come first."""

    def __init__(self, positives: int, negatives: int, near_misses: Callable[[list[int]], list[int]]) -> None:
        self._random, self._near_misses = Random(0), near_misses
        self.positives = self._pick(range(positives), _FIRST_POSITIVES)
        near = near_misses(self.positives) if negatives > _FIRST_NEGATIVES else []
        others = self._pick(range(negatives), max(_FIRST_NEGATIVES // 3, _FIRST_NEGATIVES - len(near)))
        self.negatives = sorted({*near, *others})
        self._has_near_misses = bool(near)

    def positive_mask(self, without: Collection[int] = ()) -> int:
        return _mask(self.positives, without)

    def negative_mask(self, without: Collection[int] = ()) -> int:
        return _mask(self.negatives, without) << len(self.positives)

    def grow(self, positives: Collection[int], negatives: Collection[int]) -> bool:
        """Take in some of these examples; False if none is new. Growing by halves keeps restarts few."""
        added = []
        for present, offered in ((self.positives, positives), (self.negatives, negatives)):
            new = sorted(set(offered).difference(present))
            added.append(self._pick(new, max(_LEAST_GROWTH, len(present) // 2)))
            present += added[-1]
        if added[0] and self._has_near_misses:
            self.negatives += sorted(set(self._near_misses(added[0])).difference(self.negatives))
        return any(added)

    def _pick(self, numbers: Sequence[int], most: int) -> list[int]:
        return sorted(self._random.sample(numbers, min(most, len(numbers))))


def _mask(numbers: Sequence[int], without: Collection[int]) -> int:
    return sum(1 << bit for bit, number in enumerate(numbers) if number not in without)
