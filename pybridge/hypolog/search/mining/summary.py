"""A log, or a shard of one, reduced to a sketch for each skeleton.

`merge(summarise(a), summarise(b)) == summarise(a + b)`, whatever the order of the lines. A summary is
bounded: past its capacity it keeps the skeletons that come first in a fixed order, a fair sample of them.
"""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, compress
from operator import is_not
from typing import TypeAlias
from zlib import crc32

from hypolog.search.mining import masking
from hypolog.search.mining.sketch import EMPTY, Sketch, joined, with_rows

CAPACITY = 20_000
"""In skeletons, of which a long one counts as several."""
HEAD_CHARACTERS = 2000
"""Of a longer line only this much is looked at. The rest is one value."""

_BUCKETS = 1 << 16
_BYTES_PER_PLACE = 160
_WAITING_BYTES, _KEY_BYTES, _ROW_BYTES = 1 << 24, 200, 50
_ROWS_WORTH_A_CALL = 50

Rank: TypeAlias = tuple[int, int, bytes]


@dataclass(frozen=True)
class Sampling:
    """Which skeletons a summary keeps."""

    capacity: int = CAPACITY
    weights: Mapping[int, int] = field(default_factory=dict)
    """The `dropped` of an earlier summary, so that frequent skeletons come first this time."""

    def rank(self, skeleton: bytes) -> Rank:
        code = crc32(skeleton)
        return -self.weights.get(code % _BUCKETS, 0), code, skeleton


@dataclass(frozen=True)
class Summary:
    sketches: Mapping[bytes, Sketch]
    dropped: Mapping[int, int]
    """The numbers of lines that found no room, by a hash of their skeleton."""
    sampling: Sampling
    limit: Rank | None
    """The rank of the first skeleton that found no room."""

    @property
    def lines(self) -> int:
        return sum(sketch.lines for sketch in self.sketches.values()) + sum(self.dropped.values())

    @property
    def dropped_a_frequent_skeleton(self) -> bool:
        """Whether some hash has more dropped lines than chance would give it."""
        mean = sum(self.dropped.values()) / _BUCKETS
        return max(self.dropped.values(), default=0) > mean + 6 * math.sqrt(mean) + 6

    def sample_lines(self) -> Iterator[str]:
        for skeleton, sketch in sorted(self.sketches.items()):
            yield from (masking.decoded(masking.restored(skeleton, row)) for row in sketch.samples)


def summarise(lines: Sequence[str], sampling: Sampling | None = None) -> Summary:
    """The summary of one shard. Arguments and result can be pickled."""
    summariser = Summariser(sampling or Sampling())
    summariser.add(lines)
    return summariser.summary()


def merge(summaries: Iterable[Summary]) -> Summary:
    """Of shards that were summarised with one sampling."""
    summariser = None
    for summary in summaries:
        summariser = summariser or Summariser(summary.sampling)
        summariser.absorb(summary)
    return summariser.summary() if summariser else summarise([])


class Summariser:
    """A summary in the making."""

    def __init__(self, sampling: Sampling) -> None:
        self._sampling = sampling
        self._sketches: dict[bytes, Sketch] = {}
        self._dropped: Counter[int] = Counter()
        self._waiting: defaultdict[bytes, list[bytes]] = defaultdict(list)
        self._size = self._waiting_bytes = 0
        self._limit: Rank | None = None

    def add(self, lines: Sequence[str]) -> masking.Layout:
        """Returns the layout of the lines, which saves matching the work of finding it again."""
        are_plain = max(map(len, lines), default=0) <= HEAD_CHARACTERS and "\n" not in "".join(lines)
        heads = lines if are_plain else _heads(lines)
        layout, rows = masking.layout_and_rows(heads)
        waiting = self._waiting
        for skeleton, positions in layout.items():
            if skeleton not in waiting:
                self._waiting_bytes += len(skeleton) + _KEY_BYTES
            waiting[skeleton] += [rows[at] for at in positions]
        self._waiting_bytes += sum(map(len, rows)) + _ROW_BYTES * len(rows)
        # A few calls with many rows each are much faster than many calls, so scattered rows wait.
        if self._waiting_bytes > _WAITING_BYTES or len(layout) * _ROWS_WORTH_A_CALL < len(rows):
            self._flush()
        return layout if are_plain else _uncut(layout, lines, heads)

    def _flush(self) -> None:
        groups, self._waiting, self._waiting_bytes = self._waiting, defaultdict(list), 0
        _cut_identifiers(groups)
        for skeleton in self._admitted({skeleton: len(rows) for skeleton, rows in groups.items()}):
            self._sketches[skeleton] = with_rows(self._sketches.get(skeleton, EMPTY), groups[skeleton])

    def absorb(self, summary: Summary) -> None:
        self._dropped.update(summary.dropped)
        sketches = summary.sketches
        counts = {skeleton: sketch.lines for skeleton, sketch in sketches.items()}
        for skeleton in self._admitted(counts, summary.limit):
            self._sketches[skeleton] = joined(self._sketches.get(skeleton, EMPTY), sketches[skeleton])

    def summary(self) -> Summary:
        self._flush()
        return Summary(dict(self._sketches), dict(self._dropped), self._sampling, self._limit)

    def _admitted(self, counts: dict[bytes, int], limit: Rank | None = None) -> Iterable[bytes]:
        """Makes room. The limit only falls, so a refusal is for good, and kept sketches are whole."""
        new = counts.keys() - self._sketches.keys()
        limit = min(filter(None, (limit, self._limit)), default=None)
        if limit is None and self._size + sum(map(_size, new)) <= self._sampling.capacity:
            self._size += sum(map(_size, new))
            return counts
        ranks = list(map(self._sampling.rank, [*self._sketches, *new]))
        rivals = sorted(rank for rank in ranks if limit is None or rank < limit)
        room = bisect_right(list(accumulate(_size(rank[2]) for rank in rivals)), self._sampling.capacity)
        self._limit = limit = rivals[room] if room < len(rivals) else limit
        for _, code, skeleton in (rank for rank in ranks if limit and rank >= limit):
            lines = counts.pop(skeleton, 0) + self._sketches.pop(skeleton, EMPTY).lines
            self._dropped[code % _BUCKETS] += lines
        return counts


def _size(skeleton: bytes) -> int:
    return 1 + len(skeleton) // _BYTES_PER_PLACE


def _heads(lines: Sequence[str]) -> list[str]:
    return [line if len(line) <= HEAD_CHARACTERS and "\n" not in line else _head(line) for line in lines]


def _head(line: str) -> str:
    """The line up to a limit, or the first line of an entry, with a value in the place of the rest."""
    end = line.find("\n", 0, min(len(line) - 1, HEAD_CHARACTERS))
    if end < 0 and len(line) > HEAD_CHARACTERS:
        end = max(line.rfind(" ", 0, HEAD_CHARACTERS), HEAD_CHARACTERS // 2)
    return line if end < 0 else line[: end + 1] + masking.HOLE


def _uncut(layout: masking.Layout, lines: Sequence[str], heads: Sequence[str]) -> masking.Layout:
    """The layout of the lines, from that of their heads."""
    whole = dict(layout)
    cut_keys = set(masking.skeletons(list(compress(heads, map(is_not, heads, lines)))))
    positions = [at for key in cut_keys for at in whole.pop(key)]
    for key, found in masking.layout([lines[at] for at in positions]).items():
        whole[key] = [*whole.get(key, ()), *(positions[at] for at in found)]
    return whole


def _cut_identifiers(groups: defaultdict[bytes, list[bytes]]) -> None:
    identifiers = [
        masking.restored(skeleton, row)
        for skeleton in list(filter(masking.is_identifier, groups))
        for row in groups.pop(skeleton)
    ]
    for skeleton, row in map(masking.cut_identifier, identifiers):
        groups[skeleton].append(row)
