"""The order in which the goals of a block are solved: tests as early as possible, small choices first."""

import heapq
import math
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from hypolog.search.check.goals import Block, Goal, Variable


class Step(NamedTuple):
    """Bind the variables `new` so that `goal` holds, or to every object if there is no goal. Then test."""

    goal: Goal | None
    new: tuple[Variable, ...]
    tests: list[Goal]


#: How many ways there are to bind the variables so that the goal holds. Infinite if they cannot be listed.
Estimate = Callable[[Goal, tuple[Variable, ...]], float]


def plan(block: Block, estimate: Estimate) -> list[Step]:
    """The first step binds nothing."""
    unbound = dict.fromkeys(block.variables)
    users: dict[Variable, list[int]] = {variable: [] for variable in unbound}
    for index, part in enumerate(block.parts):
        for variable in users.keys() & part.free:
            users[variable].append(index)
    waiting = set(range(len(block.parts)))
    queue: list[tuple[bool, float, int]] = []

    def new_in(index: int) -> tuple[Variable, ...]:
        return tuple(variable for variable in block.parts[index].free if variable in unbound)

    def reconsider(indices: set[int]) -> list[Goal]:
        tests = []
        for index in sorted(indices & waiting):
            if not (new := new_in(index)):
                waiting.remove(index)
                tests.append(block.parts[index])
            elif (cost := estimate(block.parts[index], new)) < math.inf:
                # A goal that shares nothing with those before it multiplies the work.
                is_apart = len(new) == sum(variable in users for variable in block.parts[index].free)
                heapq.heappush(queue, (is_apart and cost > 1, cost, index))
        return tests

    steps = [Step(None, (), reconsider(waiting.copy()))]
    while unbound:
        while queue and queue[0][2] not in waiting:
            heapq.heappop(queue)
        goal, new = None, tuple(islice(unbound, 1))
        if queue:
            waiting.remove(index := heapq.heappop(queue)[2])
            goal, new = block.parts[index], new_in(index)
        for variable in new:
            del unbound[variable]
        steps.append(Step(goal, new, reconsider({index for variable in new for index in users[variable]})))
    return steps
