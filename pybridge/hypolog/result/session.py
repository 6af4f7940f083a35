"""What a model inference session yields."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from hypolog.result.display import displayed
from hypolog.result.question import Question


class Change(NamedTuple):
    kind: Literal["added", "removed"]
    clause: str
    reason: str


@dataclass(frozen=True)
class Turn:
    """What came of one thing that was said to a session."""

    changes: tuple[Change, ...] = ()
    #: All that a person would be shown, the changes included.
    lines: tuple[str, ...] = ()
    #: The question that is open now.
    question: Question | None = None
    quit: bool = False

    def __str__(self) -> str:
        return "\n".join([*self.lines, *([str(self.question)] if self.question else [])])


class Refinement(NamedTuple):
    clause: str
    #: How many of the true facts it may cover, for all that is known.
    support: int
    #: A false fact that it gives from true ones.
    refuted_by: str | None


class Rival(NamedTuple):
    """A theory that fits as well, with the clause `new` in place of `old`."""

    old: str
    new: str
    #: An atom whose truth is not known, and on which the two differ.
    example: str
    proved_now: bool


@displayed
@dataclass(frozen=True)
class Theory:
    clauses: tuple[str, ...]
    #: What plain Prolog needs before the clauses.
    directives: tuple[str, ...]
    #: How many atoms are known to be true or false.
    facts: int
    #: The first few ways in which the theory disagrees with them.
    faults: tuple[str, ...]
    #: Goals for which no clause was found, and doubts about the oracle.
    remarks: tuple[str, ...]
    #: Whether an atom is true, and which instances of one are.
    questions: int
    stated: int
    #: The tests of an oracle program on which the theory was wrong, and all its tests in this run.
    counter_examples: int
    tests: int
    #: False if a question was open or the work was stopped.
    settled: bool
    #: The clauses that the search reached, and those among them that it had reached already.
    visits: int | None = None
    repeats: int | None = None

    @property
    def fits(self) -> bool:
        return not self.faults

    @property
    def program(self) -> str:
        return "".join(f"{line}\n" for line in (*self.directives, *self.clauses))

    def __str__(self) -> str:
        return self.program
