"""The lattice Part(n) of the partitions of n slots, and its numbers (Kelly, section 7).

A `Partition` is its equivalence relation as a matrix of bits in one integer: bit `i * n + j` says
that the slots i and j share a block. The meet is then `&`, and refinement is inclusion.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations
from math import comb, factorial, prod
from random import Random
from typing import TypeAlias

from hypolog.search.bitsets import bitset, elements, first, submasks
from hypolog.search.spaces.order import Order

Partition: TypeAlias = int


def stirling(n: int, k: int) -> int:
    """S(n, k): how many partitions of n slots have k blocks."""
    from mpmath import stirling2

    return int(stirling2(n, k, exact=True))


@cache
def bell(n: int) -> int:
    """B(n): how many partitions n slots have, and so how many hypotheses C(n) has."""
    return sum(stirling(n, k) for k in range(n + 1))


def paths(n: int, k: int = 1) -> int:
    """How many paths lead from the bottom of Part(n) to the paper's c(k); c(1) is the top.

    c(k) has k blocks, of which all but one are single slots.
    """
    if not 1 <= k <= n:
        raise ValueError("k must lie between 1 and n")
    return paths_to([n - k + 1])


def paths_to(block_sizes: Sequence[int]) -> int:
    """How many paths lead from the bottom to a partition whose blocks have these sizes."""
    # The merges within one block come in n!(n-1)!/2^(n-1) orders, and the blocks' merges interleave.
    merges = sum(block_sizes) - len(block_sizes)
    return factorial(merges) * prod(map(factorial, block_sizes)) >> merges


def refines(finer: Partition, coarser: Partition) -> bool:
    return finer & coarser == finer


class PartitionLattice(Order[Partition]):
    """Part(n), with the coarser partitions higher up. A block is a set of slots, as bits."""

    def __init__(self, size: int) -> None:
        self.size = size
        #: The cells of the matrix's first row, and those of its first column.
        self.row = first(size)
        self.column = bitset(slot * size for slot in range(size))
        self.bottom: Partition = bitset(slot * size + slot for slot in range(size))
        self.top: Partition = first(size * size)
        self._row_starts = tuple(range(0, size * size, size))
        #: For each number of rows, the cells of those rows that lie left of the diagonal.
        self._triangles = [0, *accumulate(first(slot) << slot * size for slot in range(size))]

    def square(self, block: int) -> int:
        """The cells that say that the slots of `block` are together."""
        return bitset(slot * self.size for slot in elements(block)) * block

    def of_blocks(self, blocks: Iterable[Iterable[int]]) -> Partition:
        """The partition with these disjoint blocks. A slot that is in none stands alone."""
        partition = self.bottom
        for block in blocks:
            partition |= self.square(bitset(block))
        return partition

    def of_values(self, values: Sequence[Hashable]) -> Partition:
        """The partition that puts slots together if they hold equal values."""
        blocks: dict[Hashable, int] = {}
        for slot, value in enumerate(values):
            blocks[value] = blocks.get(value, 0) | 1 << slot
        return sum(blocks[value] << slot * self.size for slot, value in enumerate(values))

    def rows(self, partition: Partition) -> list[int]:
        """For each slot, its block."""
        row = self.row
        return [partition >> start & row for start in self._row_starts]

    def repeats(self, partition: Partition) -> list[tuple[int, int]]:
        """Each slot that is not the first of its block, with an earlier one of it; from right to left."""
        found, size, triangles = [], self.size, self._triangles
        cells = partition & triangles[size]
        while cells:
            found.append(pair := divmod(cells.bit_length() - 1, size))
            cells &= triangles[pair[0]]
        return found

    def blocks(self, partition: Partition) -> list[int]:
        """The blocks, in the order of their first slots."""
        return list(dict.fromkeys(self.rows(partition)))

    def labels(self, partition: Partition) -> list[int]:
        """For each slot, the number of its block."""
        numbers: dict[int, int] = {}
        return [numbers.setdefault(block, len(numbers)) for block in self.rows(partition)]

    def refinement_count(self, partition: Partition) -> int:
        """How many partitions refine this one, itself included."""
        return prod(bell(block.bit_count()) for block in self.blocks(partition))

    def random_refinement(self, partition: Partition, random: Random) -> Partition:
        """One of the refinements, each as likely as any other."""
        pieces = []
        for block in self.blocks(partition):
            slots = list(elements(block))
            random.shuffle(slots)
            while slots:
                (size,) = random.choices(range(1, len(slots) + 1), cum_weights=_block_size_odds(len(slots)))
                pieces.append(slots[:size])
                del slots[:size]
        return self.of_blocks(pieces)

    def bottoms(self) -> list[Partition]:
        return [self.bottom]

    def tops(self) -> list[Partition]:
        return [self.top]

    def above(self, hypothesis: Partition) -> Iterator[Partition]:
        for one, other in combinations(self.blocks(hypothesis), 2):
            yield hypothesis | self.square(one | other)

    def below(self, hypothesis: Partition) -> Iterator[Partition]:
        for block in self.blocks(hypothesis):
            others = hypothesis & ~self.square(block)
            for part in submasks(block & (block - 1)):
                yield others | self.square(part) | self.square(block ^ part)

    def at_most(self, specific: Partition, general: Partition) -> bool:
        return specific & general == specific

    def level(self, hypothesis: Partition) -> int:
        """How many merges lead to it from the bottom."""
        return self.size - len(self.blocks(hypothesis))


@cache
def _block_size_odds(slots: int) -> list[float]:
    """For each size, the share of partitions in which the block of a given slot is no larger."""
    counts = accumulate(comb(slots - 1, size - 1) * bell(slots - size) for size in range(1, slots + 1))
    return [count / bell(slots) for count in counts]
