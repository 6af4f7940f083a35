"""The separation problem: is there a pattern that covers every positive word and no negative one (SEP), and
which (CSEP)?

No such pattern is longer than the shortest positive, and its constants occur in all positives, so the search
is finite. Shapes grow from the left, those with few variables first, and a prefix is dropped as soon as no
continuation can cover the positives.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.search.incremental import StepBudget
from hypolog.search.patterns.descriptive import covering, descriptive_shapes
from hypolog.search.patterns.shapes import ANY, mark, repeating
from hypolog.search.patterns.solver import fits

# The shortcuts are NP-hard themselves, and must leave time for the search.
_DESCRIPTIVE_STEPS = 300_000
_PROOF_STEPS = 2_000


def separating_shape(positives: Sequence[str], negatives: Sequence[str], deadline: Deadline) -> str | None:
    """None only if it is proved that there is none. A descriptive shape is preferred."""
    shape = _specific_shape(positives, deadline)
    if _excludes(shape, negatives, deadline):
        return shape
    if implied_negative(positives, negatives, deadline):
        return None
    return _Search(positives, negatives, deadline).run()


def _specific_shape(positives: Sequence[str], deadline: Deadline) -> str:
    shape = ANY
    try:
        for shape in descriptive_shapes(positives, StepBudget(_DESCRIPTIVE_STEPS, deadline)):  # noqa: B007
            pass
    except OutOfTime:
        deadline.check()
    return shape


def _excludes(shape: str, negatives: Sequence[str], deadline: Deadline) -> bool:
    return not any(fits(shape, word, deadline) for word in negatives)


def implied_negative(
    positives: Sequence[str], negatives: Sequence[str], deadline: Deadline
) -> tuple[str, str] | None:
    """A positive and a negative that every pattern for the positives treats alike, if that is easy to see.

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
                    return positive, negative
            except OutOfTime:
                deadline.check()
    return None


def _common_letters(words: Sequence[str]) -> list[str]:
    return sorted(set(words[0]).intersection(*words))


class _Search:
    def __init__(self, positives: Sequence[str], negatives: Sequence[str], deadline: Deadline) -> None:
        self._covers = covering(positives, deadline)
        self._negatives, self._deadline = negatives, deadline
        self._letters = _common_letters(positives)
        self._widest = min(map(len, positives))
        self._cut_short = False

    def run(self) -> str | None:
        for rounds in count():
            # Past a few variables a round costs nearly as much as the whole search.
            self._cut_short = False
            found = self._round(rounds if rounds <= 4 else 4 + 2 ** (rounds - 5) * 3 // 2)
            if found is not None or not self._cut_short:
                break
        return found

    def _round(self, most_variables: int) -> str | None:
        stack = [self._longer("", most_variables)]
        while stack:
            shape = next(stack[-1], None)
            if shape is None:
                stack.pop()
            elif self._covers(shape) and _excludes(shape, self._negatives, self._deadline):
                return shape
            elif len(shape) < self._widest and self._covers(shape + ANY):
                stack.append(self._longer(shape, most_variables))
        return None

    def _longer(self, shape: str, most_variables: int) -> Iterator[str]:
        """`shape` with one more symbol, the most specific first."""
        yield from (shape + letter for letter in self._letters)
        firsts = [
            i
            for i, symbol in enumerate(shape)
            if symbol == ANY or (symbol > ANY and shape.index(symbol) == i)
        ]
        yield from (repeating(shape, first, len(shape)) for first in firsts)
        if len(firsts) < most_variables:
            yield shape + ANY
        else:
            self._cut_short = True
