"""The level-wise UPDATE and its generator GEN (Kelly, section 8), stated for S.

The printed UPDATE forgets FAIL after each level and stops at the first empty one. This one carries
each level's failures on, and goes on while anything is above them.
"""

from collections.abc import Iterable, Sequence
from typing import Generic

from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.order import H, Order
from hypolog.search.spaces.problem import Fault, Test


class _Generator(Generic[H]):
    """GEN, for one level after another. It holds FAIL as the hypotheses just above it."""

    def __init__(self, order: Order[H], meter: Meter) -> None:
        self._order, self._meter = order, meter
        self.waiting: dict[int, dict[H, None]] = {}

    def offer(self, hypotheses: Iterable[H]) -> None:
        for hypothesis in hypotheses:
            self._meter.meet(hypothesis)
            self.waiting.setdefault(self._order.level(hypothesis), {})[hypothesis] = None

    def fail(self, hypothesis: H) -> None:
        self.offer(self._order.above(hypothesis))

    def take(self, level: int, spec: Sequence[H]) -> list[H]:
        """What waits at `level` and is not in the upward closure of `spec`."""
        waiting = self.waiting.pop(level, {})
        return [each for each in waiting if not self._meter.is_above_any(self._order, each, spec)]


def generate(order: Order[H], level: int, spec: Sequence[H], fail: Sequence[H]) -> list[H]:
    """GEN: the hypotheses at `level` in the upward closure of `fail`, and not in that of `spec`.

    An empty `fail` stands for the bottom, so that the whole level is generated.
    """
    generator = _Generator(order, Meter())
    generator.offer(fail or order.bottoms())
    while (lowest := min(generator.waiting, default=level)) < level:
        for hypothesis in generator.take(lowest, spec):
            generator.fail(hypothesis)
    return generator.take(level, spec)


def update(order: Order[H], boundary: list[H], test: Test[H], stage: int, meter: Meter) -> list[H]:
    """The boundary after the evidence of `stage`."""
    spec: list[H] = []
    generator = _Generator(order, meter)

    def sort_out(hypotheses: list[H], stages: range) -> None:
        for hypothesis in hypotheses:
            meter.tested += 1
            fault = test(hypothesis, stages)
            if not fault:
                spec.append(hypothesis)
            elif Fault.TOO_GENERAL not in fault:
                generator.fail(hypothesis)

    sort_out(boundary, range(stage, stage + 1))
    while generator.waiting:
        sort_out(generator.take(min(generator.waiting), spec), range(stage + 1))
    return spec
