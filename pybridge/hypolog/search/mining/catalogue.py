"""Gives each line the most specific template that matches it.

A word that a template's constants spell out between delimiters must be in the skeleton of every line that it
matches. So a skeleton has a short *route* of templates to try, and lines are matched in bulk, route by route.
"""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, compress
from operator import itemgetter, not_

from hypolog.deadline import Deadline
from hypolog.result.mining import Matches
from hypolog.result.patterns import UNDECIDED, Outcome, Values
from hypolog.search.mining import masking
from hypolog.search.mining.summary import append_each
from hypolog.search.patterns.matcher import Matcher
from hypolog.task.log_templates import LEFTOVER, Template
from hypolog.text.pattern import Pattern

_LETTERS = bytes(byte if chr(byte) in string.ascii_letters or byte > 127 else ord(" ") for byte in range(256))
_REMEMBERED_BYTES = 1 << 24
_FEW_WORDLESS = 16
_FEW_LINES = 4
_FEW_OPTIONAL = 2


def specificity(template: Template) -> tuple[int, int, int, int, bool, int]:
    """Least for the most specific. An instance of a pattern comes before that pattern."""
    pattern = template.pattern
    constants = sum(len(part) for part in pattern.parts if isinstance(part, str))
    filled = sum(name not in template.optional for name in template.fields)
    return (
        -constants,
        -filled,
        len(template.optional),
        len(pattern.variables),
        not template.pinned,
        template.id,
    )


class Catalogue:
    def __init__(self, templates: Iterable[Template]) -> None:
        self.templates = sorted(templates, key=specificity)
        self._extractors = list(map(_Extractor, self.templates))
        self._router = _Router([template.pattern for template in self.templates])

    def match(self, lines: Sequence[str], deadline: Deadline) -> list[Matches]:
        """Every line is in one of the results; those that no template matches, in that of LEFTOVER."""
        waiting: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
        append_each(waiting, self._router.routes(lines), range(len(lines)))
        found: dict[int, tuple[list[int], list[Values]]] = defaultdict(lambda: ([], []))
        left: list[int] = []
        for route, positions in waiting.items():
            deadline.check()
            for index in route:
                outcomes = self._extractors[index].outcomes(list(map(lines.__getitem__, positions)), deadline)
                if None not in outcomes:
                    taken, positions = positions, []
                else:
                    hits = [outcome is not None for outcome in outcomes]
                    taken, positions = (
                        list(compress(positions, hits)),
                        list(compress(positions, map(not_, hits))),
                    )
                    outcomes = list(compress(outcomes, hits))
                if taken:
                    found[index][0].extend(taken)
                    found[index][1].extend(outcomes)  # type: ignore[arg-type]
                if not positions:
                    break
            left += positions
        matches = [Matches(self.templates[index], *taken) for index, taken in found.items()]
        return [*matches, Matches(LEFTOVER, left, [(lines[at],) for at in left])] if left else matches

    def unexplained(self, lines: Sequence[str], deadline: Deadline) -> Sequence[str]:
        if not self.templates or not lines:
            return lines
        last = self.match(lines, deadline)[-1]
        return [lines[at] for at in last.positions] if last.template is LEFTOVER else []


class _Extractor:
    """Matches one template. A variable is left empty only where the line does not match otherwise."""

    def __init__(self, template: Template) -> None:
        self._template = template
        self._lines = 0
        self._matchers: list[Matcher] = []

    def outcomes(self, lines: list[str], deadline: Deadline) -> list[Outcome]:
        """With a value for each field."""
        if not self._template.fields:
            text = self._template.pattern.fill({})
            return [() if line == text else None for line in lines]
        was_rare, self._lines = self._lines <= _FEW_LINES, self._lines + len(lines)
        if not self._matchers or (was_rare and self._lines > _FEW_LINES):
            compiled = self._lines > _FEW_LINES or not self._template.pattern.is_regular
            self._matchers = [Matcher(pattern, compiled) for pattern in self._variants()]
        outcomes = self._spread(self._matchers[0], lines, deadline)
        for matcher in self._matchers[1:]:
            missed = [at for at, outcome in enumerate(outcomes) if outcome is None]
            for at, outcome in zip(
                missed, self._spread(matcher, [lines[at] for at in missed], deadline), strict=True
            ):
                outcomes[at] = outcome
        return outcomes

    def _variants(self) -> Iterator[Pattern]:
        pattern, optional = self._template.pattern, sorted(self._template.optional)
        few = len(optional) <= _FEW_OPTIONAL
        for size in range(len(optional) + 1) if few else (0, 1, len(optional)):
            for names in combinations(optional, size):
                yield pattern.substitute(dict.fromkeys(names, "")) if names else pattern
        if not few:
            yield Pattern(pattern.parts, erasing=True)

    def _spread(self, matcher: Matcher, lines: list[str], deadline: Deadline) -> list[Outcome]:
        outcomes = matcher.match_all(lines, deadline)
        if deadline.passed and UNDECIDED in outcomes:
            deadline.check()
        names, fields = matcher.pattern.variables, self._template.fields
        if names == fields:
            return outcomes
        if len(fields) == 1:
            return [None if values is None else ("",) for values in outcomes]
        pick = itemgetter(*(names.index(name) if name in names else -1 for name in fields))
        return [pick((*values, "")) if isinstance(values, tuple) else None for values in outcomes]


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


class _Router(dict[bytes, tuple[int, ...]]):
    """Remembers the route of each skeleton, up to a bound."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        samples = [
            pattern.fill(dict.fromkeys(pattern.variables, masking.WIDEST_VALUE)) for pattern in patterns
        ]
        self._index = _Index(dict(enumerate(map(_needed_words, masking.skeletons(samples)))))
        self._always = self._index.wordless
        self._inner: _Index | None = None
        if len(self._always) > _FEW_WORDLESS:
            # Templates of identifiers have their words inside values, so these are looked for in each line.
            self._inner = _Index({index: _needed_words(_encoded(samples[index])) for index in self._always})
            self._always = self._inner.wordless
        self._by_words: dict[frozenset[bytes], tuple[int, ...]] = {}
        self._bytes = 0

    def routes(self, lines: Sequence[str]) -> Iterable[tuple[int, ...]]:
        routes = map(self.__getitem__, masking.skeletons(lines))
        if (inner := self._inner) is None:
            return routes
        extras = (inner.within(frozenset(_words(_encoded(line)))) for line in lines)
        return (
            tuple(sorted([*route, *more])) if more else route
            for route, more in zip(routes, extras, strict=True)
        )

    def __missing__(self, skeleton: bytes) -> tuple[int, ...]:
        if self._bytes > _REMEMBERED_BYTES:
            self.clear()
            self._by_words.clear()
            self._bytes = 0
        words = self._index.vocabulary.intersection(_words(skeleton))
        if (route := self._by_words.get(words)) is None:
            route = self._by_words[words] = tuple(sorted([*self._index.within(words), *self._always]))
            self._bytes += 256 + 64 * len(words)
        self[skeleton] = route
        self._bytes += 100 + len(skeleton)
        return route


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _words(text: bytes) -> list[bytes]:
    return text.translate(_LETTERS).split()


def _needed_words(text: bytes) -> frozenset[bytes]:
    """A word that touches a variable may be part of a longer one in the line."""
    return frozenset(
        _words(re.sub(rb"(?<![A-Za-z\x80-\xff])[A-Za-z\x80-\xff]*+\0[A-Za-z\x80-\xff\0]*", b" ", text))
    )
