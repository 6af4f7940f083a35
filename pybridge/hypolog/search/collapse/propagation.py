"""Solves the constraint networks that are too large for clause learning, a set of values at a time.

Trees of constraints need no search: each leaf narrows its parent, and takes its value last. On the
cycles that remain, a choice is propagated for as long as domains stay small, so that the two ends
of a path meet in the middle. The search jumps back over the choices that a failure did not use.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hypolog.deadline import Deadline

_Mask = NDArray[np.bool_]
_FEW_VALUES = 300
_FIRST_RESTART = 50_000


class OutOfWork(Exception):
    """The search has looked at as many values as it was allowed."""


class _Relation:
    def __init__(self, keys: Sequence[int], values: Sequence[int], size: int) -> None:
        self.keys, self.values, self._size = np.array(keys), np.array(values), size

    def image(self, mask: _Mask) -> _Mask:
        image = np.zeros_like(mask)
        image[self.values[mask[self.keys]]] = True
        return image

    @cached_property
    def supports(self) -> list[tuple[int, ...]]:
        supports: list[tuple[int, ...]] = [()] * self._size
        for key, values in _grouped(zip(self.keys.tolist(), self.values.tolist(), strict=True)).items():
            supports[key] = tuple(values)
        return supports


class _Arc(NamedTuple):
    end: int
    forward: _Relation
    backward: _Relation


def solve_by_propagation(
    domains: Sequence[int],
    tables: Sequence[Sequence[Sequence[int]]],
    constraints: Sequence[Sequence[int]],
    deadline: Deadline,
    work: float,
) -> list[int] | None:
    """A value for each node, or None if there are none. Domains are bitsets."""
    size = 1 + max(*(max(column) for table in tables for column in table), *map(int.bit_length, domains))
    masks = [_mask(domain, size) for domain in domains]
    relations = [(_Relation(left, right, size), _Relation(right, left, size)) for left, right in tables]
    arcs: list[list[_Arc]] = [[] for _ in domains]
    for i, j, table in constraints:
        forward, backward = relations[table]
        arcs[i].append(_Arc(j, forward, backward))
        arcs[j].append(_Arc(i, backward, forward))
    _keep_cycles_on_cycles(masks, tables, constraints)
    leaves = _fold_trees(masks, arcs, deadline)
    if not all(mask.any() for mask in masks):
        return None
    values = _Search(masks, arcs, deadline, work).run()
    if values is not None:
        for leaf, (parent, _, down) in reversed(leaves):
            options = down.values[down.keys == values[parent]]
            values[leaf] = int(options[masks[leaf][options]][0])
    return values


def _mask(bitset: int, size: int) -> _Mask:
    packed = np.frombuffer(bitset.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(np.bool_)


def _grouped(pairs: Iterable[Sequence[int]]) -> dict[int, list[int]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def _keep_cycles_on_cycles(
    masks: list[_Mask], tables: Sequence[Sequence[Sequence[int]]], constraints: Sequence[Sequence[int]]
) -> None:
    """A node from which a directed walk can go on for ever needs a value from which one can."""
    if nodes := _endless([(i, j) for i, j, _ in constraints]):
        allowed = np.zeros_like(masks[0])
        allowed[_endless([row for table in tables for row in zip(*table, strict=True)])] = True
        for node in nodes:
            masks[node] &= allowed


def _endless(arrows: list[tuple[int, ...]]) -> list[int]:
    exits = {start: len(ends) for start, ends in _grouped(arrows).items()}
    entries = _grouped((end, start) for start, end in arrows)
    dead = [end for end in entries if end not in exits]
    while dead:
        for start in entries.get(dead.pop(), ()):
            exits[start] -= 1
            if not exits[start]:
                dead.append(start)
    return [start for start, count in exits.items() if count]


def _fold_trees(masks: list[_Mask], arcs: list[list[_Arc]], deadline: Deadline) -> list[tuple[int, _Arc]]:
    """Take away leaf after leaf. Each value left to its parent has a support in it."""
    leaves, waiting = [], list(range(len(arcs)))
    while waiting:
        if len(arcs[leaf := waiting.pop()]) == 1:
            deadline.check()
            arc = arcs[leaf].pop()
            masks[arc.end] &= arc.forward.image(masks[leaf])
            arcs[arc.end] = [other for other in arcs[arc.end] if other.end != leaf]
            leaves.append((leaf, arc))
            waiting.append(arc.end)
    return leaves


class _Domain(NamedTuple):
    values: set[int]
    #: A bit for each node whose choice has narrowed it.
    culprits: int


class _Choice(NamedTuple):
    node: int
    untried: Iterator[int]
    #: The length of the trail before it.
    mark: int


class _Search:
    def __init__(self, masks: list[_Mask], arcs: list[list[_Arc]], deadline: Deadline, work: float) -> None:
        self._masks, self._arcs, self._deadline, self._work = masks, arcs, deadline, work
        self._allows = [mask.data.cast("B").__getitem__ for mask in masks]
        self._weights = [len(own) for own in arcs]
        self._narrowed: dict[int, _Domain] = {}
        self._trail: list[tuple[int, _Domain | None]] = []
        self._values = [int(mask.argmax()) for mask in masks]
        self._free = {node for node, own in enumerate(arcs) if own}
        self._random = np.random.default_rng(0)

    def run(self) -> list[int] | None:
        """Each restart begins where the failures have been."""
        turn = _FIRST_RESTART
        while self._work > 0:
            if (is_solved := self._search(self._work - turn)) is not None:
                return self._values if is_solved else None
            turn *= 2
        raise OutOfWork

    def _search(self, stop: float) -> bool | None:
        choices: list[_Choice] = []
        blame: list[int] = []
        conflict = 0
        while conflict or self._free:
            self._deadline.check()
            if not conflict:
                choices.append(self._choose())
                narrowed = self._narrowed.get(choices[-1].node)
                blame.append(narrowed.culprits if narrowed else 0)
            elif self._work < stop:
                self._free.update(choice.node for choice in choices)
                self._undo(0)
                return None
            node, untried, mark = choices[-1]
            self._undo(mark)
            if conflict == 1 << node:
                self._masks[node][self._values[node]] = False
            if not conflict or conflict >> node & 1:
                blame[-1] |= conflict & ~(1 << node)
                if (value := next(untried, None)) is not None:
                    conflict = self._assign(node, value)
                    continue
                if not (conflict := blame[-1]):
                    return False
            self._free.add(choices.pop().node)
            blame.pop()
        return True

    def _choose(self) -> _Choice:
        narrowed, weights = self._narrowed, self._weights
        if frontier := narrowed.keys() & self._free:
            node = min(frontier, key=lambda node: (len(narrowed[node].values) - 1) / weights[node])
            values = list(narrowed[node].values)
        else:
            node = min(self._free, key=lambda node: np.count_nonzero(self._masks[node]) / weights[node])
            values = self._random.permutation(np.flatnonzero(self._masks[node])).tolist()
        self._work -= len(self._free) // 4
        self._free.remove(node)
        return _Choice(node, iter(values), len(self._trail))

    def _assign(self, node: int, value: int) -> int:
        """The culprits of a failure, or 0."""
        self._values[node] = value
        self._narrow(node, _Domain({value}, 1 << node))
        narrowed, waiting = self._narrowed, deque([node])
        while waiting:
            values, culprits = narrowed[start := waiting.popleft()]
            for end, relation, _ in self._arcs[start]:
                if end not in self._free:
                    continue
                self._work -= 10 + len(values)
                image = chain.from_iterable(map(relation.supports.__getitem__, values))
                if before := narrowed.get(end):
                    after = _Domain(before.values.intersection(image), before.culprits | culprits)
                    if len(after.values) == len(before.values):
                        continue
                else:
                    after = _Domain(set(filter(self._allows[end], image)), culprits)
                if not after.values:
                    self._weights[start] += 1
                    self._weights[end] += 1
                    return after.culprits
                self._narrow(end, after)
                if len(after.values) <= _FEW_VALUES and end not in waiting:
                    waiting.append(end)
        return 0

    def _narrow(self, node: int, domain: _Domain) -> None:
        self._trail.append((node, self._narrowed.get(node)))
        self._narrowed[node] = domain

    def _undo(self, mark: int) -> None:
        while len(self._trail) > mark:
            node, domain = self._trail.pop()
            if domain:
                self._narrowed[node] = domain
            else:
                del self._narrowed[node]
