"""A rewrite that was learned from examples, and what it does to lines."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from hypolog.result.display import displayed
from hypolog.text.pattern import Pattern


def _padded(width: int, text: str) -> str:
    return text.rjust(width, "0")


def _unpadded(text: str) -> str:
    return text.lstrip("0") or text[-1:]


STYLES: Mapping[str, Callable[[str], str]] = {
    "": str,
    "upper": str.upper,
    "lower": str.lower,
    "title": str.title,
    "unpadded": _unpadded,
    **{f"0>{width}": partial(_padded, width) for width in range(2, 9)},
}


class Copy(NamedTuple):
    """The value of a variable, or a slice of it, in one of the STYLES."""

    name: str
    start: int | None = None
    stop: int | None = None
    style: str = ""

    @property
    def is_slice(self) -> bool:
        return (self.start, self.stop) != (None, None)

    def of(self, value: str) -> str:
        return STYLES[self.style](value[self.start : self.stop])

    def __str__(self) -> str:
        cut = f"[{self.start or ''}:{self.stop or ''}]" * self.is_slice
        return f"{{{self.name}{cut}{':' * bool(self.style)}{self.style}}}"


@dataclass(frozen=True)
class Rewrite:
    pattern: Pattern
    replacement: tuple[str | Copy, ...]
    from_right: bool = False
    """Of several matches, whether it takes the one with the shortest last value, not the shortest first."""
    lengths: tuple[tuple[str, int], ...] = ()
    """Variables that are cut at fixed places, with the length that their values must have."""
    numbers: tuple[str, ...] = ()
    """Variables whose values must be digits."""

    @property
    def conditions(self) -> list[str]:
        lengths = [f"{name} has {length} characters" for name, length in self.lengths]
        return [*lengths, *(f"{name} is a number" for name in self.numbers)]

    @property
    def replacement_text(self) -> str:
        return "".join(str(Pattern((part,)) if isinstance(part, str) else part) for part in self.replacement)

    def __str__(self) -> str:
        notes = [f"if {' and '.join(self.conditions)}"] * bool(self.conditions)
        notes += ["matched from the right"] * self.from_right
        return f"{self.pattern} -> {self.replacement_text}" + f"  ({'; '.join(notes)})" * bool(notes)


@displayed
@dataclass(frozen=True)
class LearnedEdit:
    rewrite: Rewrite | None
    rivals: tuple[Rewrite, ...] = ()
    """Other rewrites, about as simple, that fit the examples too."""
    obstacle: str = ""
    """Why there is no rewrite."""


class Doubt(NamedTuple):
    """A line whose right result, as one more example, would rule out the rewrite or a rival."""

    line: int
    text: str
    chosen: str
    rival: Rewrite
    alternative: str


@displayed
@dataclass(frozen=True)
class EditedText:
    learned: LearnedEdit
    lines: tuple[str, ...]
    unmatched: int
    """How many lines were passed through."""
    doubt: Doubt | None
