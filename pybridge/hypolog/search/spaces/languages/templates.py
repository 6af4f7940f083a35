"""Every way to fill the slots of a template with variables: Kelly's C(n), and its existential dual.

A hypothesis is a partition of the slots. Merging slots weakens a universal definition and
strengthens an existential one, so the two have the same lattice, one of them upside down.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, count, islice
from random import Random

from hypolog.result.space import Count
from hypolog.search.bitsets import bitset
from hypolog.search.spaces.languages.fillings import Fillings, refines_any
from hypolog.search.spaces.languages.instances import Instances, NotPatterns
from hypolog.search.spaces.languages.judged import JudgedProblem
from hypolog.search.spaces.languages.judged_templates import JudgedTemplates
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.order import Order
from hypolog.search.spaces.partitions import Partition
from hypolog.search.spaces.problem import Case, Fault, Problem
from hypolog.task.space import Arguments, Labelled
from hypolog.text.facts import fact_of
from hypolog.text.formulas import Atom
from hypolog.text.terms import Term

_ESTIMATE_DRAWS = 1000
#: A sample that needs more draws a member than this is filled up by walking.
_DRAWS_PER_MEMBER = 20
_INSTANCES_PER_QUESTION = 8


class Templates(JudgedTemplates):
    def pose(self, examples: Sequence[Labelled]) -> Problem[Partition]:
        if self.is_ordered_by_collapse:
            return super().pose(examples)
        try:
            return TemplateProblem(self, self._instances, examples)
        except NotPatterns as reason:
            return JudgedProblem(self, examples, f"The template's fillings are tested one by one: {reason}.")

    @cached_property
    def _instances(self) -> Instances:
        return Instances(self.template, self.lattice, self.task.document)


class TemplateProblem(Problem[Partition]):
    """For evidence that patterns of equal arguments can express."""

    def __init__(self, language: JudgedTemplates, instances: Instances, examples: Sequence[Labelled]) -> None:
        super().__init__(language.workshop, examples)
        self._language, self._instances, self._lattice = language, instances, language.lattice
        self.language = language.name
        self._demands = instances.demands(examples, self.deadline)
        self._fillings = Fillings(self._lattice, self._demands)
        self.stages = len(self._demands.barred) + len(self._demands.needed)
        self._too_fine = language.too_fine

    @property
    def order(self) -> Order[Partition]:
        return self._language.order

    @property
    def remarks(self) -> tuple[str, ...]:
        return self._language.remarks

    def with_examples(self, examples: Sequence[Labelled]) -> Problem[Partition]:
        return self._language.pose(examples)

    def fault(self, hypothesis: Partition, stages: range) -> Fault:
        barred, needed = self._demands
        start, stop = (max(0, stage - len(barred)) for stage in (stages.start, stages.stop))
        fault = self._too_fine if refines_any(hypothesis, barred[stages.start : stages.stop]) else Fault.NONE
        if stop and not all(refines_any(hypothesis, patterns) for patterns in needed[start:stop]):
            fault |= self._too_fine.reversed()
        return fault

    def is_member(self, hypothesis: Partition) -> bool:
        return not self._fillings.is_barred(hypothesis) and self._fillings.is_supplied(hypothesis)

    def specific(self, meter: Meter) -> Iterator[Partition]:
        return (self._fillings.finest if self._language.template.is_universal else self._fillings.coarsest)(
            meter
        )

    def general(self, meter: Meter) -> Iterator[Partition]:
        return (self._fillings.coarsest if self._language.template.is_universal else self._fillings.finest)(
            meter
        )

    def is_empty(self) -> bool:
        return next(self._fillings.meets(Meter(self.deadline)), None) is None

    def members(self) -> Iterator[Partition]:
        if self.is_empty():
            return iter(())
        return self._members_from(self._fillings.finest(Meter(self.deadline)), self._lattice.above)

    def count(self, budget: int) -> Count:
        steps = budget // (1 + self._lattice.size**2 // 1000)  # a large matrix makes a step dearer
        if self._instances.is_single and (exact := self._fillings.count(steps, self.deadline)) is not None:
            return Count(exact)
        tickets, draws = self._fillings.draws(Random(0), self.deadline)
        estimate = tickets * len(list(filter(None, islice(draws, _ESTIMATE_DRAWS)))) // _ESTIMATE_DRAWS
        few = budget // self._lattice.size**2
        if estimate > few:
            return Count(estimate, exact=False)
        walked = len(list(islice(self.members(), few + 1)))
        return Count(walked, exact=walked <= few)

    def sample(self, size: int, random: Random) -> list[Partition]:
        _, draws = self._fillings.draws(random, self.deadline)
        drawn = filter(None, islice(draws, size * _DRAWS_PER_MEMBER))
        return list(islice(chain(drawn, self.members()), size))

    def open_cases(self) -> Iterator[Arguments]:
        return self._instances.described()

    def imagined_cases(self, members: Sequence[Partition]) -> Iterator[Case]:
        """New objects with instances that about half of the members have."""
        if not self._instances.is_local or not self._instances.is_single:
            return
        having = {
            pattern: bitset(number for number, member in enumerate(members) if member & pattern == member)
            for pattern in self._unasked_patterns(members)
        }

        def distance(those: int) -> float:
            return abs(those.bit_count() - len(members) / 2)

        for pattern in sorted(having, key=lambda pattern: distance(having[pattern])):
            patterns, those = [pattern], having[pattern]
            # Where facts are open only one answer tells anything, and it tells most about one instance.
            while self._instances.is_closed and len(patterns) < _INSTANCES_PER_QUESTION:
                other = min(having, key=lambda other: distance(those | having[other]))
                if distance(those | having[other]) >= distance(those):
                    break
                patterns.append(other)
                those |= having[other]
            yield self._case_with(patterns)

    def _unasked_patterns(self, members: Sequence[Partition]) -> list[Partition]:
        slots = range(self._lattice.size)
        apart = chain(combinations(slots, 1), islice(combinations(slots, 2), len(members)))
        coarse = (self._lattice.of_values([slot in few for slot in slots]) for few in apart)
        asked = {p for each in self.examples for p in self._instances.patterns(each.arguments, self.deadline)}
        patterns = dict.fromkeys(chain(members, coarse))
        return [pattern for pattern in patterns if self._instances.is_closed or pattern not in asked]

    def _case_with(self, patterns: list[Partition]) -> Case:
        taken = self._language.task.names.union(*(example.arguments for example in self.examples))
        cases, objects = _new_names("c", taken), _new_names("x", taken)
        arguments = tuple(islice(cases, len(self._language.template.head.args)))
        facts: list[tuple[Atom, bool]] = []
        for labels in map(self._lattice.labels, patterns):
            names = list(islice(objects, max(labels) + 1))
            facts += self._instances.stating(arguments, [names[label] for label in labels])
        return Case(arguments, tuple(dict.fromkeys(fact_of(*fact) for fact in facts)))

    def definition(self, hypothesis: Partition) -> str:
        return self._language.definition(hypothesis)

    def label(self, hypothesis: Partition) -> str:
        return self._language.label(hypothesis)


def _new_names(stem: str, taken: set[Term]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{stem}{number}") not in taken)
