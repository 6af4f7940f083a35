"""Builds nodes and statements as the parser reduces the rules of hyp.lark. Each method is a rule."""

import builtins
from typing import Literal, cast

from lark import Token

from hypolog.text.facts import fact_of
from hypolog.text.formulas import ANONYMOUS, TRUE, At, Atom, Compare, Not
from hypolog.text.nodes import CHAINS, Node, to_atom, to_definition, to_formula, to_goal, to_term
from hypolog.text.scalars import read_name, read_number, unquote
from hypolog.text.syntax import (
    MAX_RELATION_ARITY,
    BackgroundRule,
    Declaration,
    FunctionValue,
    Hypothesis,
    Include,
    Pattern,
    Setting,
    Statement,
)
from hypolog.text.terms import String, Struct, Term, Var, variables

_SPELLINGS = {
    **{"∀": "forall", "∃": "exists", "↔": "<->", "→": "->", "∧": "&", ",": "&", "∨": "|", "¬": "not"},
    **{"\\+": "not", "\\=": "!=", "≠": "!=", "<=": "=<", "≤": "=<", "≥": ">="},
}


class Builder:
    def __init__(self, start: At) -> None:
        self._start = start

    def at(self, token: Token) -> At:
        return At(self._start.source, self._start.offset + (token.start_pos or 0))

    def _value(self, token: Token) -> Term:
        text = str(token)
        try:
            if token.type == "NUMBER":
                return read_number(text)
            if token.type == "STRING":
                return String(unquote(text))
            return Var(text) if token.type == "VARIABLE" else read_name(text)
        except ValueError as error:
            raise self.at(token).error(str(error)) from None

    def leaf(self, token: Token) -> Node:
        return Node("leaf", self.at(token), value=self._value(token))

    def arguments(self, *items: Node | Token) -> builtins.list[Node]:
        return [item for item in items if isinstance(item, Node)]

    def variables(self, *tokens: Token) -> builtins.list[Node]:
        return [self.leaf(token) for token in tokens[::2]]

    def compound(self, name: Token, arguments: builtins.list[Node]) -> Node:
        return Node("compound", self.at(name), str(self._value(name)), arguments)

    def list(self, bracket: Token, items: builtins.list[Node] | None = None, *rest: Token | Node) -> Node:
        at = self.at(bracket)
        tail = rest[-1] if rest and isinstance(rest[-1], Node) else Node("leaf", at)
        if not items:
            return tail
        depth = tail.depth + len(items) if rest else 1
        node = Node("list", at, children=[*items, tail])
        node.deepen(depth)
        return node

    def group(self, node: Node) -> Node:
        node.bracketed = True
        return node

    def infix(self, left: Node, operator: Token, right: Node) -> Node:
        name = _SPELLINGS.get(operator, str(operator))
        if name in CHAINS and left.is_operator(name) and not left.bracketed:
            left.children.append(right)
            left.deepen(right.depth + 1)
            return left
        return Node("operator", left.at, name, [left, right])

    def prefix(self, operator: Token, operand: Node) -> Node:
        at = self.at(operator)
        if operator == "-" and isinstance(operand.value, int | float) and operand.at.offset == at.offset + 1:
            return Node("leaf", at, value=-operand.value)
        return Node("operator", at, _SPELLINGS.get(operator, str(operator)), [operand])

    def quantified(self, quantifier: Token, bound: builtins.list[Node], body: Node) -> Node:
        name = _SPELLINGS.get(quantifier, str(quantifier))
        return Node("quantifier", self.at(quantifier), name, [*bound, body])

    def sentence(self, node: Node) -> Statement:
        formula, positive = to_formula(node), True
        if isinstance(formula, Not):
            formula, positive = formula.body, False
        if isinstance(formula, Compare) and formula.operator in ("=", "!="):
            return _function_value(formula, positive == (formula.operator == "="))
        if not isinstance(formula, Atom):
            raise self._start.error("this is neither a fact nor a rule", _advice_for(node))
        if (variable := next(variables(formula.args), None)) is None:
            return fact_of(formula, positive)._replace(at=self._start)
        if not positive:
            fix = "Name the object, or say with 'complete' that there are no more such facts."
            raise formula.at.error(f"the variable {variable.name} is free", fix)
        return BackgroundRule(formula, TRUE, at=self._start)

    def rule(self, head: Node, body: Node) -> Statement:
        return BackgroundRule(to_atom(head), to_goal(body), at=self._start)

    def hypothesis(self, _keyword: Token, name: Token, definition: Node) -> Statement:
        return Hypothesis(str(self._value(name)), to_definition(definition), at=self._start)

    def declaration(self, keyword: Token, items: builtins.list[Node]) -> builtins.list[Statement]:
        return [_declared(str(keyword), item) for item in items]


def _advice_for(node: Node) -> str:
    if node.is_operator("<->"):
        return "A definition starts with 'hypothesis NAME:'."
    return "End each fact with a full stop; write a rule as head :- body."


def _function_value(equation: Compare, positive: bool) -> FunctionValue:
    if (variable := next(variables(equation.args), None)) is not None:
        raise equation.at.error(f"the variable {variable.name} is free", "State one value at a time.")
    if not isinstance(equation.left, Struct):
        fix = "Distinct names are distinct objects; a value is stated as length(s1) = 3."
        raise equation.at.error("the left side must be a function with its arguments", fix)
    return FunctionValue(equation.left, equation.right, positive, at=equation.at)


def _declared(keyword: str, item: Node) -> Statement:
    match keyword, to_term(item):
        case "include", str(path) | String(path):
            return Include(path, at=item.at)
        case "include", _:
            raise item.at.error("a file name is needed here", 'Write include "facts.hyp".')
        case "set", Struct("=", (str(name), value)):
            return Setting(name, value, at=item.at)
        case "set", _:
            raise item.at.error("a setting is needed here", "Write set max_body = 4.")
        case "target" | "open" | "function" | "use" | "complete", Struct("/", (str(name), int(arity))):
            return _relation_declared(keyword, name, arity, item.at)
        case "complete" | "type" | "mode", _:
            return Pattern(keyword, to_atom(item), at=item.at)
    raise item.at.error("a name and an arity are needed here", f"Write {keyword} name/2.")


def _relation_declared(keyword: str, name: str, arity: int, at: At) -> Statement:
    if not 0 <= arity <= MAX_RELATION_ARITY:
        raise at.error(f"an arity is between 0 and {MAX_RELATION_ARITY}")
    if keyword == "complete":
        return Pattern("complete", Atom(name, (ANONYMOUS,) * arity, at=at), at=at)
    return Declaration(cast(Literal["target", "open", "function", "use"], keyword), name, arity, at=at)
