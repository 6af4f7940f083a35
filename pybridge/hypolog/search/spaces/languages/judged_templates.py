"""The fillings of any template, tested one by one. templates.py does better where patterns suffice."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate, combinations
from random import Random
from typing import TypeAlias

from hypolog.search.bitsets import elements, submasks
from hypolog.search.spaces.languages.collapsing import Terms, collapse_order, literal_term
from hypolog.search.spaces.languages.judged import JudgedLanguage
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.order import Order
from hypolog.search.spaces.partitions import Partition, PartitionLattice, bell
from hypolog.search.spaces.problem import Fault, Problem
from hypolog.search.spaces.workshop import Workshop
from hypolog.task.space import SpaceTask
from hypolog.task.template import Template
from hypolog.text.english import counted
from hypolog.text.formulas import Atom
from hypolog.text.syntax import Definition

#: Up to this many slots, the fillings of a template that repeats a relation are compared by collapse.
MAX_COLLAPSED_SLOTS = 8

_ESTIMATE_DRAWS = 1000

_Children: TypeAlias = Callable[[Partition], Iterator[Partition]]


class JudgedTemplates(JudgedLanguage[Partition]):
    def __init__(self, workshop: Workshop, task: SpaceTask, template: Definition) -> None:
        super().__init__(workshop, task)
        self.template = Template(template)
        self.lattice = PartitionLattice(self.template.size)
        kind = "universal" if self.template.is_universal else "existential"
        self.name = f"{kind} template with {counted(self.template.size, 'slot')}"
        self.too_fine = Fault.TOO_SPECIFIC if self.template.is_universal else Fault.TOO_GENERAL
        kinds = [(a.name, sign) for a, sign in self.template.literals or () if isinstance(a, Atom)]
        repeats = len(set(kinds)) < len(kinds)
        #: Only if a relation repeats can one filling entail another that it does not refine.
        self.is_ordered_by_collapse = repeats and self.template.size <= MAX_COLLAPSED_SLOTS
        if repeats and not self.is_ordered_by_collapse:
            self.remarks = (
                f"With over {MAX_COLLAPSED_SLOTS} slots, fillings are ordered by their patterns alone:"
                " as a relation repeats, some that are listed may entail others.",
            )

    @cached_property
    def order(self) -> Order[Partition]:
        if self.is_ordered_by_collapse:
            fillings = self._unlike_fillings()
            existential = collapse_order(self.workshop, fillings, list(map(self._terms, fillings)))
            return existential.reversed() if self.template.is_universal else existential
        return self.lattice if self.template.is_universal else self.lattice.reversed()

    def _unlike_fillings(self) -> list[Partition]:
        """Without those that exchanging two like literals turns into an earlier one, which says the same."""
        literals, lattice = self.template.literals or [], self.lattice
        ends = accumulate(literal.slots for literal in literals)
        spans = [
            (literal, slice(end - literal.slots, end)) for literal, end in zip(literals, ends, strict=True)
        ]
        exchanges = [(one, other) for (a, one), (b, other) in combinations(spans, 2) if a == b]
        positions = {filling: position for position, filling in enumerate(lattice)}

        def exchanged(filling: Partition, one: slice, other: slice) -> Partition:
            labels = lattice.labels(filling)
            labels[one], labels[other] = labels[other], labels[one]
            return lattice.of_values(labels)

        return [
            filling
            for filling, position in positions.items()
            if all(positions[exchanged(filling, *pair)] >= position for pair in exchanges)
        ]

    def _terms(self, partition: Partition) -> Terms:
        literals = self.template.filled_literals(self.lattice.labels(partition))
        return tuple(literal_term(literal, self.template.head) for literal in literals)

    def formula(self, hypothesis: Partition) -> Definition:
        return self.template.filled(self.lattice.labels(hypothesis))

    def definition(self, hypothesis: Partition) -> str:
        return self.template.text(self.lattice.repeats(hypothesis))

    def label(self, hypothesis: Partition) -> str:
        """The slots that share a variable, as in the paper's Figure 1."""
        between = "" if self.lattice.size < 10 else ","
        blocks = map(elements, self.lattice.blocks(hypothesis))
        return "|".join(between.join(str(slot + 1) for slot in block) for block in blocks)

    def find_members(self, problem: Problem[Partition], meter: Meter) -> Iterator[Partition]:
        """Walk a spanning tree of the lattice, from the end that the evidence lets it stay near."""
        if self.is_ordered_by_collapse:
            yield from super().find_members(problem, meter)
        elif problem.fault(self.lattice.top, range(problem.stages)) == self.too_fine.reversed():
            yield from _walk(problem, meter, self.lattice.bottom, self._coarser, self.too_fine.reversed())
        else:
            yield from _walk(problem, meter, self.lattice.top, self._finer, self.too_fine)

    def estimate(self, problem: Problem[Partition], random: Random) -> int | None:
        lattice = self.lattice
        if self.is_ordered_by_collapse or bell(lattice.size) <= _ESTIMATE_DRAWS:
            return None
        drawn = [lattice.random_refinement(lattice.top, random) for _ in range(_ESTIMATE_DRAWS)]
        return bell(lattice.size) * problem.survivors(drawn) // _ESTIMATE_DRAWS

    def _finer(self, partition: Partition) -> Iterator[Partition]:
        """Blocks leave that of the first slot in the order of their own first slots."""
        square, blocks = self.lattice.square, self.lattice.blocks(partition)
        first, last_start = blocks[0], blocks[-1] & -blocks[-1]
        for part in submasks(first & -(last_start << 1)):
            yield partition & ~square(first) | square(part) | square(first ^ part)

    def _coarser(self, partition: Partition) -> Iterator[Partition]:
        """Slots join an earlier block from left to right."""
        blocks = self.lattice.blocks(partition)
        last_joined = max((block & (block - 1)).bit_length() for block in blocks)
        for slot in range(last_joined, self.lattice.size):
            yield from (partition | self.lattice.square(b | 1 << slot) for b in blocks if b < 1 << slot)


def _walk(
    problem: Problem[Partition], meter: Meter, root: Partition, children: _Children, fatal: Fault
) -> Iterator[Partition]:
    meter.examine(root)
    fault = problem.fault(root, range(problem.stages))
    if not fault:
        yield root
    if fatal not in fault:
        for child in children(root):
            yield from _walk(problem, meter, child, children, fatal)
