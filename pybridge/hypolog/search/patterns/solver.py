"""Membership of a word in the language of a shape.

Without marks, one pass places each constant as far left as it goes. With them, variables are bound from the
left, shortest value first, and each value is written into the rest of the shape. A branch ends when

- the constants of the rest, known values included, cannot be placed;
- the length left over, or the count of some letter, is no sum of the open variables' numbers of occurrences;
- a letter that no open value can hold cuts the word into stretches whose lengths contradict each other;
- the same rest has failed on the same stretch of the word.

The last rule bounds the work by a polynomial whose degree depends on the number of marks alone. A search
that goes on for long takes turns with a SAT solver.
"""

import sys
from collections import Counter
from collections.abc import Generator, Iterator
from typing import NamedTuple

from hypolog.deadline import Deadline
from hypolog.search.patterns.clauses import Encoding
from hypolog.search.patterns.counting import stretches_balance, sums_with
from hypolog.search.patterns.shapes import ANY, VARIABLE_RUNS, has_marks

_STEPS_ALONE = 3000
_LONGEST_ENCODED_WORD = 5000
_LARGEST_ENCODING = 500_000
_COUNTED_LETTERS = 4
_MEMORY_SYMBOLS = 1 << 25
_ENTRY_SYMBOLS = 64


def fits(shape: str, word: str, deadline: Deadline, erasing: bool = False) -> bool:
    return value_lengths(shape, word, deadline, erasing) is not None


def value_lengths(shape: str, word: str, deadline: Deadline, erasing: bool = False) -> list[int] | None:
    """The length of each variable's value, in the order of first occurrence; None if there is no match.

    Unless the SAT solver found it, it is the match with the shortest first value, then second, and so on.
    """
    deadline.check()
    least = 0 if erasing else 1
    pieces = VARIABLE_RUNS.split(shape)
    gaps = _gap_lengths(pieces, word, 0, len(word), least)
    if gaps is None:
        return None
    if not has_marks("".join(pieces[1::2])):
        return _shared_out(pieces, gaps, least)
    return _race(shape, word, least, deadline)


def _race(shape: str, word: str, least: int, deadline: Deadline) -> list[int] | None:
    """The search alone until it has cost about as much as the encoding would; then both by turns."""
    search = _Search(shape, word, least).steps()
    try:
        _advance(search, _STEPS_ALONE, deadline)
        encoding = Encoding(shape, word, least)
        size = encoding.size() if len(word) <= _LONGEST_ENCODED_WORD else sys.maxsize
        _advance(search, size // 4 if size <= _LARGEST_ENCODING else sys.maxsize, deadline)
        turns = encoding.solve(deadline)
        while True:
            next(turns)
            _advance(search, size // 32, deadline)
    except StopIteration as finish:
        lengths: list[int] | None = finish.value
        return lengths


def _advance(search: Iterator[None], steps: int, deadline: Deadline) -> None:
    for _ in range(steps):
        deadline.check()
        next(search)


def _gap_lengths(pieces: list[str], word: str, start: int, end: int, least: int) -> list[int] | None:
    """How much of `word[start:end]` each run of variables takes, were all variables different.

    `pieces` are constants and runs of variables in turn; the first and last constants may be empty.
    """
    head, tail = pieces[0], pieces[-1]
    if not word.startswith(head, start, end):
        return None
    start += len(head)
    if len(pieces) == 1:
        return [] if start == end else None
    if not word.endswith(tail, start, end):
        return None
    end -= len(tail)
    gaps = []
    for index in range(2, len(pieces) - 1, 2):
        found = word.find(pieces[index], start + least * len(pieces[index - 1]), end)
        if found < 0:
            return None
        gaps.append(found - start)
        start = found + len(pieces[index])
    gaps.append(end - start)
    return gaps if end - start >= least * len(pieces[-2]) else None


def _shared_out(pieces: list[str], gaps: list[int], least: int) -> list[int]:
    """In each run, the last variable takes all that the others do not need."""
    lengths: list[int] = []
    for run, gap in zip(pieces[1::2], gaps, strict=True):
        lengths += [least] * (len(run) - 1)
        lengths.append(gap - least * (len(run) - 1))
    return lengths


class _Rest(NamedTuple):
    """What is left to do: `shape` must match the word from `start` to `end`."""

    shape: str
    start: int
    end: int

    def without(self, head: int, tail: int) -> "_Rest":
        return _Rest(self.shape[head : len(self.shape) - tail], self.start + head, self.end - tail)


class _Search:
    def __init__(self, shape: str, word: str, least: int) -> None:
        self._shape, self._word, self._least = shape, word, least
        self._weights = _weights(shape)
        self._sums = [1]
        for weight in reversed(self._weights):
            self._sums.append(sums_with(self._sums[-1], weight, len(word)))
        self._sums.reverse()
        # From this depth on, no repeated variable is open.
        self._regular_depth = max((i + 1 for i, w in enumerate(self._weights) if w > 1), default=0)
        self._rare_letters: list[str] = []
        self._failed: dict[tuple[str, int, int], int] = {}
        self._remembered = 0

    def steps(self) -> Generator[None, None, list[int] | None]:
        if not self._count_letters():
            return None
        lengths: list[int] = []
        stack: list[Iterator[tuple[str, _Rest]]] = [iter([("", _Rest(self._shape, 0, len(self._word)))])]
        while stack:
            yield
            step = next(stack[-1], None)
            if step is None:
                stack.pop()
                continue
            depth, (value, whole) = len(stack) - 1, step
            lengths[depth:] = [len(value)]
            pieces = VARIABLE_RUNS.split(whole.shape)
            gaps = _gap_lengths(pieces, self._word, whole.start, whole.end, self._least)
            if gaps is None:
                continue
            if depth >= self._regular_depth:
                return lengths[1:] + _shared_out(pieces, gaps, self._least)
            rest = whole.without(len(pieces[0]), len(pieces[-1]))
            if not self._met_before(rest) and self._letters_add_up(rest, depth, value):
                stack.append(self._choices(rest, pieces, depth))
        return None

    def _count_letters(self) -> bool:
        """Whether each letter's count can be met. Notes the rarest, to be counted again at each step."""
        counts = Counter(self._word)
        counts.subtract(symbol for symbol in self._shape if symbol < ANY)
        self._rare_letters = sorted(counts, key=counts.__getitem__)[:_COUNTED_LETTERS]
        return all(count >= 0 and self._sums[0] >> count & 1 for count in counts.values())

    def _letters_add_up(self, rest: _Rest, depth: int, last_value: str) -> bool:
        for letter in self._rare_letters:
            if depth and letter not in last_value and self._sums[depth] == self._sums[depth - 1]:
                continue  # nothing has changed for this letter
            spare = self._word.count(letter, rest.start, rest.end) - rest.shape.count(letter)
            if not self._sums[depth] >> spare & 1:
                return False
            if not spare and letter in rest.shape:
                text = self._word[rest.start : rest.end]
                if not stretches_balance(rest.shape, text, letter, self._rare_letters, self._least):
                    return False
        return True

    def _met_before(self, rest: _Rest) -> bool:
        """Whether this has failed already. If not it is noted as failed, since success ends the search."""
        # A leading ANY that failed on a stretch fails on every later start too.
        key = (rest.shape, -1 if rest.shape[0] == ANY else rest.start, rest.end)
        if self._failed.get(key, rest.start + 1) <= rest.start:
            return True
        self._remembered += len(rest.shape) + _ENTRY_SYMBOLS
        if self._remembered > _MEMORY_SYMBOLS:
            self._failed.clear()
            self._remembered = 0
        self._failed[key] = rest.start
        return False

    def _choices(self, rest: _Rest, pieces: list[str], depth: int) -> Iterator[tuple[str, _Rest]]:
        """Each possible value of the variable that `rest` begins with, and what is left after it."""
        word, weight, later_sums = self._word, self._weights[depth], self._sums[depth + 1]
        variable, after, start, end = rest.shape[0], rest.shape[1:], rest.start, rest.end
        follower = pieces[2] if len(pieces[1]) == 1 and len(pieces) > 3 else ""
        if self._least and variable != ANY and after.startswith(variable):
            follower = word[start]  # a square: the value ends where its first letter comes again
        slack = end - start - 1 - len(after) + (0 if self._least else sum(map(len, pieces[1::2])))
        for extra in self._extras(start + self._least, follower, slack, depth):
            if not later_sums >> slack - extra * weight & 1:
                continue
            stop = start + self._least + extra
            value = word[start:stop]
            if variable == ANY:
                yield value, _Rest(after, stop, end)
                if after[len(follower) :].startswith(ANY):
                    return  # the next variable can take whatever a longer value would
            elif weight == 1 or word.find(value, stop, end) >= 0:
                yield value, _Rest(after.replace(variable, value), stop, end)
            else:
                return  # no longer value comes again either

    def _extras(self, earliest: int, follower: str, slack: int, depth: int) -> Iterator[int]:
        """The numbers of letters beyond the least that a value can have, if `follower` comes after it."""
        most = slack // self._weights[depth]
        found = earliest + (max(most, 0) if depth + 1 == len(self._weights) else 0)
        while (found := self._word.find(follower, found, earliest + most + len(follower))) >= 0:
            yield found - earliest
            found += 1


def _weights(shape: str) -> list[int]:
    """How often each variable occurs, in the order of first occurrence."""
    weights: dict[str | int, int] = {}
    for position, symbol in enumerate("".join(VARIABLE_RUNS.findall(shape))):
        variable = position if symbol == ANY else symbol
        weights[variable] = weights.get(variable, 0) + 1
    return list(weights.values())
