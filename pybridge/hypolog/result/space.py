"""What is known of a version space."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from math import log10
from operator import add
from typing import Literal, NamedTuple, TypeAlias

from hypolog.result.display import displayed

Cut: TypeAlias = Literal["limit", "timeout", "memory", "interrupt"]

#: Numbers with more digits are written as powers.
_DIGITS_SHOWN = 60


class Answer(StrEnum):
    """What the members say of a case, read as one disjunction."""

    YES = "yes"
    NO = "no"
    UNDETERMINED = "undetermined"


class Effort(NamedTuple):
    """The work of finding boundaries, in hypotheses."""

    generated: int = 0
    tested: int = 0
    #: Generated again, in the search for the same boundary.
    repeated: int = 0
    #: Pairs compared for generality.
    compared: int = 0


@dataclass(frozen=True)
class Count:
    """`factor * 2 ** doublings` members. A boolean space can have too many for one integer."""

    factor: int
    exact: bool = True
    doublings: int = 0

    def __int__(self) -> int:
        return self.factor << self.doublings

    def share(self, part: int, whole: int, exact: bool) -> "Count":
        """`part` in `whole` of these members; `exact` says whether that ratio is."""
        spent = min(self.doublings, 1)
        return Count((self.factor << spent) * part // whole, self.exact and exact, self.doublings - spent)

    @property
    def is_huge(self) -> bool:
        return self.doublings > 3 * _DIGITS_SHOWN

    def __str__(self) -> str:
        if self.is_huge:
            return f"2^{self.doublings:,}" if self.factor == 1 else f"{self.factor:,} * 2^{self.doublings:,}"
        number = int(self)
        if self.exact:
            return f"{number:,}"
        power = int(log10(max(number, 1)))
        if power < 6:
            return f"about {round(number, min(0, 1 - power)):,}"
        return f"about {number / 10**power:.1f}e{power}"


@dataclass(frozen=True)
class Boundary:
    """S or G, as definitions in .hyp syntax."""

    definitions: tuple[str, ...]
    effort: Effort
    #: What cut the list short, if anything did.
    cut_by: Cut | None = None

    @property
    def complete(self) -> bool:
        return self.cut_by is None

    def __iter__(self) -> Iterator[str]:
        return iter(self.definitions)

    def __len__(self) -> int:
        return len(self.definitions)


@dataclass(frozen=True)
class Question:
    """A case to ask about, and how many members each answer would leave."""

    case: str
    #: Facts that describe an imagined case. They become evidence with the answer.
    given: tuple[str, ...]
    if_yes: Count
    if_no: Count


class Stated(NamedTuple):
    """A piece of evidence in .hyp syntax, and where it was stated."""

    text: str
    place: str


@dataclass(frozen=True)
class Conflict:
    """Examples that no hypothesis fits, though one fits if any of them is left out."""

    examples: tuple[Stated, ...]
    #: Facts of open relations that the conflict cannot do without.
    facts: tuple[Stated, ...] = ()
    #: Whether leaving out was tried to the end. The time limit can cut it short.
    minimal: bool = True


class Standing(StrEnum):
    SPECIFIC = "S"
    GENERAL = "G"
    BOTH = "S and G"
    BETWEEN = "member"
    REFUTED = "refuted"


class Node(NamedTuple):
    label: str
    definition: str
    standing: Standing


@displayed
@dataclass(frozen=True)
class Lattice:
    """A part of the order by generality that is small enough to draw."""

    nodes: tuple[Node, ...]
    #: (lower, upper), as positions in `nodes`: upper is immediately more general.
    edges: tuple[tuple[int, int], ...]
    #: Whether it has every refuted hypothesis. It always has every member.
    whole: bool


@displayed
@dataclass(frozen=True)
class SpaceReport:
    """What is None was not asked for, or was not found in time."""

    language: str
    method: str
    positives: int
    negatives: int
    specific: Boundary
    general: Boundary
    count: Count | None = None
    converged: bool | None = None
    #: Given just if the space is empty.
    conflict: Conflict | None = None
    pick: str | None = None
    answers: tuple[tuple[str, Answer | None], ...] = ()
    question: Question | None = None
    #: Why parts that were asked for are missing.
    remarks: tuple[str, ...] = ()
    interrupted: bool = False

    @property
    def complete(self) -> bool:
        return self.specific.complete and self.general.complete

    @property
    def effort(self) -> Effort:
        return Effort(*map(add, self.specific.effort, self.general.effort))
