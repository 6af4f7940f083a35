"""An order that is given as a table."""

from collections.abc import Iterator, Sequence

from hypolog.search.bitsets import elements, transposed
from hypolog.search.spaces.order import H, Order


class TabledOrder(Order[H]):
    """Of hypotheses that are as general as each other, it holds only the first."""

    def __init__(self, hypotheses: Sequence[H], as_general: Sequence[int]) -> None:
        """`as_general` has, for each hypothesis, the positions of those as general as it: a preorder."""
        as_specific = transposed(as_general, len(hypotheses))
        equivalents = [up & down for up, down in zip(as_general, as_specific, strict=True)]
        kept = [at for at, same in enumerate(equivalents) if not same & (1 << at) - 1]
        held = sum(1 << at for at in kept)
        self._hypotheses = hypotheses
        self._positions = {hypotheses[at]: at for at in kept}
        self._up = {at: as_general[at] & held ^ 1 << at for at in kept}
        self._down = {at: as_specific[at] & held ^ 1 << at for at in kept}

    def __iter__(self) -> Iterator[H]:
        return iter(self._positions)

    def bottoms(self) -> list[H]:
        return [self._hypotheses[at] for at, lower in self._down.items() if not lower]

    def tops(self) -> list[H]:
        return [self._hypotheses[at] for at, upper in self._up.items() if not upper]

    def above(self, hypothesis: H) -> list[H]:
        return self._nearest(self._up[self._positions[hypothesis]], self._down)

    def below(self, hypothesis: H) -> list[H]:
        return self._nearest(self._down[self._positions[hypothesis]], self._up)

    def _nearest(self, beyond: int, back: dict[int, int]) -> list[H]:
        return [self._hypotheses[at] for at in elements(beyond) if not back[at] & beyond]

    def at_most(self, specific: H, general: H) -> bool:
        return specific == general or bool(
            self._up[self._positions[specific]] >> self._positions[general] & 1
        )

    def level(self, hypothesis: H) -> int:
        return -self._up[self._positions[hypothesis]].bit_count()
