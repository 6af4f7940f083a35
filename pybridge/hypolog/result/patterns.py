"""What matching, comparing and learning patterns find."""

from dataclasses import dataclass
from enum import Enum
from typing import Final, NamedTuple, TypeAlias

from hypolog.result.display import displayed
from hypolog.text.pattern import Pattern


class Undecided(Enum):
    UNDECIDED = "undecided"


UNDECIDED: Final = Undecided.UNDECIDED

Values: TypeAlias = tuple[str, ...]
"""The value of each variable of a pattern, in the order of first occurrence."""
Outcome: TypeAlias = Values | Undecided | None


class Tally(NamedTuple):
    """The lines of a file, by their outcome."""

    matched: int = 0
    failed: int = 0
    undecided: tuple[int, ...] = ()
    """Line numbers."""
    unread: bool = False
    """The deadline came before the end of the file."""
    padded: int = 0
    """The number of an early line that fails only for the white space at its ends."""

    @property
    def complete(self) -> bool:
        return not self.undecided and not self.unread


class Inclusion(NamedTuple):
    """Whether one language lies within another; None is unknown."""

    holds: bool | None
    reason: str
    witness: str | None = None
    """A string of the first language that is not in the second."""


@displayed
class Comparison(NamedTuple):
    first: Pattern
    second: Pattern
    first_in_second: Inclusion
    second_in_first: Inclusion
    equivalent: bool | None


class Check(NamedTuple):
    """A pattern held against all examples."""

    missed: tuple[str, ...] = ()
    covered_negatives: tuple[str, ...] = ()
    undecided: tuple[str, ...] = ()

    @property
    def consistent(self) -> bool | None:
        return False if self.missed or self.covered_negatives else None if self.undecided else True


@displayed
@dataclass(frozen=True)
class LearnedPattern:
    method: str
    pattern: Pattern | None
    positives: int
    negatives: int
    check: Check | None = None
    """None if the pattern was not held against the examples."""
    ignored: int = 0
    """Examples that had no influence on the pattern."""
    finished: bool = True
    """False if the deadline or an interrupt came first; `pattern` is then the best so far."""
    interrupted: bool = False
    obstacle: str = ""
    """Why there is no pattern."""

    @property
    def consistent(self) -> bool | None:
        return None if self.check is None else self.check.consistent


@dataclass(frozen=True)
class PatchedPattern:
    """The language of a pattern, with finitely many strings put in and taken out."""

    pattern: Pattern | None
    added: frozenset[str]
    removed: frozenset[str]

    def __str__(self) -> str:
        return f"{self.pattern or '(nothing)'} with {len(self.added)} added, {len(self.removed)} removed"
