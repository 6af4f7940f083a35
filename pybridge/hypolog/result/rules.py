"""What `learn` found."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hypolog.result.display import displayed

#: Why the search ended. "effort" is the fixed amount of search that a run without `optimal` spends.
Ending = Literal["finished", "effort", "time", "memory", "failure", "interrupted"]

#: What is least: the size of a program that fits, size + fp + fn, or the description of the positives.
Aim = Literal["fit", "errors", "positives"]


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
    #: See Bias.extras.
    extras: tuple[str, ...] = ()


class Shorter(NamedTuple):
    """A program that was met, which has errors but is far smaller."""

    size: int
    errors: int


class Alternative(NamedTuple):
    """A rule that can take the place of the clause at `place`, with no more size or errors."""

    place: int
    text: str
    #: An unlabelled instance that the one program covers and the other does not, or "" if none was found.
    instance: str
    #: Whether it is the program with this rule that covers it.
    covers_it: bool


@displayed
@dataclass(frozen=True)
class Learned:
    """A program, with its counts by ordinary proof on every example."""

    clauses: tuple[LearnedClause, ...]
    tp: int
    fn: int
    tn: int
    fp: int
    #: Proved: no program within the bounds is better by the `aim`.
    optimal: bool
    ending: Ending
    bounds: Bounds
    #: The whole space within the bounds was searched, and nothing was cut off.
    exhaustive: bool
    aim: Aim = "fit"
    #: With positives only: about how many instances it covers, and how many there are.
    generality: tuple[int, int] | None = None
    shorter: Shorter | None = None
    alternatives: tuple[Alternative, ...] | None = None
    #: Directives that the clauses need in order to run beside the background.
    declarations: tuple[str, ...] = ()
    #: The positives that it misses, and the negatives that it covers or loops on.
    missed: tuple[str, ...] = ()
    wrongly_covered: tuple[str, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    remarks: tuple[str, ...] = ()
    #: See Task.fallback.
    fallback: str | None = None
    #: For tables: the comment by which `predict` reads new ones.
    tables: str = field(default="", repr=False)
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
    trying: Literal["rules", "parts", "recursive programs"]
    up_to_size: int
