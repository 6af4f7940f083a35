"""Finds the statements of a Prolog file without parsing them, passing over most at the speed of a regex."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hypolog.errors import InputError, Place
from hypolog.text.source import Source

SYMBOL = r"[-+*/\\^<>=~:.?@#&$]"
LAYOUT = r"(?:\s++|%[^\n]*+|/\*.*?\*/)*+"
_ESCAPE = r"\\(?:x[0-9a-fA-F]++\\|[0-7]++\\|.)"
QUOTED = "|".join(rf"{q}(?:[^{q}\\]++|{q}{q}|{_ESCAPE})*+{q}" for q in "'\"`")
CHARACTER = rf"(?:{_ESCAPE}|''|.)"

# After a symbol, a dot is part of it, as in =.. unless the symbol ended a comment or was a character code.
_STOP = rf"(?:(?<!{SYMBOL})|(?<=\*/)|(?<=0'.))\.(?![^\s%])"
_PIECE = (
    rf"[^'\"`%./]++|(?!{_STOP})\.|(?<=\b0)'{CHARACTER}|(?<=\d)'(?=\w)|{QUOTED}"
    rf"|%[^\n]*+|(?<!{SYMBOL})/\*.*?\*/|(?<={SYMBOL})/|/(?!\*)"
)
_BODY = rf"(?:{_PIECE})*+"


class Statement(NamedTuple):
    """A clause or directive, from its first character to its full stop, which stands at `end`."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def place(self) -> Place:
        return self.source.place_at(self.start)


def statements(
    source: Source, wanted: str = "", start: int = 0, end: int | None = None
) -> Iterator[Statement]:
    """Those between the offsets whose beginning matches the regular expression `wanted`."""
    text, match_at = source.text, _next_statement(wanted).match
    end = len(text) if end is None else end
    start = start or script_line_width(source)
    while (match := match_at(text, start, end)) and match.start(1) < end:
        if not match[2]:
            raise _unfinished(source, *match.span(1))
        yield Statement(source, *match.span(1))
        start = match.end()


def script_line_width(source: Source) -> int:
    """Prolog skips a first line that starts with #."""
    return len(source.text.partition("\n")[0]) if source.text.startswith("#") else 0


def without_comments_and_quotes(text: str) -> str:
    """What is left keeps its offsets."""
    hidden = rf"\b0'{CHARACTER}|\d'(?=\w)|{QUOTED}|%[^\n]*+|/\*.*?\*/"
    return re.sub(hidden, lambda match: " " * len(match[0]), text, flags=re.S)


@cache
def _next_statement(wanted: str) -> re.Pattern[str]:
    unwanted = rf"(?:{LAYOUT}(?!{wanted}){_BODY}\.)*+" if wanted else ""
    return re.compile(rf"{unwanted}{LAYOUT}({_BODY})(\.?)", re.S)


def _unfinished(source: Source, start: int, stuck: int) -> InputError:
    if source.text.startswith("/*", stuck):
        return InputError("this comment is never closed", source.place_at(stuck), "End it with */.")
    if source.text.startswith(("'", '"', "`"), stuck):
        return InputError("a quote in this clause is never closed", source.place_at(start))
    return InputError("this clause does not end", source.place_at(start), "End it with a full stop.")
