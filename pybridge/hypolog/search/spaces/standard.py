"""The standard procedure, candidate elimination (Kelly, section 3), stated for S.

It searches the order as a tree, and so meets a hypothesis once for each path to it.
"""

from collections.abc import Iterator

from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.order import H, Order
from hypolog.search.spaces.problem import Fault, Test


def eliminate(order: Order[H], boundary: list[H], test: Test[H], stage: int, meter: Meter) -> list[H]:
    """The boundary after the evidence of `stage`."""
    kept: list[H] = []
    found: list[H] = []
    for hypothesis in boundary:
        meter.tested += 1
        fault = test(hypothesis, range(stage, stage + 1))
        if not fault:
            kept.append(hypothesis)
        elif Fault.TOO_GENERAL not in fault:
            found.extend(_unrefuted_above(order, hypothesis, test, range(stage + 1), meter))
    return kept + _weeded(order, found, kept, meter)


def _unrefuted_above(order: Order[H], failed: H, test: Test[H], stages: range, meter: Meter) -> Iterator[H]:
    failures = [failed]
    while failures:
        for hypothesis in order.above(failures.pop()):
            meter.examine(hypothesis)
            fault = test(hypothesis, stages)
            if not fault:
                yield hypothesis
            elif Fault.TOO_GENERAL not in fault:
                failures.append(hypothesis)


def _weeded(order: Order[H], found: list[H], kept: list[H], meter: Meter) -> list[H]:
    """Those `found` that are above no other. What was kept was minimal, and still is."""
    minimal = list(kept)
    for hypothesis in sorted(dict.fromkeys(found), key=order.level):
        if not meter.is_above_any(order, hypothesis, minimal):
            minimal.append(hypothesis)
    return minimal[len(kept) :]
