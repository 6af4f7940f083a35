"""The conjunctions that exclude some rows: the most general ones, their number, and a sample.

Each scale offers runs of conditions (see scales.py), and a conjunction takes one condition of each.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import accumulate
from operator import or_
from random import Random
from typing import NamedTuple

from hypolog.deadline import Deadline
from hypolog.search.bitsets import common, elements, first, smallest, transposed
from hypolog.search.spaces.languages.attribute_order import Conjunction, replaced
from hypolog.search.spaces.languages.scales import Run
from hypolog.search.spaces.meter import Meter

_FEWEST_KEPT = 20


class _Draft(NamedTuple):
    hypothesis: Conjunction
    #: For each of its conditions, the rows that it alone excludes and its parent would not.
    needs: list[int]
    missed: int
    #: The choices that may still be added.
    allowed: int


class Exclusions:
    def __init__(self, runs: Sequence[Sequence[Run]], row_count: int) -> None:
        self._runs = runs
        self._row_count = row_count
        within_reach = [reduce(or_, (run.excluded for run in scale)) for scale in runs]
        #: For each scale, the rows that no later one can exclude.
        self._due = [~later for later in accumulate([0, *within_reach[:0:-1]], or_)][::-1]

    def most_general(self, meter: Meter, admitted: Callable[[Conjunction], bool]) -> Iterator[Conjunction]:
        """Each one in which every condition is needed for a row that no other excludes.

        That holds of any part of such a conjunction too, so the search adds conditions while it
        holds. A condition that one branch has tried is barred from the later ones.
        """
        top = _Draft((0,) * len(self._runs), [], first(self._row_count), first(len(self._choices)))
        branches = [iter([top])]
        while branches:
            if (draft := next(branches[-1], None)) is None:
                branches.pop()
            elif admitted(draft.hypothesis):
                meter.examine(draft.hypothesis)
                if draft.missed:
                    branches.append(self._narrower(draft))
                else:
                    yield draft.hypothesis

    def _narrower(self, draft: _Draft) -> Iterator[_Draft]:
        hypothesis, needs, missed, allowed = draft
        for need in needs:
            allowed ^= common(self._excluding, need, allowed)
        for number in elements(smallest(self._excluding, missed, allowed)):
            allowed ^= 1 << number
            position, (node, _, excluded, needed_for) = self._choices[number]
            if needed_for & missed:
                yield _Draft(
                    replaced(hypothesis, position, node),
                    [needed_for & missed, *[need & ~excluded for need in needs]],
                    missed & ~excluded,
                    allowed & ~self._rivals[position],
                )

    @cached_property
    def _choices(self) -> list[tuple[int, Run]]:
        """The conditions that can be needed, each with the position of its scale."""
        return [(position, run) for position, runs in enumerate(self._runs) for run in runs if run.needed_for]

    @cached_property
    def _excluding(self) -> list[int]:
        """For each row, the choices that exclude it."""
        return transposed([run.excluded for _, run in self._choices], self._row_count)

    @cached_property
    def _rivals(self) -> dict[int, int]:
        """For each scale, its choices."""
        rivals: dict[int, int] = defaultdict(int)
        for number, (position, _) in enumerate(self._choices):
            rivals[position] |= 1 << number
        return rivals

    def count(self, budget: int, deadline: Deadline) -> tuple[int, bool]:
        """Their number, and whether it is exact.

        The scales are taken in turn, and beginnings that miss the same rows are counted together.
        If too many differ, a random part of them stands for all, which keeps the estimate unbiased.
        """
        beginnings, exact, random = {first(self._row_count): 1}, True, Random(0)
        budget //= 1 + self._row_count // 2000  # a long set of rows makes a step dearer
        for runs, due in zip(self._runs, self._due, strict=True):
            room = max(_FEWEST_KEPT, budget // len(self._runs) // len(runs))
            if len(beginnings) > room:
                beginnings, exact = _thinned(beginnings, room, random), False
            longer: dict[int, int] = defaultdict(int)
            for missed, ways in beginnings.items():
                deadline.check()
                for run in runs:
                    if not (still_missed := missed & ~run.excluded) & due:
                        longer[still_missed] += ways * run.length
            beginnings = longer
        return beginnings.get(0, 0), exact

    def draw(self, random: Random) -> tuple[Conjunction, int]:
        """One at random, and the inverse of its chance. That is 0 if the attempt led nowhere."""
        nodes, missed, odds = [], first(self._row_count), 1
        for runs, due in zip(self._runs, self._due, strict=True):
            urgent = missed & due
            fitting = [run for run in runs if urgent & run.excluded == urgent]
            if not fitting:
                return (), 0
            totals = list(accumulate([run.length for run in fitting]))
            (run,) = random.choices(fitting, cum_weights=totals)
            nodes.append(run.node + random.randrange(run.length))
            missed, odds = missed & ~run.excluded, odds * totals[-1]
        return tuple(nodes), odds


def _thinned(beginnings: dict[int, int], room: int, random: Random) -> dict[int, int]:
    """At most `room` of them, at even steps through their total, each with the ways that it stands for."""
    step = -(-sum(beginnings.values()) // room)
    kept, position = {}, random.randrange(step)
    for missed, ways in beginnings.items():
        steps, position = divmod(position + ways, step)
        if steps:
            kept[missed] = steps * step
    return kept
