"""Lists boundaries as far as a limit and the time allow."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

from hypolog.deadline import Deadline
from hypolog.errors import OutOfMemory, OutOfTime
from hypolog.result.space import Boundary, Cut
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.methods import Method, Side, boundary
from hypolog.search.spaces.problem import Problem

MAX_CHARACTERS = 300_000_000

_LONGEST_TURN = 5000
#: The time that is kept back to sort and write what is listed, with room for a busy machine.
_SECONDS_PER_CHARACTER = 2e-8


class Listing:
    def __init__(self, problem: Problem[Any], side: Side, method: Method, limit: int | None) -> None:
        self._meter, self._limit = Meter(problem.deadline), sys.maxsize - 1 if limit is None else limit
        self._deadline = problem.deadline
        self._members: Iterator[str] = map(problem.definition, boundary(problem, side, method, self._meter))
        self._definitions: list[str] = []
        self.characters = 0
        self.is_over = False
        self.cut_by: Cut | None = None

    def advance(self, characters: int) -> None:
        """List some more members, or end. A turn grows with the list. `characters` wait to be written."""
        self._meter.deadline = Deadline(self._deadline.remaining - characters * _SECONDS_PER_CHARACTER)
        listed = self._definitions
        start = len(listed)
        wanted = min(2 * start + 1, start + _LONGEST_TURN, self._limit + 1)
        try:
            listed.extend(islice(self._members, wanted - start))
        except (OutOfTime, OutOfMemory) as error:
            self.end("timeout" if isinstance(error, OutOfTime) else "memory")
        self.characters += sum(map(len, listed[start:]))
        if len(listed) > self._limit:
            self.end("limit")
        elif len(listed) < wanted:
            self.end(None)
        elif self.characters > MAX_CHARACTERS:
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
                listing.advance(sum(each.characters for each in listings))
    except KeyboardInterrupt:
        if not interruptible:
            raise
        for listing in listings:
            listing.end("interrupt")
    return [listing.result() for listing in listings]
