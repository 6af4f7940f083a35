"""Runs a program on unknown data, as Prolog would from left to right, and notes what it asks of the data.

Each way through the clauses is a branch: steps that must all hold. A variable in a step always has a value,
so the order of the steps no longer matters.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple, TypeAlias

from hypolog.task.dependencies import relation_of
from hypolog.task.model import Relation
from hypolog.text.formulas import At, Atom, Collect, Compare, Connective, Formula, IfThenElse, Not
from hypolog.text.syntax import BackgroundRule
from hypolog.text.terms import String, Struct, Term, Var, term_text, variables

MAX_GOALS = 50_000
MAX_DEPTH = 40

TYPE_TESTS = ("number", "integer", "float", "atom")
_ARITHMETIC_TESTS = ("<", "=<", ">", ">=", "=:=", "=\\=")
_CUT = Atom("!")


class Lookup(NamedTuple):
    """A row of a stored relation."""

    atom: Atom


class Check(NamedTuple):
    """`=`, `!=`, a comparison of numbers, a type test, or `is` with a new variable on its left."""

    operator: str
    args: tuple[Term, ...]
    at: At


class Either(NamedTuple):
    """One of the branches holds or, if `negated`, none does. Their new variables are their own."""

    branches: tuple["Branch", ...]
    negated: bool


Step: TypeAlias = Lookup | Check | Either
Branch: TypeAlias = tuple[Step, ...]


class _State(NamedTuple):
    values: Mapping[Var, Term]
    steps: Branch = ()
    #: The arguments of the query that no step has yet found in the data.
    unseen: frozenset[Var] = frozenset()

    def resolved(self, term: Term) -> Term:
        while isinstance(term, Var) and term in self.values:
            term = self.values[term]
        if isinstance(term, Struct):
            return Struct(term.name, tuple(map(self.resolved, term.args)))
        return tuple(map(self.resolved, term)) if isinstance(term, tuple) else term

    def binding(self, variable: Var, value: Term) -> "_State":
        return self._replace(values={**self.values, variable: value})

    def then(self, step: Step) -> "_State":
        return self._replace(steps=(*self.steps, step))


class _Call(NamedTuple):
    """One use of a clause, which has variables of its own."""

    number: int
    callers: tuple[Relation, ...]

    def own(self, term: Term) -> Term:
        if isinstance(term, Struct):
            return Struct(term.name, tuple(map(self.own, term.args)))
        if isinstance(term, tuple):
            return tuple(map(self.own, term))
        return Var(f"{term.name} {self.number}") if isinstance(term, Var) else term


def is_free(term: Term) -> bool:
    """A variable that has no value yet. One that has is named by a number."""
    return isinstance(term, Var) and not term.name.isdecimal()


class Unfolder:
    def __init__(self, rules: Sequence[BackgroundRule], is_stored: Callable[[Atom], bool]) -> None:
        self._is_stored = is_stored
        self._rules: dict[Relation, list[BackgroundRule]] = {}
        for rule in rules:
            self._rules.setdefault(relation_of(rule.head), []).append(rule)
        self._numbers = count()
        self._goals = 0

    def given(self) -> Var:
        """A variable that has a value."""
        return Var(str(next(self._numbers)))

    def answers(self, query: Atom, unseen: Collection[Var] = ()) -> Iterator[tuple[tuple[Term, ...], Branch]]:
        """For each branch, in Prolog's order, what the query's arguments have become."""
        start = _State({}, (), frozenset(unseen))
        for state in self._clauses(query, start, ()):
            yield tuple(map(state.resolved, query.args)), state.steps

    def _solve(self, goal: Formula, state: _State, call: _Call) -> Iterator[_State]:
        self._goals += 1
        if self._goals > MAX_GOALS:
            raise goal.at.error(f"unfolded, this program has more goals than the limit of {MAX_GOALS:,}")
        match goal:
            case Connective("&", parts):
                states = [state]
                for part in parts:
                    states = [after for before in states for after in self._solve(part, before, call)]
                yield from states
            case Connective("|", parts):
                yield from (after for part in parts for after in self._solve(part, state, call))
            case Not(body):
                yield from _either(state, self._solve(body, state._replace(steps=()), call), negated=True)
            case IfThenElse((condition, then, otherwise)):
                passed = list(self._solve(condition, state._replace(steps=()), call))
                if any(_binds_outside(after, state, call) for after in passed):
                    raise goal.at.error("SQL cannot keep just the first answer of a condition")
                for branch, negated in ((then, False), (otherwise, True)):
                    for before in _either(state, iter(passed), negated):
                        yield from self._solve(branch, before, call)
            case Compare(operator, left, right):
                sides = state.resolved(call.own(left)), state.resolved(call.own(right))
                yield from self._compare(operator, *sides, state, goal.at)
            case Atom(":", ("system", Struct(name, args))):
                yield from self._built_in(_called(Atom(name, args, at=goal.at), state, call), state)
            case Atom():
                yield from self._atom(_called(goal, state, call), state, call)
            case _:
                name = goal.name if isinstance(goal, Collect) else "this goal"
                raise goal.at.error(f"{name} has no form in SQL")

    def _atom(self, goal: Atom, state: _State, call: _Call) -> Iterator[_State]:
        if relation_of(goal) not in self._rules and not self._is_stored(goal):
            return self._built_in(goal, state)
        if any(is_free(v) or v in state.unseen for v in variables(goal.args)):
            return self._clauses(goal, state, call.callers)
        return _either(state, self._clauses(goal, state._replace(steps=()), call.callers), negated=False)

    def _clauses(self, goal: Atom, state: _State, callers: tuple[Relation, ...]) -> Iterator[_State]:
        relation = relation_of(goal)
        if relation in callers:
            raise goal.at.error(f"{relation} is recursive", "Only a program without recursion becomes SQL.")
        if len(callers) > MAX_DEPTH:
            raise goal.at.error(f"the rules call each other deeper than the limit of {MAX_DEPTH}")
        if self._is_stored(goal):
            yield self._lookup(goal, state)
        for rule in self._rules.get(relation, ()):
            call = _Call(next(self._numbers), (*callers, relation))
            states = [state]
            for given, own in zip(goal.args, map(call.own, rule.head.args), strict=True):
                states = [new for old in states for new in _unify(given, own, old, rule.at)]
            body = rule.body if any(map(is_free, goal.args)) else _without_last_cut(rule.body)
            yield from (after for before in states for after in self._solve(body, before, call))

    def _lookup(self, goal: Atom, state: _State) -> _State:
        for argument in goal.args:
            if isinstance(free := state.resolved(_simple(argument, goal.at)), Var) and is_free(free):
                state = state.binding(free, self.given())
        args = tuple(map(state.resolved, goal.args))
        return state.then(Lookup(Atom(goal.name, args, at=goal.at)))._replace(unseen=state.unseen - set(args))

    def _compare(self, operator: str, left: Term, right: Term, state: _State, at: At) -> Iterator[_State]:
        if operator == "=":
            yield from _unify(left, right, state, at)
        elif operator == "==":
            yield from _identical(left, right, state, at)
        elif operator in ("!=", "\\=="):
            same = (_unify if operator == "!=" else _identical)(left, right, state._replace(steps=()), at)
            yield from _either(state, same, negated=True)
        elif operator not in ("is", *_ARITHMETIC_TESTS):
            raise at.error(f"{operator} has no form in SQL")
        elif any(map(is_free, variables(right if operator == "is" else (left, right)))):
            raise at.error(f"a variable has no value when {operator} needs it", "Move the goal to the right.")
        elif operator == "is":
            result = self.given()
            yield from _unify(left, result, state.then(Check("is", (result, right), at)), at)
        else:
            yield state.then(Check(operator, (left, right), at))

    def _built_in(self, goal: Atom, state: _State) -> Iterator[_State]:
        match goal.name, goal.args:
            case (("true" | "fail" | "false"), ()):
                holds = goal.name == "true"
            case (("var" | "nonvar"), (term,)):
                holds = is_free(term) == (goal.name == "var")
            case "ground", (term,):
                holds = not any(map(is_free, variables(term)))
            case name, (term,) if name in TYPE_TESTS:
                state, holds = state.then(Check(name, (_simple(term, goal.at),), goal.at)), not is_free(term)
            case "subsumes_term", (tuple(pattern), tuple(terms)) if len(pattern) == len(terms):
                return _matches(pattern, terms, state, goal.at)
            case _:
                cause = "a cut" if goal == _CUT else f"{relation_of(goal)} is not stored or defined, and"
                raise goal.at.error(f"{cause} has no form in SQL")
        return iter([state] if holds else [])


def _called(goal: Atom, state: _State, call: _Call) -> Atom:
    return Atom(goal.name, tuple(state.resolved(call.own(argument)) for argument in goal.args), at=goal.at)


def _either(state: _State, outcomes: Iterator[_State], negated: bool) -> Iterator[_State]:
    """`state` with a test of whether there is an outcome. What is plain without the data is settled here."""
    branches = tuple(outcome.steps for outcome in outcomes)
    if not branches or () in branches:
        yield from [state] if bool(branches) != negated else []
    elif len(branches) == 1 and not negated:
        yield state._replace(steps=state.steps + branches[0])
    else:
        match branches:
            case ((Check("=", args, at),),):
                yield state.then(Check("!=", args, at))
            case _:
                yield state.then(Either(branches, negated))


def _simple(term: Term, at: At) -> Term:
    if isinstance(term, Struct | tuple | String):
        raise at.error("SQL has no lists, strings or compound terms", "Only names and numbers can be cells.")
    return term


def _unify(left: Term, right: Term, state: _State, at: At) -> Iterator[_State]:
    left, right = (_simple(state.resolved(side), at) for side in (left, right))
    for one, other in ((right, left), (left, right)):
        if isinstance(one, Var) and is_free(one) and one != other:
            return iter([state.binding(one, other)])
    return _identical(left, right, state, at)


def _identical(left: Term, right: Term, state: _State, at: At) -> Iterator[_State]:
    sides = (_simple(left, at), _simple(right, at))
    if term_text(left) == term_text(right) and type(left) is type(right):
        yield state
    elif not any(map(is_free, sides)) and any(isinstance(side, Var) for side in sides):
        yield state.then(Check("=", sides, at))


def _matches(pattern: Sequence[Term], terms: Sequence[Term], state: _State, at: At) -> Iterator[_State]:
    """subsumes_term/2 on two flat lists that share no variable, as a `complete` statement is written."""
    states, seen = [state], dict[Term, Term]()
    for part, term in zip(pattern, terms, strict=True):
        wanted = seen.setdefault(part, term) if is_free(part) else part
        states = [after for before in states for after in _identical(wanted, term, before, at)]
    return iter(states)


def _binds_outside(after: _State, before: _State, call: _Call) -> bool:
    """Whether a variable of this clause or of a caller got its value between the two."""
    new = after.values.keys() - before.values.keys()
    return any(int(variable.name.partition(" ")[2] or 0) <= call.number for variable in new)


def _without_last_cut(body: Formula) -> Formula:
    """A call without free variables has one answer at most, so a cut at the end changes nothing."""
    if isinstance(body, Connective) and body.operator == "&":
        return Connective("&", (*body.parts[:-1], _without_last_cut(body.parts[-1])))
    return Atom("true") if body == _CUT else body
