"""The integrity constraints of Popper's bias.pl.

The common ones become part of the bias, and prune the search. clingo checks the rest on each answer.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations, product
from math import perm
from typing import cast

import clingo
from clingo import ast

from hypolog.deadline import Deadline
from hypolog.task.asp import AspProgram, is_constraint
from hypolog.task.model import Atom, Bias, Rule, Signature
from hypolog.text.source import Source

# As clingo prints them.
_TYPE_COUNT = re.compile(
    r"#false :- clause\((?P<c>[A-Z]\w*)\); (?P<count>\d+) (?P<test>!=|<) #count \{ (?P<v>[A-Z]\w*): "
    r"(?:clause_var\((?P=c),(?P=v)\), )?var_type\((?P=c),(?P=v),(?P<type>[a-z]\w*)\) \}\."
)
_REQUIRED = re.compile(r"#false :- not body_var\([_0],(?P<variable>\d+)\)\.")
_MOST_RENAMINGS = 720
_MOST_FREE_LITERALS, _MOST_CONFLICTS = 2000, 5000

# The predicates by which a bias speaks of a program.
_VOCABULARY = """
#external head_literal(C,P,A,Vars) : slot(C), definable(P,A), head_vars(A,Vars).
#external body_literal(C,P,A,Vars) : slot(C), callable(P,A), vars(A,Vars).
callable(P,A) :- body_pred(P,A).
callable(P,A) :- head_pred(P,A), enable_recursion.
callable(P,A) :- inventable(P,A).
definable(P,A) :- head_pred(P,A).
definable(P,A) :- inventable(P,A).
inventable(P,A) :- enable_pi, invented_name(P), head_vars(A,_).
clause(C) :- head_literal(C,_,_,_).
var_member(V,Vars) :- var_pos(V,Vars,_).
head_var(C,V) :- head_literal(C,_,_,Vars), var_member(V,Vars).
body_var(C,V) :- body_literal(C,_,_,Vars), var_member(V,Vars).
clause_var(C,V) :- head_var(C,V).
clause_var(C,V) :- body_var(C,V).
any_literal(C,P,A,Vars) :- head_literal(C,P,A,Vars).
any_literal(C,P,A,Vars) :- body_literal(C,P,A,Vars).
var_type(C,V,T) :- any_literal(C,P,_,Vars), var_pos(V,Vars,I), pred_arg_type(P,I,T).
body_size(C,N) :- clause(C), body_count(N), N = #count { P,Vars : body_literal(C,P,_,Vars) }.
size(N) :- N = #sum { K+1,C : body_size(C,K) }.
singleton(V) :- var(V), not head_var(_,V),
    1 = #count { P,Vars : body_literal(_,P,_,Vars), var_member(V,Vars) }.
recursive_clause(C,P,A) :- head_literal(C,P,A,_), body_literal(C,P,A,_).
base_clause(C,P,A) :- head_literal(C,P,A,_), not recursive_clause(C,P,A).
recursive :- recursive_clause(_,_,_).
#show body_literal/4.
:- body_literal(_,P,_,Vars), bad_body(P,Vars).
:- body_literal(_,P,A,Vars), bad_body(P,A,Vars).
"""


def apply_constraints(bias: Bias, program: AspProgram) -> tuple[Bias, list[str]]:
    """`bias` narrowed by the constraints of `program`, and remarks on those that can never apply."""
    rules, opaque = [], []
    for statement in program.statements:
        if not is_constraint(statement):
            rules.append(statement)
        elif narrowed := _narrowed(bias, str(statement)):
            bias = narrowed
        else:
            opaque.append(statement)
    if not opaque and "bad_body" not in program.source.text:
        return bias, []
    program.undefined.clear()
    checker = ConstraintChecker(bias, program, [*rules, *opaque])
    banned, exact = checker.banned_literals(probe=bool(opaque))
    remarks = [
        f"{place}: nothing defines {atom}, so it is false in every rule" for place, atom in program.undefined
    ]
    return replace(bias, banned=banned, filter=None if exact and not opaque else checker), remarks


def is_common_constraint(statement: ast.AST) -> bool:
    return any(form.fullmatch(str(statement)) for form in (_REQUIRED, _TYPE_COUNT))


def _narrowed(bias: Bias, constraint: str) -> Bias | None:
    """The bias that says what `constraint` does, if there is one."""
    least_arity = min(target.relation.arity for target in bias.targets)
    if (match := _REQUIRED.fullmatch(constraint)) and int(match["variable"]) < least_arity:
        return replace(bias, required_variables=bias.required_variables | {int(match["variable"])})
    if match := _TYPE_COUNT.fullmatch(constraint):
        name, count = match["type"], int(match["count"])
        in_head = {(target.types or ()).count(name) for target in bias.targets}
        typed = all(signature.types is not None for signature in (*bias.targets, *bias.body))
        if typed and (in_head == {count} or (match["test"] == "<" and max(in_head) <= count)):
            return replace(bias, type_limits=(*bias.type_limits, (name, count)))
    return None


class ConstraintChecker:
    """Asks clingo whether rules satisfy the constraints, under some numbering of their variables."""

    def __init__(self, bias: Bias, program: AspProgram, statements: list[ast.AST]) -> None:
        self._bias, self._name, self._statements = bias, program.source.name, statements
        self._control = program.ground(statements, _VOCABULARY + "".join(_context(bias)))

    def __reduce__(self) -> tuple[object, ...]:
        """clingo's state cannot travel to a worker, so it is grounded again there."""
        return _checker_of, (self._bias, Source(self._name, "\n".join(map(str, self._statements))))

    def allows(self, rules: Sequence[Rule]) -> bool:
        renamings = islice(product(*map(_renamings, rules)), _MOST_RENAMINGS)
        return any(self._satisfied(renamed) for renamed in renamings)

    def banned_literals(self, probe: bool) -> tuple[frozenset[Atom], bool]:
        """The literals that no program may have in any numbering, and whether bad_body does no more.

        To `probe` is to ask the solver what the other constraints rule out.
        """
        atoms = self._control.symbolic_atoms
        bad = [*atoms.by_signature("bad_body", 2), *atoms.by_signature("bad_body", 3)]
        arities = {target.relation.arity for target in self._bias.targets}
        if len(arities) > 1:
            return frozenset(), not bad
        (arity,) = arities
        certain = {_literal(atom.symbol.arguments) for atom in bad if atom.is_fact}
        ruled_out = certain | self._impossible() if probe else certain
        numberings = Counter(_in_order_of_occurrence(literal, arity) for literal in ruled_out)
        banned = frozenset(
            literal
            for literal, count in numberings.items()
            if count == perm(self._bias.max_variables - arity, sum(v >= arity for v in literal.variables))
        )
        is_all = all(_in_order_of_occurrence(literal, arity) in banned for literal in certain)
        return banned, is_all and all(atom.is_fact for atom in bad)

    def _impossible(self) -> set[Atom]:
        """The body literals that are in no answer set when the program is left free; none if that is hard."""
        control = self._control
        body = [atom.symbol for atom in control.symbolic_atoms.by_signature("body_literal", 4)]
        free = [*body, *(atom.symbol for atom in control.symbolic_atoms.by_signature("head_literal", 4))]
        if len(free) > _MOST_FREE_LITERALS:
            return set()
        possible: list[Sequence[clingo.Symbol]] = [()]
        solving = cast(clingo.Configuration, control.configuration.solve)
        solving.enum_mode, solving.models, solving.solve_limit = "brave", "0", str(_MOST_CONFLICTS)
        self._assign(free, None)
        result = control.solve(on_model=lambda model: possible.__setitem__(0, model.symbols(shown=True)))
        solving.enum_mode, solving.models, solving.solve_limit = "auto", "1", "umax"
        self._assign(free, False)
        if not result.exhausted:
            return set()
        allowed = {
            _literal(symbol.arguments[1:]) for symbol in possible[0] if symbol.match("body_literal", 4)
        }
        return {_literal(symbol.arguments[1:]) for symbol in body} - allowed

    def _assign(self, symbols: Sequence[clingo.Symbol], truth: bool | None) -> None:
        for symbol in symbols:
            self._control.assign_external(symbol, truth)

    def _satisfied(self, rules: Sequence[Rule]) -> bool:
        symbols = [
            _symbol(kind, number, atom)
            for number, rule in enumerate(rules)
            for kind, atom in [("head_literal", rule.head), *(("body_literal", a) for a in rule.body)]
        ]
        self._assign(symbols, True)
        satisfiable = self._control.solve().satisfiable
        self._assign(symbols, False)
        return bool(satisfiable)


def _checker_of(bias: Bias, source: Source) -> ConstraintChecker:
    program = AspProgram(source, Deadline())
    return ConstraintChecker(bias, program, program.statements)


def _context(bias: Bias) -> Iterator[str]:
    signatures = (*bias.targets, *bias.body)
    yield f"slot(0..{bias.max_linked_clauses - 1}). var(0..{bias.max_variables - 1})."
    yield f"body_count(1..{bias.max_body}). max_body({bias.max_body}). max_vars({bias.max_variables})."
    yield f"max_clauses({bias.max_linked_clauses})."
    yield from (f"invented_name(inv{number + 1})." for number in range(len(bias.targets)))
    arities = {signature.relation.arity for signature in signatures}
    for arity in range(max(arities) + 1) if bias.invention else sorted(arities):
        names = [f"V{index}" for index in range(arity)]
        conditions = [f"var({name})" for name in names]
        conditions += [f"{name} != {other}" for index, name in enumerate(names) for other in names[:index]]
        variables = _tuple_text(names)
        yield f"head_vars({arity},{_tuple_text(range(arity))})."
        yield f"vars({arity},{variables}) :- {', '.join(conditions) or '#true'}."
        yield from (
            f"var_pos({n},{variables},{i}) :- vars({arity},{variables})." for i, n in enumerate(names)
        )
    for signature in signatures:
        yield from _argument_facts(signature)


def _argument_facts(signature: Signature) -> Iterator[str]:
    for predicate, words in (("pred_arg_type", signature.types), ("direction_", signature.modes)):
        yield from (f"{predicate}({signature.relation.name},{i},{w})." for i, w in enumerate(words or ()))


def _tuple_text(items: Sequence[object]) -> str:
    return f"({''.join(f'{item},' for item in items)})"


def _symbol(kind: str, clause: int, atom: Atom) -> clingo.Symbol:
    variables = _tuple_text(atom.variables)
    return clingo.parse_term(f"{kind}({clause},{atom.name},{len(atom.variables)},{variables})")


def _literal(arguments: Sequence[clingo.Symbol]) -> Atom:
    name, *_, variables = arguments
    return Atom(str(name), tuple(map(int, re.findall(r"\d+", str(variables)))))


def _in_order_of_occurrence(literal: Atom, arity: int) -> Atom:
    others = [variable for variable in literal.variables if variable >= arity]
    return Atom(literal.name, tuple(v if v < arity else arity + others.index(v) for v in literal.variables))


def _renamings(rule: Rule) -> Iterator[Rule]:
    arity = len(rule.head.variables)
    others = sorted({variable for atom in rule.body for variable in atom.variables if variable >= arity})
    for images in islice(permutations(range(arity, arity + len(others))), _MOST_RENAMINGS):
        image = dict(zip(others, images, strict=True))
        body = tuple(Atom(a.name, tuple(image.get(v, v) for v in a.variables)) for a in rule.body)
        yield Rule(rule.head, body)
