"""Every small part, by growing size."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf

from hypolog.search.rules.engine import Report
from hypolog.search.rules.noise.engine import Quest

_MOST_ROWS = 1_000_000
_ANY_SIZE = 1000


@dataclass
class _Track:
    joined: bool
    max_rows: int
    size: int = 2
    #: The branches of the head that are done at this size, and the limits that they met.
    done: int = 0
    limits: set[str] = field(default_factory=set)
    work: int = 0
    #: A branch that ran out of work starts again, so it waits until it may have far more.
    needs: int = 0
    credit: float = 0
    ended: bool = False


class Survey:
    """One track keeps to bodies that never fall into pieces. It gets further, and has most good parts."""

    def __init__(self, quest: Quest, find: Callable[[Quest], Report]) -> None:
        self._quest, self._find = quest, find
        self._joined = _Track(True, quest.max_rows)
        self._whole: _Track | None = None
        self._last = _Track(False, quest.max_rows, size=_ANY_SIZE)
        #: Every part that could be in a best program has been found.
        self.complete = False

    @property
    def size(self) -> int:
        return self._joined.size

    def is_past(self, size: int) -> bool:
        return self._joined.size > size or self._joined.ended

    def advance(self, work: float, max_size: float = inf) -> None:
        tracks = [
            track for track in (self._joined, self._whole) if track and not track.ended and not self.complete
        ]
        for track in tracks:
            track.credit += work / len(tracks)
            while (
                not track.ended and track.size <= max_size and (track.size == 2 or track.credit > track.needs)
            ):
                self._round(track)

    def press(self, work: float) -> None:
        """Try to finish at once. Where variables are few, one size costs nearly as much as all."""
        if not self.complete and not self._last.ended:
            self._last.credit = work
            self._round(self._last)

    def _round(self, track: _Track) -> None:
        max_work = int(track.credit) if track.size > 2 else 10**15
        settings = {"max_size": track.size, "max_rows": track.max_rows, "joined": track.joined}
        report = self._find(self._quest._replace(max_work=max_work, skip=track.done, **settings))  # type: ignore[arg-type]
        track.credit = max(0, track.credit - report.work)
        track.limits |= report.limits - {"work"}
        if "work" in report.limits:
            track.needs = 3 * report.work if report.done <= track.done else report.work // 2
            track.done = max(track.done, report.done)
        else:
            self._widen(track)

    def _widen(self, track: _Track) -> None:
        limits, track.limits, track.done, track.needs = track.limits, set(), 0, 0
        if "pieces" in limits and self._whole is None:
            self._whole = _Track(False, track.max_rows, size=4)
        if "size" in limits:
            track.size += 1
        elif "rows" in limits and track.max_rows < _MOST_ROWS:
            track.max_rows = _MOST_ROWS
        else:
            track.ended = True
            self.complete = self.complete or not limits
