"""Keeps the layouts that the first pass over a log finds for the last one, as far as there is room."""

from array import array

from hypolog.search.mining.masking import Layout
from hypolog.task.log import Block

_ROOM_BYTES = 1 << 24
_ENTRY_BYTES = 200


class Layouts:
    def __init__(self) -> None:
        self._kept: dict[tuple[int, int, str], Layout] = {}
        self._bytes = 0

    def keep(self, block: Block, layout: Layout) -> None:
        self._bytes += 4 * len(block.entries) + _ENTRY_BYTES * len(layout) + sum(map(len, layout))
        self._bytes += len(block.entries[-1])
        if self._bytes <= _ROOM_BYTES:
            self._kept[_identity(block)] = {key: array("I", positions) for key, positions in layout.items()}

    def take(self, block: Block) -> Layout | None:
        return self._kept.pop(_identity(block), None)


def _identity(block: Block) -> tuple[int, int, str]:
    """A file may have grown, or been replaced, between the passes."""
    return block.numbers[0], len(block.entries), block.entries[-1]
