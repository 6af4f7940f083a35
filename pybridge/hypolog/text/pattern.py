"""Patterns: strings of constants and variables (Angluin, 1980).

A letter is a character or, in a pattern over tokens, a run of characters between white space.
Either way, the strings of a language are plain `str`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Variable:
    name: str


Part: TypeAlias = str | Variable


def letters_of(text: str, tokens: bool) -> Sequence[str]:
    return text.split() if tokens else text


def spell(letters: Iterable[str], tokens: bool) -> str:
    """The inverse of `letters_of`."""
    return (" " if tokens else "").join(letters)


def numbered(index: int) -> Variable:
    """The variable that comes `index`-th, from 0, in a canonical pattern."""
    return Variable(f"x{index + 1}")


@dataclass(frozen=True)
class Pattern:
    """The language of all strings that come from `parts` by putting a string for each variable.

    With `erasing`, that string may be empty. Constants are normalised: over characters no two are
    adjacent, and over tokens each is one token.
    """

    parts: tuple[Part, ...]
    erasing: bool = False
    tokens: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "parts", tuple(_normalised(self.parts, self.tokens)))

    def __str__(self) -> str:
        return spell(map(_part_text, self.parts), self.tokens)

    def __repr__(self) -> str:
        flags = "".join(f", {flag}=True" for flag in ("erasing", "tokens") if getattr(self, flag))
        return f"Pattern({str(self)!r}{flags})"

    @cached_property
    def occurrences(self) -> Mapping[str, int]:
        """How often each variable occurs, by name, in the order of first occurrence."""
        return Counter(part.name for part in self.parts if isinstance(part, Variable))

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(self.occurrences)

    @property
    def is_regular(self) -> bool:
        """Whether no variable is repeated."""
        return all(count == 1 for count in self.occurrences.values())

    @cached_property
    def symbols(self) -> tuple[Part, ...]:
        """The parts, with constants cut into letters."""
        pieces = (letters_of(part, self.tokens) if isinstance(part, str) else [part] for part in self.parts)
        return tuple(symbol for piece in pieces for symbol in piece)

    @property
    def constants(self) -> frozenset[str]:
        return frozenset(symbol for symbol in self.symbols if isinstance(symbol, str))

    @cached_property
    def shortest(self) -> int:
        """The number of letters in the shortest strings of the language."""
        return len(self.symbols) - (sum(self.occurrences.values()) if self.erasing else 0)

    def substitute(self, values: Mapping[str, Part]) -> "Pattern":
        """The pattern with text or another variable in the place of each variable named in `values`."""
        parts = (part if isinstance(part, str) else values.get(part.name, part) for part in self.parts)
        return replace(self, parts=tuple(parts))

    def fill(self, bindings: Mapping[str, str]) -> str:
        """The string that a value for every variable gives."""
        pieces = [part if isinstance(part, str) else bindings[part.name] for part in self.parts]
        return spell(filter(None, pieces), self.tokens)

    def canonical(self) -> "Pattern":
        """The same pattern with its variables named x1, x2, ... in the order of first occurrence."""
        return self.substitute({name: numbered(index) for index, name in enumerate(self.variables)})

    def regex(self) -> str:
        """An expression for `re.fullmatch` with the same language, and a group for each variable.

        Over tokens it expects one space between tokens and none at the ends.
        """
        groups = dict(zip(self.variables, _group_names(self.variables), strict=True))
        pieces, bound = [], set()
        for part in self.parts:
            if isinstance(part, str):
                pieces.append(re.escape(part))
            elif part.name in bound:
                pieces.append(f"(?P={groups[part.name]})")
            else:
                bound.add(part.name)
                pieces.append(f"(?P<{groups[part.name]}>.{'*' if self.erasing else '+'}?)")
        return "(?s)" + self._separator_regex().join(pieces)

    def _separator_regex(self) -> str:
        if not self.tokens:
            return ""
        # Beside an erased variable, the space is missing or has been passed already.
        return r"(?: |(?<= )|\A|\Z)" if self.erasing else " "


def _normalised(parts: Iterable[Part], tokens: bool) -> Iterable[Part]:
    for constant, run in groupby(parts, lambda part: isinstance(part, str)):
        if not constant:
            yield from run
        elif text := spell(map(str, run), tokens):
            yield from text.split() if tokens else [text]


def _part_text(part: Part) -> str:
    return part.replace("{", "{{").replace("}", "}}") if isinstance(part, str) else f"{{{part.name}}}"


def _group_names(names: Sequence[str]) -> Sequence[str]:
    if all(name.isidentifier() for name in names):
        return names
    return [numbered(index).name for index in range(len(names))]
