"""Counts the work of a search for one boundary, and ends it at the deadline."""

from collections.abc import Hashable, Sequence

from hypolog.deadline import Deadline
from hypolog.result.space import Effort
from hypolog.search.spaces.order import H, Order

#: Repeats are noticed among this many different hypotheses, which bounds the memory of counting.
REMEMBERED = 200_000


class Meter:
    def __init__(self, deadline: Deadline | None = None) -> None:
        self.deadline = deadline or Deadline()
        self.generated = self.tested = self.repeated = self.compared = 0
        #: How often each hypothesis was generated.
        self.visits: dict[Hashable, int] = {}

    def examine(self, hypothesis: Hashable) -> None:
        """Note that the search has generated `hypothesis`, and tests it at once."""
        self.tested += 1
        self.generated += 1
        if hypothesis in self.visits:
            self.visits[hypothesis] += 1
            self.repeated += 1
        elif len(self.visits) < REMEMBERED:
            self.visits[hypothesis] = 1
        if not self.generated & 63:
            self.deadline.check()

    def meet(self, hypothesis: Hashable) -> None:
        """Likewise, for one that may never be tested."""
        self.examine(hypothesis)
        self.tested -= 1

    def add(self, other: "Meter") -> None:
        self.generated += other.generated
        self.tested += other.tested
        self.repeated += other.repeated

    def is_above_any(self, order: Order[H], hypothesis: H, others: Sequence[H]) -> bool:
        """Whether `hypothesis` is in the upward closure of `others`."""
        self.deadline.check()
        at_most = order.at_most
        for count, other in enumerate(others, 1):
            if at_most(other, hypothesis):
                self.compared += count
                return True
        self.compared += len(others)
        return False

    @property
    def effort(self) -> Effort:
        return Effort(self.generated, self.tested, self.repeated, self.compared)
