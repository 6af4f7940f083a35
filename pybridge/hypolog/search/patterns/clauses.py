"""Membership as a SAT problem, for words on which the plain search thrashes.

A match is a path that gives each symbol of the shape a stretch of the word, and all stretches of one mark
spell the same value. Values are limited to strings that the word holds often enough. Clause learning then
finds the conflicts between far-apart occurrences that a search from the left meets again and again.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Iterator
from functools import cache
from itertools import count, pairwise

from hypolog.deadline import Deadline
from hypolog.search.patterns.counting import forced_cuts
from hypolog.search.patterns.shapes import ANY, first_occurrences
from hypolog.search.sat import new_solver, satisfiable

_DECISIONS_PER_TURN = 5000
#: The formulas are solved too soon for CaDiCaL's longer-term techniques to pay. Most stretches are false.
_OPTIONS = dict.fromkeys(["inprocessing", "stabilize", "lucky", "phase", "chrono", "rephase", "walk"], 0)

_Clause = list[int]


class Encoding:
    def __init__(self, shape: str, word: str, least: int) -> None:
        self._shape, self._word, self._least = shape, word, least
        self._counts = Counter(shape)
        self._slack = len(word) - sum(least if symbol >= ANY else 1 for symbol in shape)
        self._longest = cache(self._longest_values)
        self._fresh = count(1).__next__
        # The literals for: symbol n begins at a position; a mark has a value; a mark's value has a length.
        self._begins: list[dict[int, int]] = []
        self._values: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(self._fresh))
        self._lengths: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(self._fresh))

    def size(self) -> int:
        """About the number of stretches that have to be written down."""
        places = range(0, len(self._word), 1 + len(self._word) // 16)
        choices = (n * sum(len(self._choices(s, p)) for p in places) for s, n in self._counts.items())
        return sum(choices) * (self._slack + 1) // len(places)

    def solve(self, deadline: Deadline) -> Generator[None, None, list[int] | None]:
        """Yields after each turn of the solver, and returns the lengths of the values, or None."""
        with new_solver() as solver:
            solver.configure(_OPTIONS)
            for clauses in self._clauses(deadline):
                solver.append_formula(clauses)
            while True:
                # On these formulas, the usual slice of conflicts can take seconds.
                solver.dec_budget(_DECISIONS_PER_TURN)
                if (answer := satisfiable(solver, deadline, conflicts=1)) is not None:
                    return self._value_lengths(set(solver.get_model())) if answer else None
                yield

    def _value_lengths(self, model: set[int]) -> list[int]:
        path = [
            next(position for position, literal in begins.items() if literal in model)
            for begins in self._begins
        ]
        return [path[index + 1] - path[index] for index in first_occurrences(self._shape)]

    def _choices(self, symbol: str, position: int) -> range:
        """The lengths that a stretch for `symbol` can have if it begins at `position`."""
        if symbol < ANY:
            return range(1, 1 + self._word.startswith(symbol, position))
        weight = 1 if symbol == ANY else self._counts[symbol]
        return range(self._least, self._longest(weight, position) + 1)

    def _longest_values(self, weight: int, position: int) -> int:
        most = min(self._least + self._slack // weight, len(self._word) - position)
        lengths = range(1, most + 1)
        return bisect_left(
            lengths, True, key=lambda n: self._word.count(self._word[position : position + n]) < weight
        )

    def _positions(self, deadline: Deadline) -> list[list[int]]:
        """For each symbol and for the end, the positions that lie on some path."""
        reached = [{0}]
        cuts = forced_cuts(self._shape, len(self._word))
        for index, symbol in enumerate(self._shape, 1):
            deadline.check()
            reached.append({p + length for p in reached[-1] for length in self._choices(symbol, p)})
            if index in cuts:
                reached[-1] &= {cuts[index]}
        reached[-1] &= {len(self._word)}
        for index, symbol in reversed(list(enumerate(self._shape))):
            deadline.check()
            after = reached[index + 1]
            reached[index] = {
                p for p in reached[index] if any(p + n in after for n in self._choices(symbol, p))
            }
        return list(map(sorted, reached))

    def _clauses(self, deadline: Deadline) -> Iterator[Iterable[_Clause]]:
        self._begins = [{p: self._fresh() for p in positions} for positions in self._positions(deadline)]
        yield [list(self._begins[0].values()), list(self._begins[-1].values())]
        supports: list[dict[int, _Clause]] = [defaultdict(list) for _ in self._shape]
        for index, support in enumerate(supports):
            deadline.check()
            yield self._stretches(index, support)
            yield self._at_most_one(self._begins[index].values())
        for symbol, support in zip(self._shape, supports, strict=True):
            yield ([-value, *support[value]] for value in self._values.get(symbol, {}).values())
        for symbol, values in self._values.items():
            yield ([-literal, self._lengths[symbol][len(value)]] for value, literal in values.items())
            yield self._at_most_one(values.values())
            yield self._at_most_one(self._lengths[symbol].values())

    def _stretches(self, index: int, support: dict[int, _Clause]) -> Iterator[_Clause]:
        """A stretch leaves each position on the path and enters each. `support` gets those for each value."""
        symbol, ends = self._shape[index], self._begins[index + 1]
        entering = {end: [-end] for end in ends.values()}
        for position, begin in self._begins[index].items():
            leaving = [-begin]
            for length in self._choices(symbol, position):
                if end := ends.get(position + length):
                    stretch = self._fresh()
                    leaving.append(stretch)
                    entering[end].append(stretch)
                    yield from ([-stretch, begin], [-stretch, end])
                    if symbol > ANY:
                        value = self._values[symbol][self._word[position : position + length]]
                        support[value].append(stretch)
                        yield from ([-stretch, value], [-begin, -self._lengths[symbol][length], stretch])
            yield leaving
        yield from entering.values()

    def _at_most_one(self, literals: Iterable[int]) -> Iterator[_Clause]:
        """A ladder, whose rungs say "this one or an earlier one" and so let the solver learn about ranges."""
        rungs = [(literal, self._fresh()) for literal in literals]
        yield from ([-literal, rung] for literal, rung in rungs)
        for (_, earlier), (literal, rung) in pairwise(rungs):
            yield from ([-earlier, rung], [-earlier, -literal])
