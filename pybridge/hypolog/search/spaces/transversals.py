"""The finest partitions that refine none of some patterns, found without walking the lattice.

A block *escapes* a pattern if it holds two slots that the pattern separates. A partition that
escapes every pattern is among the finest just if no block can be cut in two: each cut must have a
pattern of its own, which only that block escapes and neither of its parts does.

Every refinement of a partition with that property has it too. So the search merges blocks, always
for the sake of a pattern that is not yet escaped, and turns back where the property is lost. Once
it is done with a merge it forbids it in the later branches, and so meets no partition twice.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from hypolog.search.bitsets import common, elements, first, flagged, smallest, submasks
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.partitions import Partition, PartitionLattice


class _Block(NamedTuple):
    """Sets of patterns are bits, by their position."""

    slots: int
    square: int
    escaped: int
    #: For each cut in two, the patterns that the block escapes and neither part does.
    cuts: tuple[int, ...]


def finest_escapes(
    lattice: PartitionLattice,
    patterns: Sequence[Partition],
    meter: Meter,
    admitted: Callable[[Partition], bool] | None = None,
) -> Iterator[Partition]:
    """Each finest partition that refines no pattern, among those `admitted`.

    What is admitted must include all its refinements.
    """
    return _Search(lattice, patterns, meter, admitted).run()


class _Search:
    """A block goes by its first slot. `allowed` is the symmetric matrix of the merges still open."""

    def __init__(
        self,
        lattice: PartitionLattice,
        patterns: Sequence[Partition],
        meter: Meter,
        admitted: Callable[[Partition], bool] | None,
    ) -> None:
        self._lattice, self._meter, self._admitted = lattice, meter, admitted
        self._separated = [lattice.top ^ pattern for pattern in patterns]
        size = lattice.size
        self._upper_half = sum((lattice.row ^ first(slot + 1)) << slot * size for slot in range(size))
        self._escaped = cache(self._find_escaped)
        self._block = cache(self._make_block)

    def run(self) -> Iterator[Partition]:
        bottom = self._lattice.bottom
        self._meter.examine(bottom)
        if self._admitted and not self._admitted(bottom):
            return
        if self._separated:
            yield from self._grow(bottom, {}, first(len(self._separated)), 0, self._lattice.top ^ bottom)
        else:
            yield bottom

    def _grow(
        self, partition: Partition, blocks: dict[int, _Block], missed: int, once: int, allowed: int
    ) -> Iterator[Partition]:
        """`blocks` has no single slots. No block escapes a `missed` pattern; just one, one in `once`."""
        size, examine, admitted = self._lattice.size, self._meter.examine, self._admitted
        allowed = self._without_harmful(allowed, blocks, once)
        for cell in elements(smallest(self._separated, missed, allowed & self._upper_half)):
            kept, gone = divmod(cell, size)
            allowed ^= 1 << cell | 1 << gone * size + kept
            if kept in blocks or gone in blocks:
                block, new_once = self._merged(blocks, kept, gone)
            elif block := self._block(1 << kept | 1 << gone):
                # No harmful merge is allowed, so two single slots need no test.
                new_once = once & ~block.escaped | missed & block.escaped
            if block is None:
                continue
            coarser = partition | block.square
            examine(coarser)
            if admitted and not admitted(coarser):
                continue
            if still_missed := missed & ~block.escaped:
                new_blocks = {**blocks, kept: block}
                new_blocks.pop(gone, None)
                inherited = self._inherited(allowed, kept, gone)
                yield from self._grow(coarser, new_blocks, still_missed, new_once, inherited)
            else:
                yield coarser

    def _without_harmful(self, allowed: int, blocks: dict[int, _Block], once: int) -> int:
        """Drop the merges that would escape all the patterns that some cut has to itself."""
        for block in blocks.values():
            for cut in block.cuts:
                allowed ^= common(self._separated, cut & once, allowed)
        return allowed

    def _merged(self, blocks: dict[int, _Block], kept: int, gone: int) -> tuple[_Block | None, int]:
        """The new block and `once`; but no block if the merge leaves a cut with no pattern of its own."""
        others = blocks.copy()
        one, other = others.pop(kept, None), others.pop(gone, None)
        new = self._block((one.slots if one else 1 << kept) | (other.slots if other else 1 << gone))
        if new is None:
            return None, 0
        escaped, twice = new.escaped, 0
        for block in others.values():
            twice |= escaped & block.escaped
            escaped |= block.escaped
        once = escaped ^ twice
        # The other blocks keep their patterns, since the merge is not a harmful one.
        for cut in new.cuts:
            if not cut & once:
                return None, 0
        return new, once

    def _inherited(self, allowed: int, kept: int, gone: int) -> int:
        """The merged block may join only what both of its parts might."""
        size, row, column = self._lattice.size, self._lattice.row, self._lattice.column
        lost_in_row = (row & ~(allowed >> gone * size)) << kept * size
        lost_in_column = (column & ~(allowed >> gone)) << kept
        return allowed & ~(lost_in_row | lost_in_column | row << gone * size | column << gone)

    def _make_block(self, slots: int) -> _Block | None:
        escaped, cuts = self._escaped(slots), []
        for part in submasks(slots & (slots - 1)):
            cut = escaped & ~(self._escaped(part) | self._escaped(slots ^ part))
            if not cut:  # the cuts share no pattern, so a large block ends here soon
                return None
            cuts.append(cut)
        return _Block(slots, self._lattice.square(slots), escaped, tuple(cuts))

    def _find_escaped(self, slots: int) -> int:
        if slots.bit_count() < 2:
            return 0
        least, *others = elements(slots)
        if len(others) > 1:
            last = 1 << others[-1]
            return self._escaped(slots ^ last) | self._escaped(1 << least | last)
        cell = 1 << least * self._lattice.size + others[0]
        self._meter.deadline.check()
        return flagged([separated & cell for separated in self._separated])
