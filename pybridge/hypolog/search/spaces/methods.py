"""The ways to find a boundary."""

from collections.abc import Iterator
from typing import Literal, TypeAlias, get_args

from hypolog.search.spaces.levelwise import update
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.order import H
from hypolog.search.spaces.problem import Fault, Problem
from hypolog.search.spaces.standard import eliminate

Method: TypeAlias = Literal["direct", "levelwise", "standard"]
Side: TypeAlias = Literal["specific", "general"]

METHODS: tuple[Method, ...] = get_args(Method)


def boundary(problem: Problem[H], side: Side, method: Method, meter: Meter) -> Iterator[H]:
    """The members of S or of G. Only the direct method yields one before it has found all."""
    if method == "direct":
        yield from problem.specific(meter) if side == "specific" else problem.general(meter)
        return

    def reversed_fault(hypothesis: H, stages: range) -> Fault:
        return problem.fault(hypothesis, stages).reversed()

    order = problem.order if side == "specific" else problem.order.reversed()
    test = problem.fault if side == "specific" else reversed_fault
    advance = eliminate if method == "standard" else update
    members = list(order.bottoms())
    for hypothesis in members:
        meter.meet(hypothesis)
    for stage in range(problem.stages):
        meter.deadline.check()
        members = advance(order, members, test, stage, meter)
    yield from sorted(members, key=problem.definition)
