"""One time limit for all phases of a job."""

import math
import time

from hypolog.errors import OutOfTime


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
