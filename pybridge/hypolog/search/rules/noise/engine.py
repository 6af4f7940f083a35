"""The calls of prolog/hypolog/parts_service.pl, in Python's types."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from hypolog.search.rules.engine import Prices, Report, Target, received_atoms, sent_atoms
from hypolog.task.model import Atom
from hypolog.text.terms import Term, struct

Body = tuple[Atom, ...]


class Found(NamedTuple):
    number: int
    #: With the head, as Candidate.cost.
    cost: int
    variables: int
    #: The required variables of the head that it lacks.
    missing: int
    may_negate: int
    cover: int


class Quest(NamedTuple):
    """The settings of one round; see prolog/hypolog/round.pl."""

    positives: int
    negatives: int
    prices: Prices
    max_size: int
    max_rows: int
    max_work: int
    width: int | None = None
    start: Body = ()
    joined: bool = False
    skip: int = 0


def repeated_positives(target: Target) -> frozenset[int]:
    return frozenset(target.prolog.call("parts_service", struct("repeated_positives", target.number)))


class PartEngine:
    def __init__(self, target: Target, positives: Sequence[int], negatives: Sequence[int]) -> None:
        self._target = target
        self._call("take_whole_sample", tuple(positives), tuple(negatives))
        self.body, self.negation, self.nearby = cache(self._body), cache(self._negation), cache(self._nearby)

    def put_off(self, inferences: int) -> list[str]:
        """Do without the relations whose calls take more than this, and name them."""
        names: list[str] = self._call("put_off", inferences)
        return names

    def find(self, quest: Quest) -> tuple[list[Found], Report]:
        values: dict[str, Any] = quest._asdict() | {
            "prices": struct("prices", *quest.prices),
            "width": quest.width or "all",
            "start": sent_atoms(quest.start),
        }
        text, work, limits, done = self._call(
            "find_parts", tuple(struct(*option) for option in values.items())
        )
        found = [Found(*(int(field, 16) for field in line.split())) for line in text.splitlines()]
        return found, Report(0, work + 3 * len(found), frozenset(limits), done)

    def measure(self, bodies: Iterable[Body]) -> tuple[list[int], int]:
        """Their covers, and the work."""
        masks, work = self._call("measure_bodies", tuple(map(sent_atoms, bodies)))
        return [int(mask, 16) for mask in masks], work + 30 * len(masks)

    def widen(self) -> bool:
        """Go on to the literals that are seldom needed. Were any left out so far?"""
        return bool(self._call("widen"))

    def opposite(self, name: str) -> str:
        return str(self._call("opposite_threshold", name))

    def inequality(self) -> Atom | None:
        return next(iter(received_atoms(self._call("inequality"))), None)

    def is_whole(self) -> bool:
        """Whether parts can have every constant and threshold of the data."""
        return bool(self._call("is_whole"))

    def head_choices(self) -> list[Body]:
        return list(map(received_atoms, self._call("head_choices")))

    def within_type_limits(self, body: Body) -> bool:
        return bool(self._call("within_type_limits", sent_atoms(body)))

    def _body(self, number: int) -> Body:
        return received_atoms(self._call("part_body", number))

    def _negation(self, body: Body) -> Atom:
        return received_atoms([self._call("negation", sent_atoms(body))])[0]

    def _nearby(self, name: str) -> list[str]:
        names: list[str] = self._call("nearby_thresholds", name)
        return names

    def _call(self, name: str, *arguments: Term) -> Any:
        return self._target.prolog.call("parts_service", struct(name, self._target.number, *arguments))
