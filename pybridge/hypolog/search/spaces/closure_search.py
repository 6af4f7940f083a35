"""PLUCCS and BLUCCS, and the reductions from set cover that make them NP-hard (Kelly, section 8).

In Part(n) the coarser partitions are higher, so "no lower than level k" means "with at most k
blocks". In the boolean lattice the smaller sets are higher. Slots and elements count from 0.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple, TypeAlias

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.sat import new_solver, satisfiable

Blocks: TypeAlias = Collection[Collection[int]]


class Pluccs(NamedTuple):
    """Is there a partition of `n` slots into at most `k` blocks that none of `avoided` refines?

    A partition in `avoided` is a list of blocks; single slots may be left out.
    """

    n: int
    k: int
    avoided: Sequence[Blocks]

    def solve(self, deadline: Deadline | None = None) -> list[list[int]] | None:
        """The blocks of such a partition, or None if there is none."""
        self._check()
        slots = range(self.n)
        leaders = [self._led(slot, slot) for slot in slots]
        model = _satisfy([*self._partitioning(), *self._avoiding()], leaders, self.k, deadline)
        if model is None:
            return None
        blocks: dict[int, list[int]] = {}
        for slot in slots:
            leader = next(leader for leader in slots if self._led(slot, leader) in model)
            blocks.setdefault(leader, []).append(slot)
        return list(blocks.values())

    def _led(self, slot: int, leader: int) -> int:
        """The variable for: `leader` is the first slot of a block that `slot` may be put in."""
        return 1 + slot * self.n + leader

    def _apart(self, slot: int, other: int) -> int:
        return self.n**2 + self._led(slot, other)

    def _partitioning(self) -> Iterable[list[int]]:
        for slot in range(self.n):
            yield [self._led(slot, leader) for leader in range(slot + 1)]
            yield from ([-self._led(slot, leader), self._led(leader, leader)] for leader in range(slot))

    def _avoiding(self) -> Iterable[list[int]]:
        links = [[pair for block in blocks for pair in pairwise(sorted(block))] for blocks in self.avoided]
        yield from ([self._apart(*pair) for pair in pairs] for pairs in links)
        for slot, other in sorted({pair for pairs in links for pair in pairs}):
            for leader in range(slot + 1):
                yield [-self._apart(slot, other), -self._led(slot, leader), -self._led(other, leader)]

    def _check(self) -> None:
        for blocks in self.avoided:
            slots = [slot for block in blocks for slot in block]
            if len(set(slots)) < len(slots) or not all(0 <= slot < self.n for slot in slots):
                raise InputError(f"{blocks} is not a partition of the slots 0 to {self.n - 1}")


class Bluccs(NamedTuple):
    """Is there a set of at most `k` of `n` elements that is included in none of `avoided`?"""

    n: int
    k: int
    avoided: Sequence[Collection[int]]

    def solve(self, deadline: Deadline | None = None) -> list[int] | None:
        """The elements of such a set, or None if there is none."""
        universe = set(range(self.n))
        for subset in self.avoided:
            if not universe.issuperset(subset):
                raise InputError(f"{subset} is not a set of the elements 0 to {self.n - 1}")
        clauses = [[element + 1 for element in universe.difference(subset)] for subset in self.avoided]
        model = _satisfy(clauses, range(1, self.n + 1), self.k, deadline)
        return None if model is None else [element for element in range(self.n) if element + 1 in model]


class SetCover(NamedTuple):
    """Do at most `most` of the `sets` cover the `universe`?"""

    universe: Collection[Hashable]
    sets: Sequence[Collection[Hashable]]
    most: int

    def to_pluccs(self) -> Pluccs:
        """Set i becomes the slots 2i and 2i + 1, which are apart just if it is chosen."""
        count = len(self.sets)
        axioms = [[pair] for pair in combinations(range(2 * count), 2) if pair[0] // 2 != pair[1] // 2]
        uncovered = [
            [(2 * number, 2 * number + 1) for number, subset in enumerate(self.sets) if element in subset]
            for element in self.universe
        ]
        return Pluccs(2 * count, count + self.most, [*axioms, *uncovered])

    def cover_from(self, blocks: Blocks) -> list[int]:
        """The numbers of the sets that a solution of `to_pluccs()` chooses."""
        return sorted({min(block) // 2 for block in blocks if len(block) == 1})

    def to_bluccs(self) -> Bluccs:
        """A solution is itself the numbers of the chosen sets."""
        useless = [
            [number for number, subset in enumerate(self.sets) if element not in subset]
            for element in self.universe
        ]
        return Bluccs(len(self.sets), self.most, useless)


def _satisfy(
    clauses: list[list[int]], counted: Sequence[int], most: int, deadline: Deadline | None
) -> set[int] | None:
    """The true literals of a model in which at most `most` of the `counted` variables are true."""
    from pysat.card import CardEnc

    if most < 0 or not all(clauses):
        return None
    if most < len(counted):
        highest = max([*counted, *(abs(literal) for clause in clauses for literal in clause)])
        clauses = clauses + CardEnc.atmost(list(counted), most, top_id=highest).clauses
    with new_solver() as solver:
        solver.append_formula(clauses)
        return set(solver.get_model() or ()) if satisfiable(solver, deadline or Deadline()) else None
