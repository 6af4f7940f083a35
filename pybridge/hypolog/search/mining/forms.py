"""A skeleton cut into tokens, with the words that may tell its message from others."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, chain

from hypolog.search.mining import lexicon
from hypolog.search.mining.headers import STAMP, header_ends
from hypolog.search.mining.masking import HOLE, decoded, is_identifier
from hypolog.search.mining.sketch import Agreement, Sketch
from hypolog.search.mining.summary import Summary

_BYTE = r"[a-fA-F]{2}\b"
_STRAY = "\ud800-\udfff"
_SCHEME = r"(?:https?|s?ftp|wss?|tcp|udp)(?=:\0)"
_ITEM = re.compile(
    rf"((?:(?:\0|\b(?:{_BYTE}|{_SCHEME})):+(?=\0|{_BYTE}))*(?:\0|[{_STRAY}]+|\w+(?:[.'$-]\w+)*))"
)
_IDENTIFIER_ITEM = re.compile(r"(\0|[^\W_]+)")
_OPAQUE = re.compile(rf".*[\0:{_STRAY}].*|[a-f]{{8,}}|[A-F]{{8,}}|[a-f]{{4,}}(?:-[a-f]{{4,}})+", re.DOTALL)
_HOST_OR_FILE = re.compile(r"[\w-]+(?:\.[\w-]+)*\.[a-z]{1,5}|[a-z-]+(?:\.[a-z-]+){2,}")
_PACKAGED = re.compile(r"(?:com|org|net)\..+|(?:[a-z]+\.){2,}[A-Z][\w$]*")
_TIME = re.compile(rb"\d{6}|\d{8,13}(?:\.\d+)?|\d{1,4}([-/.])\w{1,3}\1\d{1,4}(?:[-T_].*)?|\d{8}[-T_]\d.*")
_CLOCK = re.compile(r"[\0\x01]:\0:\0")


@dataclass(frozen=True)
class Form:
    tokens: list[str]
    """Punctuation, which may be empty, at even positions; a word or a value at odd ones."""
    message: int
    """The position of the first item after the header."""
    sketch: Sketch
    is_identifier: bool

    def word_positions(self) -> list[int]:
        if self.is_identifier:
            return [at for at in range(1, len(self.tokens), 2) if self.tokens[at] != HOLE]
        return [at for at in range(self.message, len(self.tokens), 2) if not self._is_value(at)]

    @cached_property
    def agreement(self) -> Agreement:
        return self.sketch.agreement()

    @cached_property
    def holes_before(self) -> list[int]:
        return [0, *accumulate(token.count(HOLE) for token in self.tokens)]

    def samples(self, start: int, stop: int) -> list[str]:
        """What stands for these tokens in each sample line."""
        pieces = "".join(self.tokens[start:stop]).split(HOLE)
        first, last = self.holes_before[start], self.holes_before[stop]
        rows = ([*row[first:last], ""] for row in self._rows)
        return ["".join(chain.from_iterable(zip(pieces, row, strict=True))) for row in rows]

    @cached_property
    def _rows(self) -> list[list[str]]:
        return [row.decode().split(" ") for row in self.sketch.samples]

    def is_date_word(self, at: int) -> bool:
        near = self.tokens[max(at - 2, 0) : at + 5]
        return self.tokens[at] in lexicon.CALENDAR and any(HOLE in token for token in near)

    def _is_value(self, at: int) -> bool:
        before, item, after = self.tokens[at - 1 : at + 2]
        if before == " " == after and item.islower() and item.isalpha() and item not in lexicon.UNITS:
            return _looks_like_value(item)  # the usual case
        if is_opaque(item) or after.startswith(("-[", "_[")):
            return True
        if after.startswith(("=", '":', "':")) and not before.endswith((" '", "=")):
            return False  # a key
        if _looks_like_value(item):
            return not after.startswith("(")
        if before.endswith(("=", " = ")) or (before[-1:] in ("'", '"') and before[-1] == after[:1]):
            return at == 1 or before.startswith(" ") or self.tokens[at - 2].lower() not in lexicon.SAYING
        if item.lower() in lexicon.UNITS:
            return at > 1 and before == " " and HOLE in self.tokens[at - 2]
        return item in lexicon.CALENDAR and self.is_date_word(at)


@lru_cache(maxsize=1 << 16)
def is_opaque(item: str) -> bool:
    """Whether it is a value wherever it stands."""
    return _OPAQUE.fullmatch(item) is not None


@lru_cache(maxsize=1 << 16)
def _looks_like_value(item: str) -> bool:
    if _HOST_OR_FILE.fullmatch(item):
        return not lexicon.is_prose(item.rpartition(".")[2])
    if _PACKAGED.fullmatch(item):
        last = item.rpartition(".")[2]
        return not lexicon.is_prose(last) or (last[0].isupper() and not last.isupper())
    return is_opaque(item) or item.lower() in lexicon.LITERALS


def forms_of(summary: Summary) -> list[Form]:
    """In an order that depends only on the summary's content."""
    entries = sorted(summary.sketches.items())
    texts = [decoded(skeleton) for skeleton, _ in entries]
    stamped = [_stamped(text, sketch) for text, (_, sketch) in zip(texts, entries, strict=True)]
    ends = header_ends(stamped, [sketch.lines for _, sketch in entries])
    return [
        _form(text, end, sketch, is_identifier(skeleton))
        for text, end, (skeleton, sketch) in zip(texts, ends, entries, strict=True)
    ]


def _form(text: str, header_end: int, sketch: Sketch, identifier: bool) -> Form:
    if identifier:
        return Form(_IDENTIFIER_ITEM.split(text), 1, sketch, True)
    tokens = _ITEM.split(text)
    starts = enumerate(accumulate(map(len, tokens)), 1)
    message = next((at for at, start in starts if at % 2 and start >= header_end), len(tokens))
    return Form(tokens, message, sketch, False)


def _stamped(text: str, sketch: Sketch) -> str:
    pieces = text.split(HOLE, 8)
    values = sketch.samples[-1].split(b" ", 8)
    marks = [STAMP if _TIME.fullmatch(value) else HOLE for value in values[: len(pieces) - 1]]
    marked = "".join(chain.from_iterable(zip(pieces, [*marks, ""], strict=True)))
    return _CLOCK.sub(f"{HOLE}:{HOLE}:{STAMP}", marked)
