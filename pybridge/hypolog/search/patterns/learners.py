"""The learners from text, and all pattern learners by name."""

from collections.abc import Callable, Iterator

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.incremental import Learner
from hypolog.search.patterns.conservative import Conservative
from hypolog.search.patterns.consistent import Consistent
from hypolog.search.patterns.descriptive import descriptive_shapes
from hypolog.search.patterns.enumeration import Enumeration
from hypolog.search.patterns.extended_regular import extended_regular_shapes
from hypolog.search.patterns.lange_wiehagen import Finite, LangeWiehagen
from hypolog.search.patterns.one_variable import one_variable_shapes
from hypolog.search.patterns.readable import Readable
from hypolog.task.strings import Labelled
from hypolog.text.pattern import Pattern


class Descriptive(Conservative):
    """Angluin: no pattern with a smaller language covers the positives."""

    def _shapes(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Iterator[str]:
        return descriptive_shapes(positives, deadline)


class OneVariable(Conservative):
    """Angluin: descriptive among patterns with one variable, in polynomial time."""

    def _shapes(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Iterator[str]:
        return one_variable_shapes(positives, deadline)


class Regular(Conservative):
    """Shinohara: descriptive among patterns that repeat no variable, in polynomial time."""

    def _shapes(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Iterator[str]:
        return descriptive_shapes(positives, deadline, regular=True)


class ExtendedRegular(Conservative):
    """Shinohara: as Regular, with variables that may be empty."""

    erasing = True

    def _shapes(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Iterator[str]:
        return extended_regular_shapes(positives, deadline)


LEARNERS: dict[str, Callable[[bool], Learner[Labelled, Pattern]]] = {
    "readable": Readable,
    "consistent": Consistent,
    "lange-wiehagen": LangeWiehagen,
    "descriptive": Descriptive,
    "one-variable": OneVariable,
    "regular": Regular,
    "extended-regular": ExtendedRegular,
    "enumeration": Enumeration,
    "finite": Finite,
}


def pattern_learner(method: str = "readable", tokens: bool = False) -> Learner[Labelled, Pattern]:
    """A new learner, by its name in LEARNERS."""
    if method not in LEARNERS:
        raise InputError(f"there is no method {method!r}", fix=f"The methods are {', '.join(LEARNERS)}.")
    return LEARNERS[method](tokens)
