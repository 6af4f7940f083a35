"""Many covers as one matrix of bits, so that one operation counts them all."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

#: So many words take as long to count as one unit of work does in Prolog.
_WORDS_PER_WORK = 1500


class Meter:
    """Work, in the units of effort.py."""

    def __init__(self) -> None:
        self.work = 0.0


class Covers:
    """A column for each cover. In a mask the positives come first, and they get whole words here."""

    def __init__(self, positives: int, negatives: int, meter: Meter) -> None:
        self._positives, self._negatives, self._meter = positives, negatives, meter
        self._split = -(-positives // 64)
        self._height = self._split + -(-negatives // 64)
        self._words: Array = np.zeros((self._height, 0), np.uint64)

    def like(self) -> "Covers":
        return Covers(self._positives, self._negatives, self._meter)

    def extend(self, masks: Sequence[int]) -> None:
        added = np.frombuffer(b"".join(map(self._bytes, masks)), np.uint64).reshape(len(masks), self._height)
        self._words = np.hstack([self._words, added.T])

    def only(self, columns: Array) -> "Covers":
        chosen = self.like()
        chosen._words = self._words.take(columns, axis=1)
        return chosen

    def counts(self, mask: int) -> tuple[Array, Array]:
        """How many positives and negatives of `mask` each cover has."""
        wanted = np.frombuffer(self._bytes(mask), np.uint64)
        bits = np.bitwise_count(self._words & wanted[:, None])
        self._meter.work += 12 + (self._words.size + 12 * bits.shape[1]) / _WORDS_PER_WORK
        return bits[: self._split].sum(0, np.uint16), bits[self._split :].sum(0, np.uint16)

    def _bytes(self, mask: int) -> bytes:
        positives = mask & ((1 << self._positives) - 1)
        negatives = (mask >> self._positives) & ((1 << self._negatives) - 1)
        return (positives | negatives << 64 * self._split).to_bytes(8 * self._height, "little")
