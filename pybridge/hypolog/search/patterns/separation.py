"""The separation problem: is there a pattern that covers every positive word and no negative one (SEP), and
which (CSEP)?

No such pattern is longer than the shortest positive, and its constants occur in all positives, so the
search is finite. Shapes grow from the left, and a prefix is dropped as soon as no continuation can cover the
positives. That search proves that there is none. Two that take turns with it often find one sooner: one is
guided by the negatives, and one looks for a shape with few variables that is nearly as long as can be.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.search.incremental import StepBudget
from hypolog.search.patterns.descriptive import covering, descriptive_shapes
from hypolog.search.patterns.refinement import guided_search
from hypolog.search.patterns.shapes import ANY, first_occurrences, mark, repeating
from hypolog.search.patterns.solver import fits

# The shortcuts are NP-hard themselves, and must leave time for the search.
_DESCRIPTIVE_STEPS = 300_000
_PROOF_STEPS = 2_000
_FEW_VARIABLES = 5
_WIDTHS = 6
# A new variable fits anywhere, so it counts against a prefix as much as this many symbols count for it.
_VARIABLE_COST = 4
_QUEUED_SYMBOLS = 2_000_000


def separating_shape(positives: Sequence[str], negatives: Sequence[str], deadline: Deadline) -> str | None:
    """None only if it is proved that there is none. A descriptive shape is preferred."""
    shape = last_shape(descriptive_shapes, positives, deadline)
    if excludes(shape, negatives, deadline):
        return shape
    if _negative_is_implied(positives, negatives, deadline):
        return None
    problem = (positives, negatives, _common_letters(positives), deadline)
    widths = range(min(map(len, positives)), 0, -1)[:_WIDTHS]
    hopeful = [guided_search(*problem), *(_search_at_width(width, *problem) for width in widths)]
    for found in _exhaustive_search(*problem):
        if found := found or next(filter(None, (next(search, None) for search in hopeful)), None):
            return found
    return None


def last_shape(
    shapes: Callable[[Sequence[str], Deadline], Iterator[str]], words: Sequence[str], deadline: Deadline
) -> str:
    """The best of `shapes` that a fixed number of steps can reach."""
    shape = ANY
    try:
        for shape in shapes(words, StepBudget(_DESCRIPTIVE_STEPS, deadline)):  # noqa: B007
            pass
    except OutOfTime:
        deadline.check()
    return shape


def excludes(shape: str, negatives: Sequence[str], deadline: Deadline) -> bool:
    return not any(fits(shape, word, deadline) for word in negatives)


def _negative_is_implied(positives: Sequence[str], negatives: Sequence[str], deadline: Deadline) -> bool:
    """Whether it is easy to see that every pattern for the positives covers one and the same negative.

    A letter that some positive lacks is no constant. So it lies in values, and any string may take its place.
    """
    common = _common_letters(positives)
    for positive in positives:
        free = sorted(set(positive).difference(common))
        variables = {ord(c): ANY if positive.count(c) == 1 else mark(i) for i, c in enumerate(free)}
        shape = positive.translate(variables)
        for negative in negatives:
            try:
                if fits(shape, negative, StepBudget(_PROOF_STEPS, deadline)):
                    return True
            except OutOfTime:
                deadline.check()
    return False


def _common_letters(words: Sequence[str]) -> list[str]:
    return sorted(set(words[0]).intersection(*words))


def _exhaustive_search(
    positives: Sequence[str], negatives: Sequence[str], letters: Sequence[str], deadline: Deadline
) -> Iterator[str | None]:
    """Each shape tried: itself if it separates, else None."""
    covers, widest = covering(positives, deadline), min(map(len, positives))
    # With few variables there are few shapes, so those go first, though they are met again later.
    for most_variables in [*range(1, min(_FEW_VARIABLES, widest // 3) + 1), widest]:
        stack = [_longer("", letters, most_variables)]
        while stack:
            shape = next(stack[-1], None)
            if shape is None:
                stack.pop()
                continue
            yield shape if covers(shape) and excludes(shape, negatives, deadline) else None
            if len(shape) < widest and covers(shape + ANY):
                stack.append(_longer(shape, letters, most_variables))


def _search_at_width(
    width: int, positives: Sequence[str], negatives: Sequence[str], letters: Sequence[str], deadline: Deadline
) -> Iterator[str | None]:
    """Best first. A known width leaves short positives little room, so wrong prefixes fail early."""
    covers = covering(positives, deadline)
    queue = [(0, "")]
    while 0 < len(queue) * width < _QUEUED_SYMBOLS:
        _, prefix = heapq.heappop(queue)
        if covers(prefix.ljust(width, ANY)):
            if len(prefix) < width:
                for shape in _longer(prefix, letters, width):
                    heapq.heappush(
                        queue, (_VARIABLE_COST * len(first_occurrences(shape)) - len(shape), shape)
                    )
            elif excludes(prefix, negatives, deadline):
                yield prefix
        yield None


def _longer(shape: str, letters: Sequence[str], most_variables: int) -> Iterator[str]:
    """`shape` with one more symbol, the most specific first."""
    yield from (shape + letter for letter in letters)
    firsts = first_occurrences(shape)
    yield from (repeating(shape, first, len(shape)) for first in firsts)
    if len(firsts) < most_variables:
        yield shape + ANY
