"""What collapse says of clauses."""

from collections.abc import Mapping
from typing import NamedTuple

from hypolog.result.display import displayed


@displayed
class Collapse(NamedTuple):
    #: None if time ran out first.
    collapses: bool | None
    #: The name of each variable of the general clause, with the text of its term.
    substitution: Mapping[str, str] = {}
    #: Whether the general clause entails the specific one. None where that is not decided.
    entails: bool | None = None
    name: str | None = None

    def __bool__(self) -> bool:
        return _decided(self.collapses)


@displayed
class Equivalence(NamedTuple):
    forward: Collapse
    backward: Collapse

    @property
    def equivalent(self) -> bool | None:
        answers = self.forward.collapses, self.backward.collapses
        return False if False in answers else None if None in answers else True

    def __bool__(self) -> bool:
        return _decided(self.equivalent)


@displayed
class Pairs(NamedTuple):
    answers: tuple[Collapse, ...]
    #: False if the work was stopped before every pair of the file was read.
    is_whole: bool = True
    interrupted: bool = False

    @property
    def undecided(self) -> int:
        return sum(answer.collapses is None for answer in self.answers)


def _decided(answer: bool | None) -> bool:
    if answer is None:
        raise ValueError("this is undecided, so it is neither true nor false")
    return answer
