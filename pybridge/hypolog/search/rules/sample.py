"""The examples that the search looks at. The others are only asked whether they refute its answer."""

from collections.abc import Collection, Sequence
from random import Random

_FIRST_POSITIVES = 100
_FIRST_NEGATIVES = 150
_LEAST_GROWTH = 20


class Sample:
    """Numbers of examples. In a mask the positives come first."""

    def __init__(self, positives: int, negatives: int) -> None:
        self._random = Random(0)
        self.positives = self._pick(range(positives), _FIRST_POSITIVES)
        self.negatives = self._pick(range(negatives), _FIRST_NEGATIVES)

    def positive_mask(self, without: Collection[int] = ()) -> int:
        return _mask(self.positives, without)

    def negative_mask(self, without: Collection[int] = ()) -> int:
        return _mask(self.negatives, without) << len(self.positives)

    def grow(self, positives: Collection[int], negatives: Collection[int]) -> bool:
        """Take in some of these examples; False if none is new. Growing by halves keeps restarts few."""
        before = len(self.positives) + len(self.negatives)
        for present, offered in ((self.positives, positives), (self.negatives, negatives)):
            new = sorted(set(offered).difference(present))
            present += self._pick(new, max(_LEAST_GROWTH, len(present) // 2))
        return len(self.positives) + len(self.negatives) > before

    def _pick(self, numbers: Sequence[int], most: int) -> list[int]:
        return sorted(self._random.sample(numbers, min(most, len(numbers))))


def _mask(numbers: Sequence[int], without: Collection[int]) -> int:
    return sum(1 << bit for bit, number in enumerate(numbers) if number not in without)
