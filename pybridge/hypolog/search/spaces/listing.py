"""Lists boundaries as far as a limit and the time allow."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

from hypolog.errors import OutOfMemory, OutOfTime
from hypolog.result.space import Boundary, Cut
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.methods import Method, Side, boundary
from hypolog.search.spaces.problem import Problem

MAX_CHARACTERS = 300_000_000

_LONGEST_TURN = 20_000


class Listing:
    def __init__(self, problem: Problem[Any], side: Side, method: Method, limit: int | None) -> None:
        self._meter, self._limit = Meter(problem.deadline), sys.maxsize - 1 if limit is None else limit
        self._members: Iterator[str] = map(problem.definition, boundary(problem, side, method, self._meter))
        self._definitions: list[str] = []
        self._characters = 0
        self.is_over = False
        self.cut_by: Cut | None = None

    def advance(self) -> None:
        """List some more members, or end. A turn grows with the list."""
        listed = self._definitions
        start = len(listed)
        wanted = min(2 * start + 1, start + _LONGEST_TURN, self._limit + 1)
        try:
            listed.extend(islice(self._members, wanted - start))
        except (OutOfTime, OutOfMemory) as error:
            self.end("timeout" if isinstance(error, OutOfTime) else "memory")
        self._characters += sum(map(len, listed[start:]))
        if len(listed) > self._limit:
            self.end("limit")
        elif len(listed) < wanted:
            self.end(None)
        elif self._characters > MAX_CHARACTERS:
            self.end("memory")

    def end(self, cut_by: Cut | None) -> None:
        if not self.is_over:
            self.is_over, self.cut_by = True, cut_by

    def result(self) -> Boundary:
        """Sorted, so that the list is the same whatever the method."""
        definitions = sorted(sorted(self._definitions[: self._limit]), key=len)
        return Boundary(tuple(definitions), self._meter.effort, self.cut_by)


def list_together(listings: list[Listing], interruptible: bool) -> list[Boundary]:
    """They take turns, so that a huge boundary does not use up the time of a small one."""
    try:
        while going := [listing for listing in listings if not listing.is_over]:
            for listing in going:
                listing.advance()
    except KeyboardInterrupt:
        if not interruptible:
            raise
        for listing in listings:
            listing.end("interrupt")
    return [listing.result() for listing in listings]
