"""Why a goal is certain, as bindings and formulas that a person can check against the file."""

from bisect import bisect_left
from typing import Any

from hypolog.search.check.evaluation import Evaluator
from hypolog.search.check.goals import (
    EQUAL,
    Bindings,
    Block,
    Build,
    Goal,
    Junction,
    Literal,
    Variable,
    junction,
    some,
)
from hypolog.search.check.values import Stranger, Unknown
from hypolog.text.formulas import Atom, Compare, Formula, Not, conjunction, disjunction, quantify
from hypolog.text.nodes import COMPARISONS
from hypolog.text.terms import Struct, Term, Var, make_list


class Explanation:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.bindings: dict[str, Term] = {}
        self.reasons: dict[Formula, None] = {}
        self._strangers: dict[Stranger, Var] = {}

    def add_certain(self, goal: Goal, bindings: Bindings) -> None:
        evaluator = self.evaluator
        if isinstance(goal, Junction):
            for part in goal.parts:
                if evaluator.holds(part, bindings, False):
                    self.add_certain(part, bindings)
                    if not goal.needs_all:
                        return
        elif isinstance(goal, Block) and goal.positive:
            found = evaluator.first(goal, bindings, False)
            assert found is not None
            self.add_bindings({variable: found[variable] for variable in goal.variables})
            for part in goal.parts:
                self.add_certain(part, found)
        else:
            self.add_reason(self._shortened(goal, bindings) if isinstance(goal, Block) else goal, bindings)
            for term in goal.args if isinstance(goal, Literal) else ():
                self._add_values(term, bindings)

    def add_bindings(self, bindings: Bindings) -> None:
        for variable, value in bindings.items():
            name, term = variable.name, self._term(value, {})
            while self.bindings.setdefault(name, term) != term:  # two quantifiers may use one name
                name += "'"

    def add_reason(self, goal: Goal, bindings: Bindings) -> None:
        self.reasons[self._formula(goal, bindings)] = None

    def _add_values(self, term: Any, bindings: Bindings) -> None:
        if isinstance(term, Build):
            for arg in term.args:
                self._add_values(arg, bindings)
            world = self.evaluator.world
            value = world.value(term, bindings)
            if (term.name, len(term.args)) in world.document.functions and not isinstance(value, Unknown):
                self.reasons[Compare("=", self._term(term, bindings), value)] = None

    def _shortened(self, none: Block, bindings: Bindings) -> Goal:
        """The shortest beginning of a failed search that fails too: it ends with what is missing."""

        def beginning(length: int) -> Goal:
            return some(none.variables, junction(True, none.parts[:length]))

        if len(none.parts) > 100:
            return none
        lengths = range(1, len(none.parts))
        length = 1 + bisect_left(
            lengths, True, key=lambda n: not self.evaluator.holds(beginning(n), bindings, True)
        )
        parts = none.parts[:length]
        used = {variable for part in parts for variable in part.free}
        return Block(tuple(variable for variable in none.variables if variable in used), parts, False)

    def _formula(self, goal: Goal, bindings: Bindings) -> Formula:
        if isinstance(goal, Literal):
            args = tuple([self._term(arg, bindings) for arg in goal.args])
            if goal.name == EQUAL:
                return Compare("=" if goal.positive else "!=", *args)
            atom = Compare(goal.name, *args) if goal.name in COMPARISONS else Atom(goal.name, args)
            return atom if goal.positive else Not(atom)
        if isinstance(goal, Junction):
            return (conjunction if goal.needs_all else disjunction)(
                *[self._formula(p, bindings) for p in goal.parts]
            )
        assert isinstance(goal, Block)
        inner = bindings | {variable: Var(variable.name) for variable in goal.variables}
        body = conjunction(*[self._formula(part, inner) for part in goal.parts])
        search = quantify("exists", tuple(Var(variable.name) for variable in goal.variables), body)
        return search if goal.positive else Not(search)

    def _term(self, term: Any, bindings: Bindings) -> Term:
        if isinstance(term, Variable):
            term = bindings[term]
        if isinstance(term, Stranger):
            return self._strangers.setdefault(term, Var(f"_{len(self._strangers) + 1}"))
        if not isinstance(term, Build | Unknown):
            return term  # type: ignore[no-any-return]
        name, parts = (term.name, term.args) if isinstance(term, Build) else term.term
        args = tuple([self._term(part, bindings) for part in parts])
        return args if name == "[]" else make_list(args[:1], args[1]) if name == "[|]" else Struct(name, args)
