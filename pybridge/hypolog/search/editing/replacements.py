"""The simplest sequence of constants and copies that spells every example's result at once.

A state is a position in each result, and the search is for a cheapest path to all their ends.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count, groupby, product
from operator import add
from typing import TypeAlias

from hypolog.deadline import Deadline
from hypolog.result.editing import STYLES, Copy

Replacement: TypeAlias = tuple[str | Copy, ...]
_Move: TypeAlias = tuple[int, str | Copy, tuple[str, ...]]

# A letter costs more than a copy: text that is on both sides is more likely copied than typed again.
_PUNCTUATION_COST, _COPY_COST, _LETTER_COST, _STYLE_COST, _SLICE_COST = 2, 10, 12, 5, 25
_FARTHEST_CUT = 16
_CASES = ("", "upper", "lower", "title")
_MOST_STATES = 20_000


class Speller:
    """`values` has, for each variable, its value in each example."""

    def __init__(self, values: Mapping[str, Sequence[str]], results: Sequence[str], slices: bool) -> None:
        self._results = results
        self._moves: dict[tuple[str, ...], list[_Move]] = defaultdict(list)
        for name, column in values.items():
            for copy in _copies(name, column, slices):
                texts = tuple(map(copy.of, column))
                if (
                    all(texts)
                    and all(map(str.__contains__, results, texts))
                    and _is_telling(copy, texts, column)
                ):
                    self._moves[tuple(text[0] for text in texts)].append((_cost(copy), copy, texts))

    def cheapest(self, deadline: Deadline, banned: Collection[str | Copy] = ()) -> Replacement | None:
        goal, order = tuple(map(len, self._results)), count()
        queue: list[tuple[int, int, tuple[int, ...], Replacement]] = [(0, 0, (0,) * len(goal), ())]
        done: set[tuple[int, ...]] = set()
        while queue and len(done) < _MOST_STATES:
            deadline.check()
            cost, _, state, parts = heapq.heappop(queue)
            if state == goal:
                return _joined(parts)
            if state not in done:
                done.add(state)
                for price, part, texts in self._moves_from(state):
                    if part not in banned:
                        after = tuple(map(add, state, map(len, texts)))
                        heapq.heappush(queue, (cost + price, next(order), after, (*parts, part)))
        return None

    def _moves_from(self, state: tuple[int, ...]) -> Iterator[_Move]:
        letters = tuple(result[at : at + 1] for result, at in zip(self._results, state, strict=True))
        for move in self._moves.get(letters, ()):
            if all(map(str.startswith, self._results, move[2], state)):
                yield move
        if letters[0] and len(set(letters)) == 1:
            yield _LETTER_COST if letters[0].isalnum() else _PUNCTUATION_COST, letters[0], letters


def _copies(name: str, column: Sequence[str], slices: bool) -> Iterator[Copy]:
    yield from (Copy(name, style=style) for style in STYLES)
    if slices:
        reach = range(1, min(*map(len, column), _FARTHEST_CUT) + 1)
        cuts = [None, *reach, *(-at for at in reach)]
        for start, stop in product(cuts, cuts):
            if start or stop:
                yield from (Copy(name, start, stop, style) for style in _CASES)


def _is_telling(copy: Copy, texts: tuple[str, ...], column: Sequence[str]) -> bool:
    """Single letters from the middle of values could spell anything. A style must change something."""
    if copy.style and texts == tuple(map(copy._replace(style="").of, column)):
        return False
    if copy.is_slice and any(_cuts_at_space(copy, value) for value in column):
        return False  # then it is about words, whose lengths agree by chance
    return not copy.is_slice or copy.start is None or copy.stop is None or min(map(len, texts)) > 1


def _cuts_at_space(copy: Copy, value: str) -> bool:
    sides = (value[:cut][-1:] + value[cut:][:1] for cut in (copy.start, copy.stop) if cut)
    return any(" " in side for side in sides)


def _cost(copy: Copy) -> int:
    cuts = (copy.start is not None) + (copy.stop is not None)
    return _COPY_COST + _STYLE_COST * bool(copy.style) + _SLICE_COST * copy.is_slice + cuts


def _joined(parts: Replacement) -> Replacement:
    joined: list[str | Copy] = []
    for constant, run in groupby(parts, lambda part: isinstance(part, str)):
        pieces = list(run)
        joined += ["".join(map(str, pieces))] if constant else pieces
    return tuple(joined)
