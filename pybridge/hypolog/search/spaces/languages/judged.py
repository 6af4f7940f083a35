"""Languages whose hypotheses are tested one at a time, by the same verdicts as `hypolog check`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from random import Random
from typing import Generic

from hypolog.result.space import Answer, Count
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.order import H, Order
from hypolog.search.spaces.problem import Fault, Problem
from hypolog.search.spaces.workshop import Workshop
from hypolog.task.space import Arguments, Labelled, SpaceTask
from hypolog.text.printer import definition_text
from hypolog.text.syntax import Definition

#: What finding one member costs, in the steps of a count's budget.
_STEPS_PER_MEMBER = 30


class JudgedLanguage(ABC, Generic[H]):
    """A language with the facts of a task, ready for any examples."""

    name: str
    remarks: tuple[str, ...] = ()

    def __init__(self, workshop: Workshop, task: SpaceTask) -> None:
        self.workshop, self.task = workshop, task

    @property
    @abstractmethod
    def order(self) -> Order[H]: ...

    @abstractmethod
    def formula(self, hypothesis: H) -> Definition: ...

    def definition(self, hypothesis: H) -> str:
        return definition_text(self.formula(hypothesis))

    def label(self, hypothesis: H) -> str:
        return self.definition(hypothesis).partition(" <-> ")[2]

    def pose(self, examples: Sequence[Labelled]) -> Problem[H]:
        return JudgedProblem(self, examples)

    def find_members(self, problem: Problem[H], meter: Meter) -> Iterator[H]:
        """Every member, testing no hypothesis twice."""
        for hypothesis in self.order:
            meter.examine(hypothesis)
            if problem.is_member(hypothesis):
                yield hypothesis

    def estimate(self, problem: Problem[H], random: Random) -> int | None:
        """About how many members there are, or None if the language is small enough to count."""
        return None

    def lowest(self, members: list[H], meter: Meter) -> Iterable[H]:
        return _minimal(self.order, members, meter)

    def highest(self, members: list[H], meter: Meter) -> Iterable[H]:
        return _minimal(self.order.reversed(), members, meter)

    def order_around(self, members: list[H], most: int) -> tuple[Order[H], bool]:
        return self.order, True


class JudgedProblem(Problem[H]):
    """One search finds all members. It counts as the work for S."""

    jury_size = 200

    def __init__(self, language: JudgedLanguage[H], examples: Sequence[Labelled], why: str = "") -> None:
        super().__init__(language.workshop, examples)
        self._language, self._why = language, why
        self.language, self.stages = language.name, max(1, len(examples))
        from hypolog.search.spaces.languages.judge import Judge

        self._judge = Judge(language.workshop, language.task, examples)
        self._restart()

    @property
    def order(self) -> Order[H]:
        return self._language.order

    @property
    def remarks(self) -> tuple[str, ...]:
        return (*self._language.remarks, *filter(None, [self._why]), *self._judge.remarks)

    def with_examples(self, examples: Sequence[Labelled]) -> Problem[H]:
        return self._language.pose(examples)

    def fault(self, hypothesis: H, stages: range) -> Fault:
        self.deadline.check()
        return self._judge.fault(self._language.formula(hypothesis), stages)

    def _restart(self) -> None:
        self._found: list[H] = []
        self._meter = Meter(self.deadline)
        self._search = self._language.find_members(self, self._meter)

    def members(self) -> Iterator[H]:
        """The search goes only as far as it is needed, and on from there the next time."""
        for position in count():
            if position == len(self._found):
                self._meter.deadline = self.deadline
                try:
                    self._found.extend(islice(self._search, 1))
                except BaseException:
                    self._restart()
                    raise
            if position >= len(self._found):
                return
            yield self._found[position]

    def is_empty(self) -> bool:
        return not any(True for _ in self.members())

    def count(self, budget: int) -> Count:
        few = budget // _STEPS_PER_MEMBER
        found = len(list(islice(self.members(), few + 1)))
        if found > few and (estimate := self._language.estimate(self, Random(0))) is not None:
            return Count(max(found, estimate), exact=False)
        return Count(len(list(self.members())))

    def specific(self, meter: Meter) -> Iterator[H]:
        members = list(self.members())
        meter.add(self._meter)
        yield from self._language.lowest(members, meter)

    def general(self, meter: Meter) -> Iterator[H]:
        yield from self._language.highest(list(self.members()), meter)

    def classify(self, case: Arguments) -> Answer:
        may_hold, may_fail = (
            any(map(self.extended([Labelled(case, label)]).is_member, self.members()))
            for label in (True, False)
        )
        # Neither may be left, if the mere existence of a new object refutes the members.
        return Answer.UNDETERMINED if may_hold == may_fail else Answer.YES if may_hold else Answer.NO

    def open_cases(self) -> Iterable[Arguments]:
        return self._judge.cases()

    def order_around(self, members: list[H], most: int) -> tuple[Order[H], bool]:
        return self._language.order_around(members, most)

    def definition(self, hypothesis: H) -> str:
        return self._language.definition(hypothesis)

    def label(self, hypothesis: H) -> str:
        return self._language.label(hypothesis)


def _minimal(order: Order[H], members: list[H], meter: Meter) -> Iterator[H]:
    """A member just below settles most cases. Joint faults can hide one that is further down."""
    known = set(members)
    minimal: list[H] = []
    for member in sorted(members, key=order.level):
        meter.deadline.check()
        if known.isdisjoint(order.below(member)) and not meter.is_above_any(order, member, minimal):
            minimal.append(member)
            yield member
