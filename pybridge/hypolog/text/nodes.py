"""What the grammar yields for an expression, and its readings: as a term, a formula or a rule's body."""

from dataclasses import dataclass, field
from typing import Literal

from hypolog.text.facts import MAX_DEPTH, TOO_DEEP
from hypolog.text.formulas import (
    ANONYMOUS,
    FALSE,
    SLOT,
    TRUE,
    At,
    Atom,
    Collect,
    Compare,
    Connective,
    Formula,
    IfThenElse,
    Not,
    Quantified,
    free_occurrences,
    subformulas,
)
from hypolog.text.syntax import Definition
from hypolog.text.terms import Struct, Term, Var, make_list, term_text

COMPARISONS = frozenset(
    ("=", "!=", "==", "\\==", "<", ">", "=<", ">=", "=:=", "=\\=", "is", "@<", "@>", "@=<", "@>=")
)
#: Operators whose node holds a whole chain of operands.
CHAINS = ("&", "|", ";")
_LOGICAL = ("&", "|", ";", "->", "<->", "not")


@dataclass(slots=True)
class Node:
    """`name` is the operator, functor or quantifier. A leaf has a `value` instead."""

    kind: Literal["leaf", "compound", "operator", "list", "quantifier"]
    at: At
    name: str = ""
    children: list["Node"] = field(default_factory=list)
    value: Term = ()
    depth: int = 1
    bracketed: bool = False

    def __post_init__(self) -> None:
        self.deepen(max((child.depth for child in self.children), default=0) + 1)

    def deepen(self, depth: int) -> None:
        self.depth = max(self.depth, depth)
        if depth > MAX_DEPTH:
            raise self.at.error(TOO_DEEP)

    def is_operator(self, name: str) -> bool:
        return self.kind == "operator" and self.name == name


def to_term(node: Node, slots: bool = False) -> Term:
    if node.kind == "leaf":
        if node.value == SLOT and not slots:
            raise node.at.error("# stands only in the template of a space", "A comment starts with %.")
        return node.value
    if node.kind == "quantifier" or (node.kind == "operator" and node.name in _LOGICAL):
        raise node.at.error("a formula stands where a term is needed", "Group terms as f(A, B) or [A, B].")
    args = tuple([to_term(child, slots) for child in node.children])
    return make_list(args[:-1], args[-1]) if node.kind == "list" else Struct(node.name, args)


def to_atom(node: Node, slots: bool = False) -> Atom:
    if node.kind == "compound":
        return Atom(node.name, tuple([to_term(child, slots) for child in node.children]), at=node.at)
    if node.kind == "leaf" and isinstance(node.value, str):
        return Atom(node.value, at=node.at)
    if node.kind == "leaf" and isinstance(node.value, Var):
        fix = "The name of a relation starts with a lower-case letter."
        raise node.at.error(f"the variable {node.value.name} stands where a relation is needed", fix)
    raise node.at.error("a relation with its arguments is needed here, such as on(X, Y)")


def to_formula(node: Node, slots: bool = False) -> Formula:
    if node.kind == "quantifier":
        *names, body = node.children
        bound = tuple(term for name in names if isinstance(term := to_term(name, slots), Var))
        quantifier: Literal["exists", "forall"] = "exists" if node.name == "exists" else "forall"
        return Quantified(quantifier, bound, to_formula(body, slots), at=node.at)
    if node.kind != "operator" or node.name not in _LOGICAL:
        return _to_literal(node, slots)
    parts = tuple([to_formula(child, slots) for child in node.children])
    match node.name:
        case "not":
            return Not(parts[0], at=node.at)
        case "&" | "|" | "->" | "<->" as operator:
            return Connective(operator, parts, at=node.at)
    if any(child.is_operator("->") and not child.bracketed for child in node.children):
        raise node.at.error("-> beside ; could mean implication or if-then-else", "Write | for 'or'.")
    return Connective("|", parts, at=node.at)


def _to_literal(node: Node, slots: bool = False) -> Formula:
    if node.kind == "operator" and node.name in COMPARISONS:
        left, right = (to_term(child, slots) for child in node.children)
        return Compare(node.name, left, right, at=node.at)
    return to_atom(node, slots)


def to_goal(node: Node) -> Formula:
    """A rule's body, in which -> is Prolog's if-then."""
    at, children = node.at, node.children
    if node.kind == "quantifier" or node.is_operator("<->"):
        fix = "Variables that are not in the head are existential; forall(If, Then) is universal."
        raise at.error(f"a rule cannot hold {node.name}", fix)
    if node.is_operator(";") or node.is_operator("->"):
        return _to_alternatives(children if node.name == ";" else [node], at)
    if node.is_operator("&") or node.is_operator("|"):
        return Connective("&" if node.name == "&" else "|", tuple(map(to_goal, children)), at=at)
    if node.is_operator("not"):
        return Not(to_goal(children[0]), at=at)
    match node.name if node.kind == "compound" else "", children:
        case "forall", [condition, action]:
            return Not(Connective("&", (to_goal(condition), Not(to_goal(action), at=at)), at=at), at=at)
        case "once", [goal]:
            return IfThenElse((to_goal(goal), TRUE, FALSE), at=at)
        case "findall" | "aggregate_all", [template, goal, result]:
            return Collect(node.name, to_term(template), to_goal(goal), to_term(result), at=at)
    return _to_literal(node)


def _to_alternatives(branches: list[Node], at: At, depth: int = 0) -> Formula:
    if depth > MAX_DEPTH:
        raise at.error(f"this has more than the limit of {MAX_DEPTH} conditions")
    goals: list[Formula] = []
    for index, branch in enumerate(branches):
        if branch.is_operator("->"):
            if any(side.is_operator("|") and not side.bracketed for side in branch.children):
                raise branch.at.error("| beside -> is ambiguous in a rule", "Write ; for 'else' and 'or'.")
            condition, then = map(to_goal, branch.children)
            otherwise = _to_alternatives(branches[index + 1 :], at, depth + 1)
            goals.append(IfThenElse((condition, then, otherwise), at=branch.at))
            break
        goals.append(to_goal(branch))
    return Connective("|", tuple(goals), at=at) if len(goals) > 1 else goals[0] if goals else FALSE


def to_definition(node: Node, slots: bool = False) -> Definition:
    if not node.is_operator("<->"):
        raise node.at.error("a definition is needed here", "Write it as target(X) <-> formula.")
    head, body = to_atom(node.children[0]), to_formula(node.children[1], slots)
    named = [argument for argument in head.args if argument != ANONYMOUS]
    for index, argument in enumerate(named):
        if not isinstance(argument, Var) or argument in named[:index]:
            fix = "Use a new variable, and say with = on the right what it equals."
            raise head.at.error(f"the head takes distinct variables, not {term_text(argument)}", fix)
    _check_quantifiers(body)
    for variable, at in free_occurrences(body):
        if variable not in named:
            name = "Y" if variable == ANONYMOUS else variable.name
            fix = f"Bind it with 'exists {name}:' or 'forall {name}:', or put it in the head."
            raise at.error(f"the variable {variable.name} is free", fix)
    return Definition(head, body, at=node.at)


def _check_quantifiers(body: Formula) -> None:
    for part in subformulas(body):
        if isinstance(part, Quantified):
            if ANONYMOUS in part.variables:
                raise part.at.error("a quantified variable needs a name other than _")
            if len(set(part.variables)) < len(part.variables):
                raise part.at.error("this quantifier lists a variable twice")
