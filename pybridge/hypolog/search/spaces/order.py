"""Hypotheses ordered by generality: all that the paper's algorithms need to know of a language."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from typing import Generic, TypeVar

H = TypeVar("H", bound=Hashable)


class Order(ABC, Generic[H]):
    """A finite partial order, with the more general hypotheses higher up."""

    @abstractmethod
    def bottoms(self) -> Iterable[H]: ...

    @abstractmethod
    def tops(self) -> Iterable[H]: ...

    @abstractmethod
    def above(self, hypothesis: H) -> Iterable[H]:
        """Those that are immediately more general: the paper's gen(h)."""

    @abstractmethod
    def below(self, hypothesis: H) -> Iterable[H]:
        """Those that are immediately more specific: the paper's spec(h)."""

    @abstractmethod
    def at_most(self, specific: H, general: H) -> bool:
        """Whether `general` is as general as `specific`."""

    @abstractmethod
    def level(self, hypothesis: H) -> int:
        """A number that rises with every step up."""

    def reversed(self) -> "Order[H]":
        """The same order upside down, in which G is found as S is here."""
        return _Reversed(self)

    def __iter__(self) -> Iterator[H]:
        """Every hypothesis once."""
        reached = list(self.tops())
        known = set(reached)
        yield from tuple(reached)
        for hypothesis in reached:
            for lower in self.below(hypothesis):
                if lower not in known:
                    known.add(lower)
                    reached.append(lower)
                    yield lower


class _Reversed(Order[H]):
    def __init__(self, order: Order[H]) -> None:
        self._order = order

    def bottoms(self) -> Iterable[H]:
        return self._order.tops()

    def tops(self) -> Iterable[H]:
        return self._order.bottoms()

    def above(self, hypothesis: H) -> Iterable[H]:
        return self._order.below(hypothesis)

    def below(self, hypothesis: H) -> Iterable[H]:
        return self._order.above(hypothesis)

    def at_most(self, specific: H, general: H) -> bool:
        return self._order.at_most(general, specific)

    def level(self, hypothesis: H) -> int:
        return -self._order.level(hypothesis)

    def reversed(self) -> Order[H]:
        return self._order

    def __iter__(self) -> Iterator[H]:
        return iter(self._order)
