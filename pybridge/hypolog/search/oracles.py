"""Oracles on Python's side of the bridge; see prolog/hypolog/oracle.pl."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from hypolog.bridge.client import Listener
from hypolog.errors import InputError
from hypolog.result.question import Question
from hypolog.text.terms import String, Struct, Term, Var, term_text

#: Answers a question with a line, as a person types it: y, n, ?, or `X = 1 ; X = 2`.
Answerer: TypeAlias = Callable[[Question], str]


@dataclass(frozen=True)
class FunctionOracle:
    """An oracle made of Python functions. A goal is a `Struct`, in which lists are tuples.

    `holds` says whether a ground goal is true. `instances` gets a goal with `Var`s, and gives all its
    true instances, each as a `Struct` or a tuple of arguments. Either returns None if it does not know.
    """

    holds: Callable[[Struct], bool | None]
    instances: Callable[[Struct], Iterable[Any] | None] | None = None

    def __call__(self, question: Question) -> str:
        if question.complaint:
            raise InputError(f"the oracle's answer about {question.text} is wrong: {question.complaint}")
        goal = question.goal if isinstance(question.goal, Struct) else Struct(str(question.goal), ())
        if question.is_ground:
            truth = self.holds(goal)
            return "?" if truth is None else "y" if truth else "n"
        found = self.instances(goal) if self.instances else None
        if found is None:
            return "?"
        atoms = (as_term(item if isinstance(item, Struct) else Struct(goal.name, item)) for item in found)
        return " ; ".join(map(term_text, atoms)) or "n"


def as_term(value: Any) -> Term:
    """Python's lists become Prolog's, at any depth."""
    if isinstance(value, list | tuple):
        return tuple(map(as_term, value))
    if isinstance(value, Struct):
        return Struct(value.name, tuple(map(as_term, value.args)))
    if isinstance(value, str | int | float | Var | String):
        return value
    raise InputError(f"{value!r} is not a Prolog term", fix="Use str, int, float, list, tuple or Struct.")


def oracle_listener(answerer: Answerer) -> Listener:
    """The listener that lets `answerer` be the oracle `remote` of a call."""

    def listen(_event: str, *content: Any) -> Term:
        return String(answerer(received_question(*content)))

    return listen


def received_question(text: str, is_ground: int, term: list[Any], complaint: str = "") -> Question:
    """See remote_question/2."""
    return Question(text, _from_postfix(term), bool(is_ground), complaint)


def _from_postfix(items: list[list[Any]]) -> Term:
    stack: list[Term] = []
    for kind, value, *arity in items:
        if kind in ("list", "compound"):
            start = len(stack) - (arity[0] if arity else value)
            parts = tuple(stack[start:])
            stack[start:] = [Struct(value, parts) if arity else parts]
        elif kind == "variable":
            stack.append(Var("XYZ"[value] if value < 3 else f"X{value + 1}"))
        else:
            stack.append(String(value) if kind == "string" else value)
    return stack[0]
