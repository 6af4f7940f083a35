"""One time limit for all phases of a job."""

import math
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeAlias, TypeVar

from hypolog.errors import InputError, OutOfTime

_Item = TypeVar("_Item")


class Deadline:
    """A moment `seconds` from now; None never comes."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = math.inf if seconds is None else seconds
        self._start = time.monotonic()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def remaining(self) -> float:
        return max(0.0, self.seconds - self.elapsed)

    @property
    def passed(self) -> bool:
        return self.elapsed >= self.seconds

    def check(self) -> None:
        if self.passed:
            raise OutOfTime(f"out of time after {self.seconds:g} s")

    def batches(self, items: Iterable[_Item], size: int = 1 << 14) -> Iterator[list[_Item]]:
        """`items` in runs, with a look at the clock before each but the first."""
        rest = iter(items)
        batch = list(islice(rest, size))
        while batch:
            yield batch
            if batch := list(islice(rest, size)):
                self.check()


#: Seconds, or a deadline that several calls share.
Timeout: TypeAlias = float | Deadline | None


def started(timeout: Timeout) -> Deadline:
    if isinstance(timeout, Deadline):
        return timeout
    if timeout is not None and not timeout >= 0:
        raise InputError(f"the timeout is {timeout}", fix="Give a number of seconds, or None for no limit.")
    return Deadline(timeout)
