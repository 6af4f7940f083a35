"""A learner that is consistent with an informant."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hypolog.deadline import Deadline
from hypolog.search.patterns.conservative import Conservative
from hypolog.search.patterns.descriptive import descriptive_shapes
from hypolog.search.patterns.separation import excludes, last_shape, separating_shape
from hypolog.search.patterns.template import template_shapes
from hypolog.text.pattern import Pattern

_FromText = Callable[[Sequence[str], Deadline], Iterator[str]]


class Consistent(Conservative):
    """Covers every positive and no negative, if any pattern does.

    It prefers a descriptive pattern, unless a plain template fits as well and says more.
    """

    uses_negatives = True

    def keeps_correct_guess(self) -> bool:
        return self._guess is not None and self._guess.shortest == self._shortest

    def _is_outdated(self, guess: Pattern, deadline: Deadline) -> bool:
        # No text refutes a template that is too general; but new shortest strings, of which there are only
        # finitely many, may allow better.
        new = [self._length(text) for text, positive in self._unchecked if positive]
        improvable = guess.shortest < self._shortest and self._shortest in new
        return improvable or super()._is_outdated(guess, deadline)

    def _search(self, deadline: Deadline) -> Pattern | None:
        template = self._separating(template_shapes, deadline)
        if template is None:
            return super()._search(deadline)
        try:
            descriptive = self._separating(descriptive_shapes, deadline)
        finally:
            self.draft = template
        if descriptive is None:
            return template
        # Strings of one length line up as they are: what a template adds by shifting them is chance.
        shifted = len(set(map(self._length, self.positives))) > 1
        return template if shifted and _says_more(template, descriptive) else descriptive

    def _separating(self, shapes: _FromText, deadline: Deadline) -> Pattern | None:
        return self._search_with(partial(self._search_on, partial(_if_separating, shapes)), deadline)

    def _shapes(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Iterator[str]:
        if shape := separating_shape(positives, negatives, deadline):
            yield shape


def _if_separating(
    shapes: _FromText, positives: list[str], negatives: list[str], deadline: Deadline
) -> Iterator[str]:
    shape = last_shape(shapes, positives, deadline)
    if excludes(shape, negatives, deadline):
        yield shape


def _says_more(first: Pattern, second: Pattern) -> bool:
    """More constants, and more constants and repeats together."""

    def counts(pattern: Pattern) -> tuple[int, int]:
        size = len(pattern.symbols)
        return size - sum(pattern.occurrences.values()), size - len(pattern.variables)

    return all(map(operator.gt, counts(first), counts(second)))
