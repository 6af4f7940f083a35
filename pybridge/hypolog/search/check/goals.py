"""Formulas in the form that is evaluated: negation pushed inward, and quantifiers too.

The only quantifier is a block, "there are variables such that all these goals hold", which may be
negated. Goals and variables are compared by identity.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from hypolog.text.formulas import ANONYMOUS, Atom, Compare, Connective, Formula, Not, Quantified
from hypolog.text.terms import Struct, Term, Var

#: Names of literals that no relation can have.
EQUAL, LESS, AT_MOST = "=", "<", "=<"


class Variable:
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


class Build:
    """A compound term, to be evaluated. A list has the name `[]`."""

    __slots__ = ("args", "name")

    def __init__(self, name: str, args: tuple[Any, ...]) -> None:
        self.name, self.args = name, args


Bindings: TypeAlias = dict[Variable, Any]


class Goal:
    #: In order of first occurrence.
    free: tuple[Variable, ...]

    @cached_property
    def negated(self) -> "Goal":
        opposite = self._opposite()
        opposite.__dict__["negated"] = self
        return opposite

    def _opposite(self) -> "Goal":
        raise NotImplementedError


class Literal(Goal):
    """If `stated`, it is about the relation's facts alone, and not its rules."""

    def __init__(self, name: str, args: tuple[Any, ...], positive: bool = True, stated: bool = False) -> None:
        self.name, self.args, self.positive, self.stated = name, args, positive, stated
        self.free = tuple(dict.fromkeys(variables_in(args)))
        self.is_flat = not any(isinstance(arg, Build) for arg in args)

    def _opposite(self) -> Goal:
        return Literal(self.name, self.args, not self.positive, self.stated)


class Junction(Goal):
    def __init__(self, needs_all: bool, parts: tuple[Goal, ...]) -> None:
        self.needs_all, self.parts = needs_all, parts
        self.free = _free_in(parts)

    def _opposite(self) -> Goal:
        return Junction(not self.needs_all, tuple([part.negated for part in self.parts]))


class Block(Goal):
    def __init__(
        self, variables: tuple[Variable, ...], parts: tuple[Goal, ...], positive: bool = True
    ) -> None:
        self.variables, self.parts, self.positive = variables, parts, positive
        bound = set(variables)
        self.free = tuple(variable for variable in _free_in(parts) if variable not in bound)

    def _opposite(self) -> Goal:
        return Block(self.variables, self.parts, not self.positive)

    @property
    def search(self) -> "Block":
        """The block without its negation."""
        block = self if self.positive else self.negated
        assert isinstance(block, Block)
        return block


class Predicate(NamedTuple):
    """A compiled definition."""

    head: tuple[Variable, ...]
    goal: Goal

    def at(self, args: Sequence[Any]) -> Bindings:
        return dict(zip(self.head, args, strict=True))


def variables_in(args: Iterable[Any]) -> Iterator[Variable]:
    for arg in args:
        if isinstance(arg, Variable):
            yield arg
        elif isinstance(arg, Build):
            yield from variables_in(arg.args)


def _free_in(goals: Iterable[Goal]) -> tuple[Variable, ...]:
    return tuple(dict.fromkeys(variable for goal in goals for variable in goal.free))


def junction(needs_all: bool, parts: Iterable[Goal]) -> Goal:
    flat: list[Goal] = []
    for part in parts:
        flat += part.parts if isinstance(part, Junction) and part.needs_all == needs_all else [part]
    return flat[0] if len(flat) == 1 else Junction(needs_all, tuple(flat))


def block(variables: Iterable[Variable], goal: Goal) -> Block:
    """One block, which takes in the blocks among its conjuncts."""
    bound = dict.fromkeys(variables)
    parts: list[Goal] = []
    for part in goal.parts if isinstance(goal, Junction) and goal.needs_all else (goal,):
        if isinstance(part, Block) and part.positive and bound.keys().isdisjoint(part.variables):
            bound.update(dict.fromkeys(part.variables))
            parts += part.parts
        else:
            parts.append(part)
    return Block(tuple(bound), tuple(parts))


def some(variables: Sequence[Variable], goal: Goal) -> Goal:
    """`exists variables: goal`, with a block for each independent part. The world is never empty."""
    if set(variables).isdisjoint(goal.free):
        return goal
    if isinstance(goal, Junction) and not goal.needs_all:
        return junction(False, [some(variables, part) for part in goal.parts])
    whole = block(variables, goal)
    pieces: list[Goal] = []
    for parts in _components(whole):
        used = set(_free_in(parts))
        own = tuple(variable for variable in whole.variables if variable in used)
        is_alone = not own or (len(parts) == 1 and isinstance(parts[0], Junction))
        pieces.append(some(own, parts[0]) if is_alone else Block(own, parts))
    return junction(True, pieces)


def _components(whole: Block) -> Iterator[tuple[Goal, ...]]:
    users: dict[Variable, list[int]] = {variable: [] for variable in whole.variables}
    for index, part in enumerate(whole.parts):
        for variable in users.keys() & part.free:
            users[variable].append(index)
    seen: set[int] = set()
    for start in range(len(whole.parts)):
        found, waiting = set(), [] if start in seen else [start]
        while waiting:
            found.add(index := waiting.pop())
            waiting += [other for variable in whole.parts[index].free for other in users.pop(variable, ())]
        if found:
            seen |= found
            yield tuple(whole.parts[index] for index in sorted(found))


def subgoals(goal: Goal) -> Iterator[tuple[Goal, bool, bool]]:
    """Each part, whether it counts as written or negated, and whether it is under a universal."""
    seen: set[tuple[Goal, bool, bool]] = set()
    waiting = [(goal, True, False)]
    while waiting:
        if (entry := waiting.pop()) in seen:
            continue
        seen.add(entry)
        yield entry
        current, sign, is_under = entry
        if isinstance(current, Block):
            sign = sign == current.positive
            is_under = is_under or not sign
        if isinstance(current, Block | Junction):
            waiting += [(part, sign, is_under) for part in reversed(current.parts)]


def compile_definition(head: Atom, body: Formula, variables: tuple[Variable, ...] | None = None) -> Predicate:
    variables = variables or tuple(Variable(arg.name) for arg in head.args if isinstance(arg, Var))
    scope = {arg: new for arg, new in zip(head.args, variables, strict=True) if isinstance(arg, Var)}
    scope.pop(ANONYMOUS, None)
    return Predicate(variables, compile_formula(body, scope))


def compile_formula(formula: Formula, scope: Mapping[Var, Variable]) -> Goal:
    match formula:
        case Atom("true" | "false" | "fail" as name, ()):
            return Junction(name == "true", ())
        case Atom() | Compare():
            return _compile_literal(formula, scope)
        case Not(body):
            return compile_formula(body, scope).negated
        case Quantified(quantifier, bound, body):
            new = {variable: Variable(variable.name) for variable in bound}
            goal = compile_formula(body, {**scope, **new})
            variables = list(new.values())
            return some(variables, goal) if quantifier == "exists" else some(variables, goal.negated).negated
    assert isinstance(formula, Connective)
    parts = [compile_formula(part, scope) for part in formula.parts]
    if formula.operator in ("&", "|"):
        return junction(formula.operator == "&", parts)
    left, right = parts
    forward = junction(False, (left.negated, right))
    return (
        forward
        if formula.operator == "->"
        else Junction(True, (forward, junction(False, (left, right.negated))))
    )


def _compile_literal(formula: Atom | Compare, scope: Mapping[Var, Variable]) -> Goal:
    anonymous: list[Variable] = []

    def compiled(term: Term) -> Any:
        if term == ANONYMOUS:
            anonymous.append(Variable("_"))
            return anonymous[-1]
        if isinstance(term, Struct):
            return Build(term.name, tuple(map(compiled, term.args)))
        if isinstance(term, tuple) and term:
            return Build("[]", tuple(map(compiled, term)))
        return scope[term] if isinstance(term, Var) else term

    args = tuple(map(compiled, formula.args))
    goal = Literal(formula.name, args) if isinstance(formula, Atom) else _comparison(formula.operator, args)
    return some(anonymous, goal)


def _comparison(operator: str, args: tuple[Any, ...]) -> Goal:
    match operator:
        case "=" | "==" | "is" | "!=" | "\\==":
            return Literal(EQUAL, args, operator in ("=", "==", "is"))
        case ">" | ">=":
            return Literal(LESS if operator == ">" else AT_MOST, args[::-1])
        case "=:=":
            return Junction(True, (Literal(AT_MOST, args), Literal(AT_MOST, args[::-1])))
        case "=\\=":
            return Junction(False, (Literal(LESS, args), Literal(LESS, args[::-1])))
    return Literal(operator, args)
