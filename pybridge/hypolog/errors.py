"""Everything that hypolog raises on purpose, with the exit status that the command line gives it."""

from collections.abc import Iterable
from typing import NamedTuple

_SHOWN_WIDTH = 160


class Place(NamedTuple):
    """A position in the user's input. Lines and columns count from 1; 0 means unknown."""

    file: str
    line: int = 0
    column: int = 0
    text: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{max(self.column, 1)}" if self.line else self.file

    def excerpt(self) -> list[str]:
        """The line, cut to the part around the column, and a caret under it."""
        if not self.text.strip():
            return []
        offset = max(self.column, 1) - 1
        start = max(0, offset - _SHOWN_WIDTH // 2) if len(self.text) > _SHOWN_WIDTH else 0
        shown = "".join(c if c.isprintable() else " " for c in self.text[start : start + _SHOWN_WIDTH])
        return [f"    {shown.rstrip()}", f"    {' ' * (offset - start)}^"]


class HypologError(Exception):
    """The base of all errors that are meant for the user."""

    exit_status = 2


class InputError(HypologError):
    """Bad input: its cause, where it is and the likely fix."""

    def __init__(self, cause: str, place: Place | None = None, fix: str = "") -> None:
        super().__init__(cause, place, fix)
        self.cause, self.place, self.fix = cause, place, fix

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.cause}", *self.place.excerpt()] if self.place else [self.cause]
        return "\n".join([*lines, self.fix] if self.fix else lines)


class PrologUnavailable(HypologError):
    """SWI-Prolog is missing or cannot be started."""


class OutputFailed(HypologError):
    """Standard output takes no more."""


class PipeClosed(OutputFailed):
    """Nobody reads standard output any longer. The status is the one that a shell gives for SIGPIPE."""

    exit_status = 141


class OutOfResources(HypologError):
    """The work was ended before it had an answer."""

    exit_status = 3
    #: The cause in one word, as `--json` gives it.
    ending = "failure"


class OutOfTime(OutOfResources):
    """The deadline passed."""

    ending = "time"


class OutOfMemory(OutOfResources):
    """The memory limit was reached."""

    ending = "memory"


class WorkerFailed(OutOfResources):
    """The Prolog process died or met an error that it could not handle."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the known name nearest to `name`, or nothing if none is near."""
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(name.lower(), by_lower_case, n=1)
    return f"Did you mean {by_lower_case[nearest[0]]}?" if nearest else ""
