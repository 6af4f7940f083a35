"""What mining a log finds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hypolog.result.display import displayed
from hypolog.result.patterns import Values
from hypolog.task.log_templates import LEFTOVER, Template


class Finding(NamedTuple):
    """A template with what the log holds of it."""

    template: Template
    lines: int
    example: str | None
    kinds: tuple[str, ...]
    """For each of the pattern's variables, what all its values are. Empty if that was not examined."""
    is_new: bool
    """Whether it was learned in this run, not given."""


@displayed
@dataclass(frozen=True)
class MinedLog:
    findings: tuple[Finding, ...]
    """The most frequent first. Given templates that matched nothing come last."""
    finished: bool = True
    """False if the deadline or an interrupt came first; the templates then come from part of the log."""
    interrupted: bool = False
    unsplit: tuple[str, ...] = ()
    """Counter-examples whose template is pinned, or has no variable that tells them from its other lines."""

    @property
    def templates(self) -> tuple[Template, ...]:
        return tuple(finding.template for finding in self.findings if finding.template != LEFTOVER)

    @property
    def lines(self) -> int:
        return sum(finding.lines for finding in self.findings)

    @property
    def leftover(self) -> int:
        """The number of lines that no template matches."""
        return sum(finding.lines for finding in self.findings if finding.template == LEFTOVER)


class ParsedLine(NamedTuple):
    line: int
    template: Template
    values: Values
    """One for each of `template.fields`."""

    @property
    def bindings(self) -> dict[str, str]:
        return dict(zip(self.template.fields, self.values, strict=True))

    @property
    def text(self) -> str:
        return self.template.pattern.fill(self.bindings)


class Matches(NamedTuple):
    """The entries of a block that one template takes."""

    template: Template
    positions: Sequence[int]
    values: Sequence[Values]
    """For each entry, a value for each of `template.fields`."""
    is_new: bool = False


class ParsedBlock(NamedTuple):
    """Entries that follow each other, sorted by template so that they can be presented in bulk."""

    entries: Sequence[str]
    numbers: Sequence[int]
    matches: Sequence[Matches]

    def lines(self) -> Iterator[ParsedLine]:
        parsed = (
            ParsedLine(self.numbers[position], template, values)
            for template, positions, rows, _ in self.matches
            for position, values in zip(positions, rows, strict=True)
        )
        return iter(sorted(parsed, key=lambda line: line.line))
