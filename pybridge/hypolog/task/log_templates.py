"""A template of log lines: a pattern with a number that stays the same from run to run."""

from dataclasses import dataclass, field
from functools import cached_property

from hypolog.text.pattern import Pattern, Variable


@dataclass(frozen=True)
class Template:
    id: int
    pattern: Pattern
    optional: frozenset[str] = frozenset()
    """The variables that may be empty."""
    pinned: bool = False
    """Whether mining must leave it as it is."""
    example: str | None = field(default=None, compare=False)
    wordless: frozenset[str] = frozenset()
    """The variables that take numbers, codes and paths, but no plain word."""

    def __str__(self) -> str:
        return str(self.pattern)

    @cached_property
    def fields(self) -> tuple[str, ...]:
        """The name at each occurrence of a variable, from left to right."""
        return tuple(part.name for part in self.pattern.parts if isinstance(part, Variable))


LEFTOVER = Template(0, Pattern((Variable("line"),)), frozenset({"line"}))
"""Takes the lines that no other template matches."""
