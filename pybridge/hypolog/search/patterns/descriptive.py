"""Angluin's descriptive pattern, and Shinohara's regular one.

Start with as many variables as the shortest word has letters, and turn variables into constants or into each
other while all words stay covered. A step that fails once fails later too, so one pass ends at a shape with
no covering instance. No covering shape is longer, and between shapes of one length inclusion is being an
instance; so no smaller language holds the words, over any alphabet of two letters or more.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations

from hypolog.deadline import Deadline
from hypolog.search.patterns.shapes import ANY, marked, repeating
from hypolog.search.patterns.solver import fits

Covers = Callable[[str], bool]


def descriptive_shapes(words: Sequence[str], deadline: Deadline, regular: bool = False) -> Iterator[str]:
    """Ever more specific shapes that cover the words. The last is descriptive."""
    covers = covering(words, deadline)
    width = min(map(len, words))
    # The shortest words leave one letter for each symbol, so they say which steps are worth trying.
    columns = list(zip(*(word for word in words if len(word) == width), strict=True))
    letters = "".join(column[0] if len(set(column)) == 1 else ANY for column in columns)
    shape = ANY * width
    yield shape
    for shape in _with_constants(letters, covers):
        yield shape
    if not regular:
        yield from with_repeats(shape, columns, covers)


def covering(words: Sequence[str], deadline: Deadline, erasing: bool = False) -> Covers:
    """A test whether a shape covers all words. It tries first the word that failed last."""
    order = list(words)

    def covers(shape: str) -> bool:
        for index, word in enumerate(order):
            if not fits(shape, word, deadline, erasing):
                order.insert(0, order.pop(index))
                return False
        return True

    return covers


def _with_constants(letters: str, covers: Covers) -> Iterator[str]:
    if covers(letters):
        yield letters
        return
    shape = ANY * len(letters)
    # Long runs go first, or a letter that the words share by chance could block them.
    runs = sorted(_longest_runs(letters, covers), key=lambda run: run[0] - run[1])
    for start, end in [*runs, *((position, position + 1) for position in range(len(letters)))]:
        candidate = shape[:start] + letters[start:end] + shape[end:]
        if candidate != shape and covers(candidate):
            shape = candidate
            yield shape


def _longest_runs(letters: str, covers: Covers) -> Iterator[tuple[int, int]]:
    """The stretches that could be constants if nothing else were, and that lie in no longer such stretch."""

    def possible(start: int, end: int) -> bool:
        run = letters[start:end]
        return (
            end <= len(letters) and ANY not in run and covers(ANY * start + run + ANY * (len(letters) - end))
        )

    end = 0
    for start in range(len(letters)):
        end, step = max(end, start), 1
        if not possible(start, end + 1):
            continue
        while step:
            end, step = (end + step, step * 2) if possible(start, end + step) else (end, step // 2)
        yield start, end


def with_repeats(shape: str, columns: Sequence[Hashable], covers: Covers) -> Iterator[str]:
    """Merges variables of a regular shape, trying those whose `columns` are equal."""
    groups: dict[Hashable, list[int]] = {}
    for position, column in enumerate(columns):
        if shape[position] == ANY:
            groups.setdefault(column, []).append(position)
    repeats = [positions for positions in groups.values() if len(positions) > 1]
    if covers(together := marked(shape, repeats)):
        yield together
        return
    for first, other in (pair for positions in repeats for pair in combinations(positions, 2)):
        # Of a variable's occurrences only the first is tried: the others would give the same shape.
        is_first = shape[first] == ANY or shape.index(shape[first]) == first
        if is_first and shape[other] == ANY and covers(candidate := repeating(shape, first, other)):
            shape = candidate
            yield shape
