"""A hypothesis language together with some evidence: what the core asks of every language."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Flag, auto
from itertools import islice
from random import Random
from typing import Generic, NamedTuple, TypeAlias

from hypolog.deadline import Deadline
from hypolog.result.space import Answer, Count
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.order import H, Order
from hypolog.search.spaces.workshop import Workshop
from hypolog.task.space import Arguments, Labelled
from hypolog.text.facts import Fact


class Fault(Flag):
    """Why the evidence refutes a hypothesis."""

    NONE = 0
    #: It leaves out a positive example, and so does all that is below it.
    TOO_SPECIFIC = auto()
    #: It covers a negative example, and so does all that is above it.
    TOO_GENERAL = auto()
    #: No values of the unknown facts suit all examples at once. That says nothing of its neighbours.
    JOINT = auto()

    def reversed(self) -> "Fault":
        """The fault as it looks in the order upside down."""
        return _REVERSED.get(self, self)


_REVERSED = {Fault.TOO_SPECIFIC: Fault.TOO_GENERAL, Fault.TOO_GENERAL: Fault.TOO_SPECIFIC}

#: Tests a hypothesis against the evidence of some stages. It is known to fit the earlier ones.
Test: TypeAlias = Callable[[H, range], Fault]


class Case(NamedTuple):
    arguments: Arguments
    #: Facts about objects that are only imagined.
    given: tuple[Fact, ...] = ()


class Split(NamedTuple):
    """How many of some members would remain after each answer about a case."""

    case: Case
    if_yes: int
    if_no: int

    @property
    def worst(self) -> tuple[int, int]:
        """Less is nearer to halving."""
        return max(self.if_yes, self.if_no), min(self.if_yes, self.if_no)


class Problem(ABC, Generic[H]):
    """It never changes. Its searches are the default method, which meets no hypothesis twice."""

    #: What a report calls the language.
    language: str
    #: How many pieces of evidence the paper's algorithms receive, one after another.
    stages: int
    jury_size = 1000

    def __init__(self, workshop: Workshop, examples: Sequence[Labelled]) -> None:
        self.workshop = workshop
        self.examples = examples

    @property
    def deadline(self) -> Deadline:
        return self.workshop.deadline

    @property
    @abstractmethod
    def order(self) -> Order[H]: ...

    def order_around(self, members: list[H], most: int) -> tuple[Order[H], bool]:
        """An order to draw the members in, and whether it is the language's whole order."""
        return self.order, True

    @property
    def remarks(self) -> tuple[str, ...]:
        """What the user should know about the answers so far."""
        return ()

    @abstractmethod
    def with_examples(self, examples: Sequence[Labelled]) -> "Problem[H]":
        """The same language and facts with other examples."""

    def extended(self, examples: Sequence[Labelled]) -> "Problem[H]":
        return self.with_examples([*self.examples, *examples])

    @abstractmethod
    def fault(self, hypothesis: H, stages: range) -> Fault:
        """A `Test`."""

    @abstractmethod
    def specific(self, meter: Meter) -> Iterator[H]:
        """S, lazily, in an order that does not depend on that of the evidence."""

    @abstractmethod
    def general(self, meter: Meter) -> Iterator[H]:
        """G, likewise."""

    @abstractmethod
    def is_empty(self) -> bool: ...

    @abstractmethod
    def count(self, budget: int) -> Count:
        """The number of members of a space that is not empty; exact if `budget` steps suffice."""

    @abstractmethod
    def definition(self, hypothesis: H) -> str:
        """The hypothesis in .hyp syntax."""

    def label(self, hypothesis: H) -> str:
        """A short name for a drawing."""
        return self.definition(hypothesis).partition(" <-> ")[2]

    def is_member(self, hypothesis: H) -> bool:
        return not self.fault(hypothesis, range(self.stages))

    def members(self) -> Iterator[H]:
        """Every member once."""
        return self._members_from(self.specific(Meter(self.deadline)), self.order.above)

    def _members_from(self, starts: Iterable[H], neighbours: Callable[[H], Iterable[H]]) -> Iterator[H]:
        met, found = set(), []
        waiting = [starts]
        while waiting:
            for hypothesis in waiting.pop():
                self.deadline.check()
                if hypothesis not in met:
                    met.add(hypothesis)
                    if self.is_member(hypothesis):
                        found.append(hypothesis)
                        yield hypothesis
            if found:
                waiting.append(neighbours(found.pop()))

    def sample(self, size: int, random: Random) -> list[H]:
        """Members drawn at random, for a space that has more than `size`."""
        return random.sample(list(self.members()), size)

    def jury(self, count: Count) -> tuple[list[H], bool]:
        """Members to weigh questions with, and whether they split exactly as all `count` do."""
        if count.exact and int(count) <= self.jury_size:
            return list(self.members()), True
        return self.sample(self.jury_size, Random(0)), False

    def has_converged(self) -> bool:
        """Whether one member is left."""
        return len(list(islice(self.members(), 2))) == 1

    def classify(self, case: Arguments) -> Answer:
        """An answer follows just if the opposite one would refute every member."""
        if self.extended([Labelled(case, False)]).is_empty():
            return Answer.YES
        return Answer.NO if self.extended([Labelled(case, True)]).is_empty() else Answer.UNDETERMINED

    def suspects(self) -> Sequence[Labelled]:
        """Examples that by themselves empty a space that is empty."""
        return self.examples

    def survivors(self, hypotheses: Sequence[H]) -> int:
        """How many of the hypotheses are members."""
        return sum(map(self.is_member, hypotheses))

    def splits(self, members: Sequence[H], cases: Iterable[Case]) -> Iterator[Split]:
        """What the answers would do. The facts of the cases must be in this problem's evidence."""
        for case in cases:
            answered = (self.extended([Labelled(case.arguments, answer)]) for answer in (True, False))
            yield Split(case, *(problem.survivors(members) for problem in answered))

    def open_cases(self) -> Iterable[Arguments]:
        """Cases that the facts describe."""
        return ()

    def imagined_cases(self, members: Sequence[H]) -> Iterable[Case]:
        """Cases that promise to halve `members`, the best first."""
        return ()
