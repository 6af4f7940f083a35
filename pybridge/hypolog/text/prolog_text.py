"""Clauses as SWI-Prolog reads them without a warning. A `,` or `;` term may have any number of parts."""

from collections import Counter
from itertools import count

from hypolog.text.formulas import ANONYMOUS
from hypolog.text.nodes import COMPARISONS
from hypolog.text.terms import Struct, Term, Var, substitute, term_text, variables

_WORD_OPERATORS = frozenset(
    ("as", "discontiguous", "div", "divmod", "dynamic", "initialization", "is", "meta_predicate", "mod",
     "module_transparent", "multifile", "public", "rdiv", "rem", "table", "tdiv", "thread_initialization",
     "thread_local", "tnot", "volatile", "xor")
)  # fmt: skip
_INFIX = frozenset(("+", "-", "*", "/", "//", "mod", "rem", "div", "**", "^"))


def clause_text(head: Term, body: Term) -> str:
    names = _readable_names((head, body))
    head, body = substitute(head, names), substitute(body, names)
    if body == "true":
        return f"{operand_text(head)}.\n"
    goals = body.args if isinstance(body, Struct) and body.name == "," else (body,)
    return f"{operand_text(head)} :- {', '.join(map(_goal_text, goals))}.\n"


def _readable_names(clause: Term) -> dict[Var, Term]:
    """Prolog warns of a named variable that stands once, and of an _Underscored one that stands twice."""
    counts = Counter(variable for variable in variables(clause) if variable != ANONYMOUS)
    fresh = (variable for n in count(1) if (variable := Var(f"V{n}")) not in counts)
    return {
        variable: ANONYMOUS if times == 1 else next(fresh)
        for variable, times in counts.items()
        if times == 1 or variable.name[0] == "_" or not variable.name.isascii()
    }


def _goal_text(goal: Term) -> str:
    match goal:
        case Struct(";", (Struct("->", (condition, then)), otherwise)):
            return f"({_goal_text(condition)} -> {_goal_text(then)} ; {_goal_text(otherwise)})"
        case Struct("," | ";" | "->" as operator, parts):
            return f"({(', ' if operator == ',' else f' {operator} ').join(map(_goal_text, parts))})"
        case Struct("\\+", (negated,)):
            return f"\\+ {_goal_text(negated)}"
        case Struct(":", (module, called)):
            return f"{module}:{term_text(called)}"
        case Struct("findall" | "aggregate_all" as name, (template, called, result)):
            return f"{name}({term_text(template)}, {_goal_text(called)}, {term_text(result)})"
        case Struct(operator, (left, right)) if operator in COMPARISONS or operator == "\\=":
            return f"{_expression_text(left)} {operator} {_expression_text(right)}"
    return operand_text(goal)


def _expression_text(term: Term, nested: bool = False) -> str:
    if isinstance(term, Struct) and term.name in _INFIX and len(term.args) == 2:
        text = f" {term.name} ".join(_expression_text(side, nested=True) for side in term.args)
        return f"({text})" if nested else text
    return operand_text(term)


def operand_text(term: Term) -> str:
    """A name that is an operator needs brackets where it stands alone."""
    is_operator = isinstance(term, str) and (term in _WORD_OPERATORS or not term[:1].isalnum())
    return f"({term_text(term)})" if is_operator else term_text(term)
