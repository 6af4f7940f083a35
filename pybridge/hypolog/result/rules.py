"""What `learn` found."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

#: Why the search ended. "effort" is the fixed amount of search that a run without `optimal` spends.
Ending = Literal["finished", "effort", "time", "memory", "failure", "interrupted"]


class LearnedClause(NamedTuple):
    text: str
    size: int
    #: How many positive examples it proves, or None for a clause of an invented relation.
    covers: int | None


class Obstacle(NamedTuple):
    """A proved reason why no program fits.

    contradiction: `example` has both labels.
    twins: every non-recursive rule within the bounds that covers `example` covers the negative `other`.
    isolated: no rule within the bounds covers the positive `example` at all.
    given: the background proves the negative `example` by itself.
    """

    kind: Literal["contradiction", "twins", "isolated", "given"]
    example: str
    other: str = ""


class Bounds(NamedTuple):
    max_variables: int
    max_body: int
    max_clauses: int | None
    #: Programs with recursion or an invented relation are within the bounds.
    linked: bool
    #: The bias has integrity constraints too.
    constrained: bool
    targets: int


@dataclass(frozen=True)
class Learned:
    """A program, with its counts by ordinary proof on every example."""

    clauses: tuple[LearnedClause, ...]
    tp: int
    fn: int
    tn: int
    fp: int
    #: Proved: it fits, and no smaller program within the bounds does.
    optimal: bool
    ending: Ending
    bounds: Bounds
    #: The whole space within the bounds was searched, and nothing was cut off.
    exhaustive: bool
    #: Directives that the clauses need in order to run beside the background.
    declarations: tuple[str, ...] = ()
    #: The first of the positives that it misses, and of the negatives that it covers or loops on.
    missed: tuple[str, ...] = ()
    wrongly_covered: tuple[str, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    remarks: tuple[str, ...] = ()
    #: See Task.fallback.
    fallback: str | None = None
    background: str = field(default="", repr=False)

    @property
    def size(self) -> int:
        return sum(clause.size for clause in self.clauses)

    @property
    def fits(self) -> bool:
        return self.fn == self.fp == 0

    @property
    def program(self) -> str:
        """The clauses as Prolog text, without comments."""
        return "".join(
            f"{line}\n" for line in (*self.declarations, *(clause.text for clause in self.clauses))
        )


class Progress(NamedTuple):
    """The best program so far, and what is being tried."""

    errors: int
    size: int
    trying: Literal["rules", "recursive programs"]
    up_to_size: int
