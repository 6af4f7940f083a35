"""Finds the few patterns that may match a line.

A word that a pattern's constants spell out between delimiters is in the skeleton of every line that the
pattern matches. So each skeleton has a short *route* of patterns to try.
"""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from hypolog.search.mining import masking
from hypolog.search.mining.masking import Layout, encoded
from hypolog.text.pattern import Pattern

_LETTERS = bytes(byte if chr(byte) in string.ascii_letters or byte > 127 else ord(" ") for byte in range(256))
_REMEMBERED_BYTES = 1 << 24
_FEW_WORDLESS = 16
_COMMON = 500
_TELLING = 8  # one word of three letters, or two of two


class _Index:
    """Finds the patterns all of whose words are among given ones."""

    def __init__(self, needs: dict[int, frozenset[bytes]]) -> None:
        uses = Counter(chain.from_iterable(needs.values()))
        self.vocabulary = frozenset(uses)
        self.wordless = [index for index, words in needs.items() if not words]
        self._by_rarest: dict[bytes, list[tuple[int, frozenset[bytes]]]] = defaultdict(list)
        for index, words in needs.items():
            if words:
                self._by_rarest[min(words, key=uses.__getitem__)].append((index, words))

    def within(self, words: frozenset[bytes]) -> list[int]:
        lists = map(self._by_rarest.__getitem__, words & self._by_rarest.keys())
        return [index for index, needed in chain.from_iterable(lists) if needed <= words]


class Router(dict[bytes, tuple[int, ...]]):
    """Remembers the route of each skeleton, up to a bound."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        samples = list(map(_sample, patterns))
        self._index = _Index(dict(enumerate(map(_needed_words, masking.skeletons(samples)))))
        self._always = self._index.wordless
        self._inner: _Index | None = None
        if len(self._always) > _FEW_WORDLESS:
            # Templates of identifiers have their words inside values, so these are looked for in each line.
            self._inner = _Index({index: _needed_words(encoded(samples[index])) for index in self._always})
            self._always = self._inner.wordless
        self._by_words: dict[frozenset[bytes], tuple[int, ...]] = {}
        self._bytes = 0

    def candidates(self, lines: Sequence[str], layout: Layout) -> dict[int, list[int]]:
        """For each pattern, the positions of the lines that it may match."""
        waiting: defaultdict[int, list[int]] = defaultdict(list)
        for skeleton, positions in layout.items():
            for index in self[skeleton]:
                waiting[index] += positions
        if self._inner:
            for at, line in enumerate(lines):
                for index in self._inner.within(frozenset(_words(encoded(line)))):
                    waiting[index].append(at)
        return waiting

    def __missing__(self, skeleton: bytes) -> tuple[int, ...]:
        if self._bytes > _REMEMBERED_BYTES:
            self.clear()
            self._by_words.clear()
            self._bytes = 0
        words = self._index.vocabulary.intersection(_words(skeleton))
        if (route := self._by_words.get(words)) is None:
            route = self._by_words[words] = (*self._index.within(words), *self._always)
            self._bytes += 256 + 64 * len(words)
        self[skeleton] = route
        self._bytes += 100 + len(skeleton)
        return route


def are_vague(patterns: Sequence[Pattern]) -> list[bool]:
    """For each, whether its words are so short or common that it would be on the route of unrelated lines."""
    samples = list(map(_sample, patterns))
    pairs = zip(masking.skeletons(samples), samples, strict=True)
    needs = [_needed_words(skeleton) or _needed_words(encoded(sample)) for skeleton, sample in pairs]
    uses, common = Counter(chain.from_iterable(needs)), max(len(needs) // 2, _COMMON)
    return [
        sum(len(word) ** 2 for word in words) < _TELLING or all(uses[word] > common for word in words)
        for words in needs
    ]


def _sample(pattern: Pattern) -> str:
    return pattern.fill(dict.fromkeys(pattern.variables, masking.WIDEST_VALUE))


def _words(text: bytes) -> list[bytes]:
    return text.translate(_LETTERS).split()


def _needed_words(text: bytes) -> frozenset[bytes]:
    """A word that touches a variable may be part of a longer one in the line."""
    return frozenset(
        _words(re.sub(rb"(?<![A-Za-z\x80-\xff])[A-Za-z\x80-\xff]*+\0[A-Za-z\x80-\xff\0]*", b" ", text))
    )
