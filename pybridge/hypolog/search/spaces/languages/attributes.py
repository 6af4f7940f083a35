"""Attribute conjunctions with hierarchies and intervals.

S is one conjunction, the join of the positive rows. Of the negative rows only the *near misses*
matter: those that a generalisation of S can cover without covering another one.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, islice, repeat
from math import prod
from operator import attrgetter, eq
from random import Random

from hypolog.errors import OutOfMemory
from hypolog.result.space import Answer, Count
from hypolog.search.spaces.languages.attribute_order import NOTHING, AttributeOrder, Conjunction
from hypolog.search.spaces.languages.distances import Distances
from hypolog.search.spaces.languages.exclusions import Exclusions
from hypolog.search.spaces.languages.features import feature_of
from hypolog.search.spaces.languages.scales import Scale
from hypolog.search.spaces.languages.votes import Votes
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.problem import Case, Fault, Problem, Split
from hypolog.search.spaces.workshop import Workshop
from hypolog.task.attributes import MISSING
from hypolog.task.space import Arguments, Labelled, SpaceTask
from hypolog.text.printer import formula_text
from hypolog.text.terms import Term

#: G and the count need a bit for each near miss and each condition that it leads to.
MAX_EXCLUSION_BITS = 300_000_000

_DRAWS_PER_MEMBER = 3


class AttributeProblem(Problem[Conjunction]):
    language = "attribute conjunctions"

    def __init__(
        self,
        workshop: Workshop,
        task: SpaceTask,
        examples: Sequence[Labelled],
        summary: tuple[AttributeOrder, list[Labelled]] | None = None,
    ) -> None:
        """`summary` is the order, and some of the examples that say as much as all."""
        super().__init__(workshop, examples)
        self._task, self.stages = task, len(examples)
        self._head = formula_text(task.declared.heads()[0])
        telling = summary[1] if summary else examples
        self._positives = [example for example in telling if example.positive]
        self._negatives = [example for example in telling if not example.positive]
        self._positive_columns, self._negative_columns = map(
            self._columns, (self._positives, self._negatives)
        )
        self._order = summary[0] if summary else self._new_order()
        self._specific = self._join_of_positives()

    @property
    def order(self) -> AttributeOrder:
        return self._order

    @property
    def remarks(self) -> tuple[str, ...]:
        missing = sum(example.arguments.count(MISSING) for example in self.examples)
        return (f"Missing values: {missing:,}. A missing value meets no condition.",) if missing else ()

    def _columns(self, examples: list[Labelled]) -> list[tuple[Term, ...]]:
        return (
            list(zip(*[each.arguments for each in examples], strict=True)) or [()] * self._task.target.arity
        )

    def _new_order(self) -> AttributeOrder:
        columns = list(map(tuple.__add__, self._positive_columns, self._negative_columns))
        return AttributeOrder(list(map(feature_of, self._task.attributes, columns)))

    def _join_of_positives(self) -> Conjunction:
        if not self._positives:
            return NOTHING
        return tuple(scale.join(map(scale.node, values)) for scale, _, values in self._spanning)

    @cached_property
    def _spanning(self) -> list[tuple[Scale, int, set[Term]]]:
        """For each scale: its column, and values of positive rows that bring S to where it is."""
        pairs = zip(self.order.scales, self.order.columns, strict=True) if self._positives else ()
        return [(scale, column, scale.spanning(self._positive_columns[column])) for scale, column in pairs]

    def with_examples(self, examples: Sequence[Labelled]) -> "AttributeProblem":
        """For some of its examples. The scales stay, though by themselves these might suggest others."""
        return AttributeProblem(self.workshop, self._task, examples, (self.order, list(examples)))

    def extended(self, examples: Sequence[Labelled]) -> "AttributeProblem":
        """Unless a new value changes the scales, most of the old data can be left unread."""
        everything, features = [*self.examples, *examples], self.order.features
        if not all(f.knows(v) for each in examples for f, v in zip(features, each.arguments, strict=True)):
            return AttributeProblem(self.workshop, self._task, everything)
        telling = [*self._witnesses(), *self._near_misses, *examples]
        return AttributeProblem(self.workshop, self._task, everything, (self.order, telling))

    def _witnesses(self) -> list[Labelled]:
        """A few positive examples whose join is S."""
        return [
            _least(compress(self._positives, map(eq, self._positive_columns[column], repeat(value))))
            for _, column, values in self._spanning
            for value in values
        ]

    @cached_property
    def _distances(self) -> Distances:
        return Distances(self.order, self._specific, self._negative_columns, self.deadline)

    @cached_property
    def _near_misses(self) -> list[Labelled]:
        """In an order that does not depend on that of the evidence."""
        if self._specific == NOTHING:
            distinct = {self.order.of_row(example.arguments): example for example in self._negatives}
            return [distinct[nodes] for nodes in sorted(distinct)]
        example_at = dict(zip(self._distances.of_rows, self._negatives, strict=True))
        return [example_at[distance] for distance in self._distances.nearest]

    @cached_property
    def _near_nodes(self) -> list[Conjunction]:
        return [self.order.of_row(example.arguments) for example in self._near_misses]

    @cached_property
    def _exclusions(self) -> Exclusions:
        rows, scales = self._near_misses, self.order.scales
        conditions = sum(min(scale.size, len(rows)) if self._specific else scale.size for scale in scales)
        if len(rows) * conditions > MAX_EXCLUSION_BITS:
            raise OutOfMemory(f"{len(rows):,} near misses are too many for these attributes")
        starts = self._specific or [None] * len(scales)
        runs = [
            scale.runs(starts[at], [row[at] for row in self._near_nodes]) for at, scale in enumerate(scales)
        ]
        return Exclusions(runs, len(rows))

    @cached_property
    def _rows(self) -> list[tuple[Conjunction, bool]]:
        return [(self.order.of_row(example.arguments), example.positive) for example in self.examples]

    def fault(self, hypothesis: Conjunction, stages: range) -> Fault:
        fault = Fault.NONE
        for row, positive in self._rows[stages.start : stages.stop]:
            if self.order.at_most(row, hypothesis) != positive:
                fault |= Fault.TOO_SPECIFIC if positive else Fault.TOO_GENERAL
        return fault

    def is_member(self, hypothesis: Conjunction) -> bool:
        return self.order.at_most(self._specific, hypothesis) and not self._covers_a_negative(hypothesis)

    def _covers_a_negative(self, hypothesis: Conjunction) -> bool:
        """For one that is as general as S."""
        if self._specific:
            return self._distances.reaches_a_row(hypothesis)
        return any(self.order.at_most(row, hypothesis) for row in self._near_nodes)

    def is_empty(self) -> bool:
        return self._specific != NOTHING and self._distances.has_zero

    def specific(self, meter: Meter) -> Iterator[Conjunction]:
        meter.examine(self._specific)
        if not self.is_empty():
            yield self._specific

    def general(self, meter: Meter) -> Iterator[Conjunction]:
        if self.is_empty():
            return
        admitted = (lambda _: True) if self._specific else self.order.is_satisfiable
        found = self._exclusions.most_general(meter, admitted)
        yield next(found, NOTHING)
        yield from found

    def count(self, budget: int) -> Count:
        count, exact = self._exclusions.count(budget, self.deadline)
        if self._specific == NOTHING:  # the empty intervals were counted, and are all one hypothesis
            satisfiable = prod(feature.combinations for feature in self.order.features)
            count += 1 + satisfiable - prod(scale.size for scale in self.order.scales)
        return Count(max(count, 1), exact)

    def has_converged(self) -> bool:
        if self._specific:
            return all(map(self._covers_a_negative, self.order.above(self._specific)))
        # Only NOTHING is left just if each of the narrowest conjunctions covers a negative row.
        narrowest = prod(len(feature.narrowest()) for feature in self.order.features)
        return narrowest <= len(self._negatives) and next(self.general(Meter(self.deadline))) == NOTHING

    def members(self) -> Iterator[Conjunction]:
        if self._specific:
            return super().members()
        return self._members_from(self.general(Meter(self.deadline)), self.order.below)

    def sample(self, size: int, random: Random) -> list[Conjunction]:
        draws: list[tuple[Conjunction, int]] = []
        for _ in range(_DRAWS_PER_MEMBER * size):
            self.deadline.check()
            hypothesis, odds = self._exclusions.draw(random)
            if odds and self.order.is_satisfiable(hypothesis):
                draws.append((hypothesis, odds))
        if not draws:
            return list(islice(self.members(), size))
        most = max(odds for _, odds in draws)
        return random.choices([each for each, _ in draws], [odds / most for _, odds in draws], k=size)

    def classify(self, case: Arguments) -> Answer:
        if self._specific == NOTHING:
            return super().classify(case)
        joined = self.order.join(self._specific, self.order.of_row(case))
        if joined == self._specific:
            return Answer.YES
        return Answer.NO if self._covers_a_negative(joined) else Answer.UNDETERMINED

    def suspects(self) -> list[Labelled]:
        covered = [
            each for each, far in zip(self._negatives, self._distances.of_rows, strict=True) if not far
        ]
        return [*self._witnesses(), _least(covered)]

    def splits(self, members: Sequence[Conjunction], cases: Iterable[Case]) -> Iterator[Split]:
        votes = Votes(self.order, members)
        for case in cases:
            self.deadline.check()
            covering = votes.covering(case.arguments)
            yield Split(case, covering, len(members) - covering)

    def imagined_cases(self, members: Sequence[Conjunction]) -> Iterator[Case]:
        return map(Case, Votes(self.order, members).dividing_rows(self.deadline))

    def definition(self, hypothesis: Conjunction) -> str:
        return f"{self._head} <-> {self.order.body_text(hypothesis)}"

    def label(self, hypothesis: Conjunction) -> str:
        return self.order.label(hypothesis)


def _least(examples: Iterable[Labelled]) -> Labelled:
    """One of them, whatever their order."""
    candidates = list(examples)
    try:
        return min(candidates, key=attrgetter("arguments"))
    except TypeError:  # names and numbers in one column
        return min(candidates, key=lambda example: repr(example.arguments))
