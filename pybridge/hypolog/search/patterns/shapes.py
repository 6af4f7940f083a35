"""Patterns and strings in the form that the searches use, where `str` methods do the work.

A *word* has one character for each letter, so tokens need no code of their own. A *shape* is a word in which
the characters from ANY upwards are variables: each ANY is a variable that occurs once, and each higher
character, a *mark*, is one variable wherever it stands.
"""

import re
import sys
from collections.abc import Iterable

from hypolog.errors import InputError
from hypolog.text.pattern import Part, Pattern, letters_of, numbered

ANY = "\U000f0000"
MAX_LETTERS = ord(ANY)
MAX_REPEATED_VARIABLES = sys.maxunicode - ord(ANY)

VARIABLE_RUNS = re.compile(f"([{ANY}-{chr(sys.maxunicode)}]+)")


def mark(index: int) -> str:
    if index >= MAX_REPEATED_VARIABLES:
        raise InputError(f"a pattern may have at most {MAX_REPEATED_VARIABLES:,} repeated variables")
    return chr(ord(ANY) + 1 + index)


def has_marks(shape: str) -> bool:
    return max(shape, default=ANY) > ANY


def first_occurrences(shape: str) -> list[int]:
    """The position at which each variable first stands."""
    return [
        i for i, symbol in enumerate(shape) if symbol == ANY or (symbol > ANY and shape.index(symbol) == i)
    ]


def marked(shape: str, groups: Iterable[Iterable[int]]) -> str:
    """A shape without marks, with a mark put at each group of positions."""
    symbols = list(shape)
    for index, positions in enumerate(groups):
        for position in positions:
            symbols[position] = mark(index)
    return "".join(symbols)


def repeating(shape: str, first: int, later: int) -> str:
    """`shape` with the variable at `first` put at `later` too, which may be one past its end."""
    symbol = mark(ord(max(shape)) - ord(ANY)) if shape[first] == ANY else shape[first]
    return shape[:first] + symbol + shape[first + 1 : later] + symbol + shape[later + 1 :]


class Codebook(dict[str, str]):
    """Gives each letter a character below ANY when it is first met."""

    def __init__(self, tokens: bool, known: Iterable[tuple[str, str]] = ()) -> None:
        super().__init__(known)
        self.tokens = tokens

    def __missing__(self, letter: str) -> str:
        if len(self) >= MAX_LETTERS:
            raise InputError(f"the strings may hold at most {MAX_LETTERS:,} different letters or tokens")
        code = self[letter] = chr(len(self))
        return code

    def word(self, text: str | list[str]) -> str:
        """A list is a text that is cut into letters already."""
        return "".join(
            map(self.__getitem__, letters_of(text, self.tokens) if isinstance(text, str) else text)
        )

    def shape(self, pattern: Pattern) -> str:
        repeated = (name for name, count in pattern.occurrences.items() if count > 1)
        marks = {name: mark(index) for index, name in enumerate(repeated)}
        return "".join(self.word(p) if isinstance(p, str) else marks.get(p.name, ANY) for p in pattern.parts)

    def pattern(self, shape: str, erasing: bool = False) -> Pattern:
        """The canonical pattern that `shape` stands for."""
        letters = list(self)
        numbers: dict[str | int, int] = {}
        parts: list[Part] = []
        for position, symbol in enumerate(shape):
            if symbol < ANY:
                parts.append(letters[ord(symbol)])
            else:
                parts.append(
                    numbered(numbers.setdefault(position if symbol == ANY else symbol, len(numbers)))
                )
        return Pattern(tuple(parts), erasing, self.tokens)
