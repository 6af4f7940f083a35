"""The partitions that meet the demands of a template's evidence (see instances.py)."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice, repeat
from random import Random

from hypolog.deadline import Deadline
from hypolog.search.spaces.languages.instances import Demands
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.partitions import Partition, PartitionLattice
from hypolog.search.spaces.transversals import finest_escapes

#: Finding the coarsest of some patterns takes quadratic time, and only saves time later.
_PATTERNS_COMPARED = 300
_ROOFS = 1000


class Fillings:
    def __init__(self, lattice: PartitionLattice, demands: Demands) -> None:
        self._lattice = lattice
        self._barred = _coarsest(demands.barred)
        choices = {tuple(_coarsest(patterns)) for patterns in demands.needed}
        self._needed = sorted(choices, key=lambda patterns: (len(patterns), patterns))

    def is_barred(self, partition: Partition) -> bool:
        return refines_any(partition, self._barred)

    def is_supplied(self, partition: Partition) -> bool:
        return all(refines_any(partition, patterns) for patterns in self._needed)

    def finest(self, meter: Meter) -> Iterator[Partition]:
        return finest_escapes(self._lattice, self._barred, meter, self.is_supplied if self._needed else None)

    def coarsest(self, meter: Meter) -> Iterator[Partition]:
        for partition in self.meets(meter):
            if not self._needed or not any(map(self.is_supplied, self._lattice.above(partition))):
                yield partition

    def meets(self, meter: Meter) -> Iterator[Partition]:
        """Members that are the meet of a needed pattern from each example. Every member refines one.

        A branch passes over the refinements of its elder siblings, so that none is met twice.
        """
        meter.examine(self._lattice.top)
        waiting: list[tuple[Partition, int, list[Partition]]] = [(self._lattice.top, 0, [])]
        while waiting:
            partition, supplied, passed = waiting.pop()
            if self.is_barred(partition):
                continue
            while supplied < len(self._needed) and refines_any(partition, self._needed[supplied]):
                supplied += 1
            if supplied == len(self._needed):
                yield partition
                continue
            meets = _coarsest(partition & pattern for pattern in self._needed[supplied])
            branches = []
            for meet in meets:
                if not refines_any(meet, passed):
                    meter.examine(meet)
                    branches.append((meet, supplied + 1, passed))
                    passed = [*passed, meet]
            waiting += reversed(branches)

    def roofs(self, deadline: Deadline) -> list[Partition]:
        """A few partitions, one of which every member refines: `meets`, or else one example's patterns."""
        meets = list(islice(self.meets(Meter(deadline)), _ROOFS + 1))
        return meets if len(meets) <= _ROOFS else list(self._needed[0])

    def count(self, budget: int, deadline: Deadline) -> int | None:
        """The number of members, unless it takes more than `budget` steps.

        By inclusion and exclusion, a set of partitions is a weighted sum of the sets of refinements of
        a few, and two such sets intersect in that of the meet.
        """
        members = {self._lattice.top: 1}
        for patterns, wanted in [*((each, True) for each in self._needed), (self._barred, False)]:
            outside = dict(members)
            for pattern in patterns:
                deadline.check()
                if (budget := budget - len(outside)) < 0:
                    return None
                outside = _less(outside, ((term & pattern, weight) for term, weight in outside.items()))
            members = _less(members, outside.items()) if wanted else outside
        return sum(weight * self._lattice.refinement_count(term) for term, weight in members.items())

    def draws(self, random: Random, deadline: Deadline) -> tuple[int, Iterator[Partition | None]]:
        """Karp and Luby's method: how many tickets there are, and draws. Each member has just one ticket."""
        roofs = self.roofs(deadline)
        totals = list(accumulate(map(self._lattice.refinement_count, roofs)))

        def draw() -> Partition | None:
            deadline.check()
            number = bisect(totals, random.randrange(totals[-1]))
            partition = self._lattice.random_refinement(roofs[number], random)
            is_lost = refines_any(partition, roofs[:number]) or self.is_barred(partition)
            return partition if not is_lost and self.is_supplied(partition) else None

        return totals[-1], (draw() for _ in repeat(None))


def refines_any(partition: Partition, patterns: Iterable[Partition]) -> bool:
    for pattern in patterns:  # noqa: SIM110 (twice as fast as any)
        if partition & pattern == partition:
            return True
    return False


def _coarsest(patterns: Iterable[Partition]) -> list[Partition]:
    """The coarse ones first, without those that refine one of the first few."""
    kept: list[Partition] = []
    for pattern in sorted(set(patterns), key=lambda pattern: (-pattern.bit_count(), pattern)):
        if not refines_any(pattern, islice(kept, _PATTERNS_COMPARED)):
            kept.append(pattern)
    return kept


def _less(terms: dict[Partition, int], taken: Iterable[tuple[Partition, int]]) -> dict[Partition, int]:
    rest = dict(terms)
    for term, weight in taken:
        rest[term] = rest.get(term, 0) - weight
    return {term: weight for term, weight in rest.items() if weight}
