"""A best-first search for a separating shape, guided by the negatives.

A shape is refined by a substitution for one variable, so its language only shrinks: a negative that is
excluded stays excluded, and a shape that loses a positive is dropped with all its refinements.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence

from hypolog.deadline import Deadline
from hypolog.search.patterns.descriptive import covering
from hypolog.search.patterns.shapes import ANY, first_occurrences, mark
from hypolog.search.patterns.solver import fits

_MOST_SHAPES = 200_000
# In negatives. Without it the search drifts into long runs of variables, which cover anything.
_VARIABLE_COST = 4


def guided_search(
    positives: Sequence[str], negatives: Sequence[str], letters: Sequence[str], deadline: Deadline
) -> Iterator[str | None]:
    """None for each shape tried in vain, and at last a separating one, unless it gives up first."""
    covers = covering(positives, deadline)
    queue = [(0, 0, ANY, list(negatives))]
    seen = {ANY}
    while queue and len(seen) < _MOST_SHAPES:
        *_, parent, covered = heapq.heappop(queue)
        for shape in _refinements(parent, letters):
            if shape in seen:
                continue
            seen.add(shape)
            if covers(shape):
                left = [word for word in covered if fits(shape, word, deadline)]
                if not left:
                    yield shape
                cost = len(left) + _VARIABLE_COST * len(first_occurrences(shape))
                heapq.heappush(queue, (cost, -len(shape), shape, left))
            yield None


def _refinements(shape: str, letters: Sequence[str]) -> Iterator[str]:
    """A variable becomes another symbol, or gains one on either side."""
    spare = map(mark, range(len(shape), 2 * len(shape) + 1))
    named = "".join(next(spare) if symbol == ANY else symbol for symbol in shape)
    variables = list(dict.fromkeys(symbol for symbol in named if symbol > ANY))
    fresh = next(spare)
    for variable in variables:
        yield _canonical(named.replace(variable, variable + fresh))
        for symbol in [*letters, *variables]:
            for value in (symbol, symbol + variable, variable + symbol):
                yield _canonical(named.replace(variable, value))


def _canonical(shape: str) -> str:
    counts = Counter(symbol for symbol in shape if symbol > ANY)
    marks = map(mark, range(len(counts)))
    return shape.translate(
        {ord(symbol): next(marks) if count > 1 else ANY for symbol, count in counts.items()}
    )
