"""Learns a rewrite from before/after pairs, with the rivals that the pairs do not rule out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice, product

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.result.editing import Copy, EditedText, LearnedEdit, Rewrite
from hypolog.search.editing.applying import Editor, passed_through, values_in
from hypolog.search.editing.replacements import Replacement, Speller
from hypolog.search.patterns.shapes import ANY
from hypolog.search.patterns.wording import worded_pattern
from hypolog.task.log import Log, LogSource
from hypolog.task.pairs import Pair
from hypolog.text.pattern import Part, Pattern, Variable, numbered

MAX_EXAMPLE_CHARACTERS = 2000

_WORD = re.compile(r"([^\W_]+)")
_MOST_RIVALS = 12
_MOST_WORDS = 40


def learn_edit(pairs: Iterable[tuple[str, str] | Pair], deadline: Deadline | None = None) -> LearnedEdit:
    """A pair whose two sides are equal says that such a line must stay as it is."""
    learner = _Learner(_checked(pairs), deadline or Deadline())
    rewrite = learner.simplest()
    if rewrite is None:
        return LearnedEdit(None, obstacle=learner.obstacle())
    rivals = dict.fromkeys(rival for rival in learner.rivals(rewrite) if rival != rewrite)
    return LearnedEdit(rewrite, tuple(islice(rivals, _MOST_RIVALS)))


def edit(
    pairs: Iterable[tuple[str, str] | Pair], source: LogSource, deadline: Deadline | None = None
) -> EditedText:
    """Learns from `pairs`, and rewrites a file (by its name) or any iterable of strings.

    If no rewrite fits, all lines pass through, and `learned.obstacle` says why.
    """
    deadline = deadline or Deadline()
    learned = learn_edit(pairs, deadline)
    lines = [line for block in Log(source).arrivals(deadline) for line in block.entries]
    if learned.rewrite is None:
        return EditedText(learned, tuple(lines), len(lines), None)
    editor = Editor(learned.rewrite, learned.rivals)
    results = passed_through(lines, editor.edit(lines, deadline))
    return EditedText(learned, tuple(results), editor.unmatched, editor.doubt)


def _checked(given: Iterable[tuple[str, str] | Pair]) -> list[Pair]:
    pairs: dict[str, Pair] = {}
    for item in given:
        if not isinstance(item, Pair) and (isinstance(item, str) or list(map(type, item)) != [str, str]):
            raise InputError(f"an example must be two strings, before and after, not {item!r:.60}")
        pair = Pair(*item)
        if max(len(pair.before), len(pair.after)) > MAX_EXAMPLE_CHARACTERS:
            cause = f"the example is longer than the limit of {MAX_EXAMPLE_CHARACTERS:,} characters"
            raise InputError(cause, pair.place)
        if (other := pairs.setdefault(pair.before, pair)).after != pair.after:
            cause = f"{pair.before!r} is to become both {other.after!r} and {pair.after!r}"
            raise InputError(cause, pair.place, "Remove one of the two examples.")
    if all(pair.before == pair.after for pair in pairs.values()):
        place = next((pair.place for pair in pairs.values()), None)
        raise InputError("no example changes anything", place, "Give a line and what it should become.")
    return list(pairs.values())


class _Learner:
    def __init__(self, pairs: list[Pair], deadline: Deadline) -> None:
        self._pairs, self._deadline = pairs, deadline
        self._befores = [pair.before for pair in pairs if pair.before != pair.after]
        self._afters = [pair.after for pair in pairs if pair.before != pair.after]

    def simplest(self) -> Rewrite | None:
        """Whole values before slices, and the most specific pattern first."""
        if not self._befores:
            return None
        patterns = list(dict.fromkeys(_patterns(self._befores, self._deadline)))
        tries = ((p, right, slices) for slices in (False, True) for p in patterns for right in (False, True))
        return next(filter(None, (self._fitting(*attempt) for attempt in tries)), None)

    def rivals(self, rewrite: Rewrite) -> Iterator[Rewrite]:
        copies = _copies(rewrite)
        slices = any(copy.is_slice for copy in copies)
        if len(rewrite.pattern.variables) > 1 and self._fits(
            other := replace(rewrite, from_right=not rewrite.from_right)
        ):
            yield other
        for copy in dict.fromkeys(copies):
            rival = self._fitting(rewrite.pattern, rewrite.from_right, slices, copy)
            if rival and _intricacy(rival) <= _intricacy(rewrite):
                yield rival
        for pattern, name in _wider(rewrite.pattern):
            rival = self._fitting(pattern, rewrite.from_right, slices)
            if rival and _intricacy(rival) <= _intricacy(rewrite):
                # Any word could be a variable. That is worth a question only if the results contain it.
                is_copied = any(copy.name == name for copy in _copies(rival))
                if is_copied or pattern.constants == rewrite.pattern.constants:
                    yield rival
        values = self._values(rewrite.pattern, rewrite.from_right) or {}
        if numbers := tuple(name for name, column in values.items() if all(map(str.isdecimal, column))):
            yield replace(rewrite, numbers=numbers)
        for letter in _typed_initials(rewrite, values):
            yield from filter(None, [self._fitting(rewrite.pattern, rewrite.from_right, True, letter)])
        yield from self._shorter(rewrite)

    def _shorter(self, rewrite: Rewrite) -> Iterator[Rewrite]:
        """With a wider pattern and fewer copies, as a file's name is one copy and its two halves are two."""
        for pattern, from_right in product(dict.fromkeys(_marked(self._befores[0])), (False, True)):
            rival = self._fitting(pattern, from_right, False)
            if rival and len(_copies(rival)) < len(_copies(rewrite)):
                yield rival

    def obstacle(self) -> str:
        trimmed = [Pair(pair.before.strip(), pair.after.strip()) for pair in self._pairs]
        padded = [old for old, new in zip(self._pairs, trimmed, strict=True) if old[:2] != new[:2]]
        if padded and _Learner(trimmed, self._deadline).simplest():
            return (
                f"one would fit without the spaces at the ends of {padded[0].before!r} -> {padded[0].after!r}"
            )
        changed = [pair for pair in self._pairs if pair.before != pair.after]
        if len(changed) < len(self._pairs) and _Learner(changed, self._deadline).simplest():
            return "each rewrite that was tried also changes an example that should stay as it is"
        for odd in changed if 2 < len(changed) <= 10 else ():
            if _Learner([pair for pair in self._pairs if pair is not odd], self._deadline).simplest():
                return f"one fits all examples but {odd.before!r} -> {odd.after!r}"
        return "the results are not made of the same constants and the same parts of the lines"

    def _values(self, pattern: Pattern, from_right: bool) -> dict[str, tuple[str, ...]] | None:
        """Those of each variable, if the pattern matches all examples."""
        rows = [
            row for row in values_in(pattern, from_right, self._befores, self._deadline) if row is not None
        ]
        if len(rows) < len(self._befores):
            return None
        return dict(zip(pattern.variables, zip(*rows, strict=True), strict=True))

    def _fitting(
        self, pattern: Pattern, from_right: bool, slices: bool, *banned: str | Copy
    ) -> Rewrite | None:
        if (values := self._values(pattern, from_right)) is None:
            return None
        replacement = Speller(values, self._afters, slices).cheapest(self._deadline, banned)
        if replacement is None:
            return None
        rewrite = Rewrite(pattern, replacement, from_right, _lengths(replacement, values))
        return rewrite if self._fits(rewrite) else None

    def _fits(self, rewrite: Rewrite) -> bool:
        befores = [pair.before for pair in self._pairs]
        results = passed_through(befores, Editor(rewrite).edit(befores, self._deadline))
        return results == [pair.after for pair in self._pairs]


def _copies(rewrite: Rewrite) -> list[Copy]:
    return [part for part in rewrite.replacement if isinstance(part, Copy)]


def _typed_initials(rewrite: Rewrite, values: dict[str, tuple[str, ...]]) -> list[str]:
    """Letters that stand alone in the replacement, and with which some variable begins in every example."""
    words = (word for part in rewrite.replacement if isinstance(part, str) for word in _WORD.findall(part))
    initials = [{value[0].lower() for value in column} for column in values.values()]
    return sorted({word for word in words if word.isalpha() and {word.lower()} in initials})


def _intricacy(rewrite: Rewrite) -> int:
    return sum(copy.is_slice + bool(copy.style) for copy in _copies(rewrite))


def _lengths(replacement: Replacement, values: dict[str, tuple[str, ...]]) -> tuple[tuple[str, int], ...]:
    """Cutting one value into fields, as 20240115, makes sense only for values of that length."""
    cut = [part.name for part in set(replacement) if isinstance(part, Copy) and part.is_slice]
    sizes = {name: set(map(len, column)) for name, column in values.items() if cut.count(name) > 1}
    return tuple(
        (name, min(lengths)) for name, lengths in sizes.items() if len(lengths) == 1 and min(lengths) > 5
    )


def _patterns(befores: Sequence[str], deadline: Deadline) -> Iterator[Pattern]:
    """Candidates that may cover the lines, from the most specific to the most general."""
    if len(befores) > 1 and max(map(max, filter(None, befores))) < ANY and all(befores):
        worded = worded_pattern(befores, deadline)
        yield _without_numbers(worded)
        yield worded
        yield from (pattern for pattern, _ in _wider(worded))
    yield from _marked(befores[0])


def _marked(line: str) -> Iterator[Pattern]:
    """Those whose only constants are some of the line's punctuation."""
    pieces = _WORD.split(line)
    yield _numbered(None if at % 2 else piece for at, piece in enumerate(pieces))
    for mark in dict.fromkeys([*filter(None, pieces[2:-1:2]), *"".join(pieces[::2])]):
        for times in (1, 2, 3):
            yield _numbered([None, *[mark, None] * times])
    yield _numbered([None])


def _numbered(parts: Iterable[str | None]) -> Pattern:
    numbers = count()
    return Pattern(tuple(numbered(next(numbers)) if part is None else part for part in parts))


def _without_numbers(pattern: Pattern) -> Pattern:
    """A number that the examples share, such as a year, is a value all the same."""
    fresh = map(numbered, count(len(pattern.variables)))
    parts = _by_words(pattern)
    numbers = {at for at, part in enumerate(parts) if str(part).isdecimal() and _stands_alone(parts, at)}
    return Pattern(tuple(next(fresh) if at in numbers else p for at, p in enumerate(parts))).canonical()


def _by_words(pattern: Pattern) -> list[Part]:
    parts: list[Part] = []
    for part in pattern.parts:
        parts += filter(None, _WORD.split(part)) if isinstance(part, str) else [part]
    return parts


def _stands_alone(parts: list[Part], at: int) -> bool:
    return all(isinstance(other, str) for other in [*parts[max(at - 1, 0) : at], *parts[at + 1 : at + 2]])


def _wider(pattern: Pattern) -> Iterator[tuple[Pattern, str]]:
    """With a new variable for one word or one repeat, which the examples may share by chance."""
    fresh, parts = numbered(len(pattern.variables)), _by_words(pattern)
    choices = (
        at
        for at, part in enumerate(parts)
        if (part in parts[:at] if isinstance(part, Variable) else part.isalnum()) and _stands_alone(parts, at)
    )
    for at in islice(choices, _MOST_WORDS):
        wider = Pattern((*parts[:at], fresh, *parts[at + 1 :]))
        yield wider.canonical(), numbered(wider.variables.index(fresh.name)).name
