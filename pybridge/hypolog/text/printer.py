"""Formulas and statements as .hyp text, which parses back to the same value."""

import re

from hypolog.text.facts import Fact
from hypolog.text.formulas import (
    TRUE,
    Atom,
    Collect,
    Compare,
    Connective,
    Formula,
    IfThenElse,
    Not,
    Quantified,
)
from hypolog.text.syntax import (
    BackgroundRule,
    Declaration,
    Definition,
    Extension,
    FunctionValue,
    Hypothesis,
    Include,
    Pattern,
    Setting,
    Statement,
)
from hypolog.text.terms import String, Struct, Term, term_text, variables

# How tightly each construct binds, as in hyp.lark.
_CONNECTIVES = {"<->": 1, "->": 2, "|": 3, "&": 4}
_LITERAL, _FACTOR, _PRIMARY = 5, 8, 9
_ARITHMETIC = {"+": 6, "-": 6, "*": 7, "/": 7, "//": 7, "mod": 7, "rem": 7, "div": 7, "**": 8, "^": 8}
_WORD = re.compile(r"[^\W\d_]\w*")


def name_text(name: str) -> str:
    if name == "not":
        return "'not'"
    return name if _WORD.fullmatch(name) and name[0].islower() else term_text(name)


def expression_text(term: Term, context: int = 0) -> str:
    """A term, with its arithmetic written between the operands."""
    match term:
        case str():
            return name_text(term)
        case tuple():
            return f"[{_listed(term)}]"
        case Struct("[|]", (head, tail)):
            rest = expression_text(tail)
            is_longer = isinstance(tail, Struct) and tail.name == "[|]" and len(tail.args) == 2
            return f"[{expression_text(head)}{', ' + rest[1:-1] if is_longer else '|' + rest}]"
        case Struct(name, (left, right)) if name in _ARITHMETIC:
            level = _ARITHMETIC[name]
            sides = (_PRIMARY, level) if level == _FACTOR else (level, level + 1)
            text = f"{expression_text(left, sides[0])} {name} {expression_text(right, sides[1])}"
            return f"({text})" if level < context else text
        case Struct("-", (operand,)):
            return (
                f"(-({expression_text(operand)}))" if context > _FACTOR else f"-({expression_text(operand)})"
            )
        case Struct(name, args):
            return f"{name_text(name)}({_listed(args)})"
    text = term_text(term)
    return f"({text})" if text[0] == "-" and context > _FACTOR else text


def _listed(terms: tuple[Term, ...]) -> str:
    return ", ".join([expression_text(term) for term in terms])


def formula_text(formula: Formula, context: int = 0, last: bool = True) -> str:
    """`last` says that nothing follows, so that a quantifier needs no brackets."""
    match formula:
        case Atom(name, args):
            return f"{name_text(name)}({_listed(args)})" if args else name_text(name)
        case Compare(operator, left, right):
            return f"{expression_text(left)} {operator} {expression_text(right)}"
        case Not(body):
            return f"not {formula_text(body, _LITERAL, last)}"
        case Quantified(quantifier, bound, body):
            text = f"{quantifier} {_listed(bound)}: {formula_text(body)}"
            return text if last else f"({text})"
        case Connective():
            return _connective_text(formula, context, last)
        case IfThenElse(parts):
            condition, then, otherwise = (formula_text(part, _CONNECTIVES["&"]) for part in parts)
            return f"({condition} -> {then} ; {otherwise})"
        case Collect(name, template, body, result):
            goal = formula_text(body, _LITERAL)
            return f"{name}({expression_text(template)}, {goal}, {expression_text(result)})"


def _connective_text(formula: Connective, context: int, last: bool) -> str:
    level = _CONNECTIVES[formula.operator]
    *front, final = formula.parts
    texts = [formula_text(part, level + 1, last=False) for part in front]
    texts.append(formula_text(final, level + (formula.operator != "->"), last or level < context))
    text = f" {formula.operator} ".join(texts)
    return f"({text})" if level < context else text


def definition_text(definition: Definition) -> str:
    return f"{formula_text(definition.head)} <-> {formula_text(definition.body, _CONNECTIVES['->'])}"


def statement_text(statement: Statement) -> str:
    return f"{_without_stop(statement)}."


def _without_stop(statement: Statement) -> str:
    match statement:
        case Fact():
            return formula_text(statement.atom if statement.positive else Not(statement.atom))
        case Hypothesis(name, definition):
            return f"hypothesis {name_text(name)}: {definition_text(definition)}"
        case BackgroundRule(head, body):
            is_fact = body == TRUE and any(variables(head.args))
            return formula_text(head) + ("" if is_fact else f" :- {formula_text(body)}")
        case FunctionValue(term, value, positive):
            return formula_text(Compare("=" if positive else "!=", term, value))
        case Declaration(keyword, name, arity):
            return f"{keyword} {name_text(name)}/{arity}"
        case Pattern(keyword, atom):
            return f"{keyword} {formula_text(atom)}"
        case Setting(name, value):
            return f"set {name_text(name)} = {expression_text(value)}"
        case Include(path):
            return f"include {term_text(String(path))}"
        case Extension():
            return statement.text()
