"""Looks for one recipe that extends any finite evidence to a structure where a definition is true.

The recipe adds a new object for each witness that an example calls for, without end: a Skolem term.
A fact about a new object is then true or false by its shape alone, that is, by the kind of each
argument and by which are equal to, or the direct parts of, which. Facts among old objects are the
adversary's. There are finitely many shapes, so a SAT solver can look for truth values that satisfy
the definition however its universals are bound. For a target of one argument only.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from hypolog.search.check.goals import EQUAL, Block, Goal, Junction, Literal, Predicate, Variable
from hypolog.search.check.world import World
from hypolog.search.sat import new_solver, satisfiable

_MAX_CASES = 20_000
_CASES_PER_LOOK = 50
_MAX_VARIABLES = 4
#: A part of a Skolem term that is none of the objects in view.
_ELSEWHERE = -1


class _Object(NamedTuple):
    """An old object has the kind "positive", "negative" or "other". A new one has its function's."""

    kind: Any
    parts: tuple[int, ...] = ()


class _Function(NamedTuple):
    label: str
    variable: Variable
    arguments: tuple[Variable, ...]


def has_strategy(world: World, predicate: Predicate, irreflexive: bool) -> bool:
    """`irreflexive` grants that the evidence relates no object to itself by a binary relation."""
    if len(predicate.head) != 1:
        return False
    sides = [
        _Side(label, predicate.head[0], goal)
        for label, goal in (("positive", predicate.goal), ("negative", predicate.goal.negated))
    ]
    functions = [function for side in sides for function in side.functions]
    if any(len(side.universals) + len(side.functions) > _MAX_VARIABLES for side in sides):
        return False
    with new_solver() as solver:
        recipe = _Recipe(solver, irreflexive)
        cases = ((side.goal, *case) for side in sides for case in side.cases(functions))
        for number, case in enumerate(cases, 1):
            solver.add_clause([recipe.encode(*case)])
            if number % _CASES_PER_LOOK == 0 and (number > _MAX_CASES or not _is_satisfiable(world, solver)):
                return False
        return _is_satisfiable(world, solver)


def _is_satisfiable(world: World, solver: Any) -> bool:
    return bool(satisfiable(solver, world.deadline, conflicts=10_000))


class _Side:
    """What an example with one label demands, with a Skolem function for each existential variable."""

    def __init__(self, label: str, head: Variable, goal: Goal) -> None:
        self.label, self.head = label, head
        self.universals: list[Variable] = []
        self.functions: list[_Function] = []
        self.goal = self._opened(goal, {head: head}, (head,))

    def _opened(self, goal: Goal, names: dict[Variable, Variable], above: tuple[Variable, ...]) -> Goal:
        if isinstance(goal, Literal):
            return Literal(goal.name, tuple(names[arg] for arg in goal.args), goal.positive)
        if isinstance(goal, Junction):
            return Junction(goal.needs_all, tuple(self._opened(part, names, above) for part in goal.parts))
        assert isinstance(goal, Block)
        new = {variable: Variable(variable.name) for variable in goal.variables}
        body = Junction(True, goal.parts)
        if goal.positive:
            self.functions += [_Function(self.label, variable, above) for variable in new.values()]
            return self._opened(body, names | new, above)
        self.universals += new.values()
        return self._opened(body.negated, names | new, (*above, *new.values()))

    def cases(self, functions: list[_Function]) -> Iterator[tuple[list[_Object], dict[Variable, int]]]:
        """Every way in which the objects of one instance can stand to each other, and some more."""
        variables = [*self.universals, *(function.variable for function in self.functions)]
        for pattern in _partitions(1 + len(variables)):
            places = dict(zip([self.head, *variables], pattern, strict=True))
            fixed: dict[int, _Object] = {0: _Object(self.label)}
            made = [
                (places[f.variable], _Object(f, tuple(places[a] for a in f.arguments)))
                for f in self.functions
            ]
            if any(fixed.setdefault(place, term) != term for place, term in made):
                continue
            size = max(pattern) + 1
            for objects in product(
                *(
                    [fixed[place]] if place in fixed else list(_any_object(functions, size))
                    for place in range(size)
                )
            ):
                if _is_possible(objects):
                    yield list(objects), places


def _partitions(size: int, start: tuple[int, ...] = (0,)) -> Iterator[tuple[int, ...]]:
    if len(start) == size:
        yield start
    else:
        for place in range(max(start) + 2):
            yield from _partitions(size, (*start, place))


def _any_object(functions: list[_Function], size: int) -> Iterator[_Object]:
    yield from map(_Object, ("positive", "negative", "other"))
    for function in functions:
        yield from (
            _Object(function, parts)
            for parts in product(range(_ELSEWHERE, size), repeat=len(function.arguments))
        )


def _is_possible(objects: tuple[_Object, ...]) -> bool:
    terms = [term for term in objects if term.parts and _ELSEWHERE not in term.parts]
    if len(set(terms)) < len(terms):
        return False
    if any(
        term.parts and term.parts[0] != _ELSEWHERE and objects[term.parts[0]].kind != term.kind.label
        for term in objects
    ):
        return False
    built = {_ELSEWHERE}
    for _ in objects:
        built.update(place for place, term in enumerate(objects) if built.issuperset(term.parts))
    return len(built) > len(objects)  # no term is a part of itself


class _Recipe:
    def __init__(self, solver: Any, irreflexive: bool) -> None:
        self._add, self._irreflexive = solver.add_clause, irreflexive
        self._booleans: dict[Any, int] = {"true": 1}
        self._add([1])

    def encode(self, goal: Goal, objects: list[_Object], places: dict[Variable, int]) -> int:
        if isinstance(goal, Literal):
            return self._literal(goal, objects, [places[arg] for arg in goal.args])
        assert isinstance(goal, Junction)
        inputs = tuple(self.encode(part, objects, places) for part in goal.parts)
        if (goal.needs_all, inputs) not in self._booleans:
            gate = self._boolean((goal.needs_all, inputs))
            for clause in [[-gate, one] for one in inputs] if goal.needs_all else [[-gate, *inputs]]:
                self._add(clause)
        return self._booleans[goal.needs_all, inputs]

    def _literal(self, literal: Literal, objects: list[_Object], row: list[int]) -> int:
        sign = 1 if literal.positive else -1
        if literal.name == EQUAL:
            return sign if row[0] == row[1] else -sign
        if not any(objects[place].parts for place in row):
            is_granted = self._irreflexive and len(row) == 2 and row[0] == row[1]
            return -sign if is_granted else -1
        first = {place: row.index(place) for place in row}
        shape = tuple(
            (first[p], objects[p].kind, tuple(first.get(part) for part in objects[p].parts)) for p in row
        )
        return sign * self._boolean((literal.name, shape))

    def _boolean(self, key: Any) -> int:
        return self._booleans.setdefault(key, len(self._booleans) + 1)
