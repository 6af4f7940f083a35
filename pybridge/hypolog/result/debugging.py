"""What the debugger found in a Prolog program."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from hypolog.result.display import displayed
from hypolog.text.source import Source

FaultKind: TypeAlias = Literal["wrong", "missing", "loop"]
#: How far a goal without a fault was checked: all its answers, only the first, or not to the end.
Extent: TypeAlias = Literal["all", "more", "unknown", "cut_off"]


class WrittenClause(NamedTuple):
    """A clause as it stands in its file."""

    file: str
    line: int
    text: str

    def span(self, source: Source) -> tuple[int, int]:
        line_start = len(source.text) - len(source.text.split("\n", self.line - 1)[-1])
        start = source.text.index(self.text[:-1], line_start)
        return start, source.text.index(".", start + len(self.text) - 1) + 1


@dataclass(frozen=True)
class Repair:
    """One clause is taken out, put in, or both."""

    removed: WrittenClause | None
    added: str
    #: Where `added` goes. With neither, it goes at the end of the file.
    before: WrittenClause | None
    after: WrittenClause | None
    #: How many goals the changed program was tried on, and those on which it is still wrong.
    goals_tried: int
    failing: tuple[str, ...]

    def applied_to(self, source: Source) -> str | None:
        """The text with the repair made, or None if the repair is to a clause that is not in it."""
        places = [place for place in (self.removed, self.before, self.after) if place]
        if any(place.file != source.name for place in places):
            return None
        text = source.text
        for start, end, new in sorted(self._edits(source), reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def _edits(self, source: Source) -> list[tuple[int, int, str]]:
        if self.removed and self.removed == self.before:
            return [(*self.removed.span(source), self.added)]
        if self.before:
            at, new = self.before.span(source)[0], f"{self.added}\n"
        else:
            at, new = self.after.span(source)[1] if self.after else len(source.text), f"\n{self.added}"
        return [(at, at, new), *([(*self.removed.span(source), "")] if self.removed else [])]


@displayed
@dataclass(frozen=True)
class Diagnosis:
    """`kind` is None if no fault was found, and then `extent` says how far the goal was checked."""

    kind: FaultKind | None
    #: The faulty predicate, as name/arity.
    predicate: str | None
    #: The false answer, the true one that no clause covers, or the call that loops or throws.
    goal: str | None
    clause: WrittenClause | None
    questions: int
    #: The finding and the repair in words.
    explanation: str
    program: Source = field(repr=False)
    extent: Extent | None = None
    repair: Repair | None = None
    remarks: tuple[str, ...] = ()
    #: Ctrl-C ended the search for a repair.
    interrupted: bool = False

    @property
    def line(self) -> int | None:
        return self.clause.line if self.clause else None

    @property
    def repaired_program(self) -> str | None:
        return self.repair.applied_to(self.program) if self.repair else None

    def __str__(self) -> str:
        return self.explanation
