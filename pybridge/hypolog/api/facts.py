"""Python values as .hyp statements. Every name and value is quoted, so none can become a goal."""

import math
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeAlias

from hypolog.errors import InputError, Place
from hypolog.text.facts import MAX_DEPTH, Fact, arguments_text
from hypolog.text.parser import parse_statements
from hypolog.text.source import Source
from hypolog.text.terms import String, Struct, Term, term_text

#: Tuples such as ("parent", "ann", "bob"), texts such as "parent(ann, bob)", or each relation's rows.
Facts: TypeAlias = Iterable[Any] | Mapping[str, Any]

_FORMS = 'Give ("parent", "ann", "bob"), "parent(ann, bob)" or {"parent": [("ann", "bob")]}.'
_VALUES = "A value is a string, a finite number, a bool, a date, or a list or Struct of those."


class Ground(NamedTuple):
    """A fact, with its arguments as canonical text."""

    name: str
    arity: int
    text: str

    def __str__(self) -> str:
        # Bare, these would be read as a negation or as a statement's keyword.
        is_word = self.name.isalpha() and self.name.isascii() and (self.name == "not" or not self.arity)
        name = f"'{self.name}'" if is_word else term_text(self.name)
        return f"{name}({self.text})" if self.arity else name


def read_values(given: Facts | None, what: str, relation: str | None = None) -> list[Ground]:
    """`what` names the argument in messages. With `relation`, the items are its rows."""
    if given is None:
        return []
    if isinstance(given, Mapping):
        return [fact for name, rows in given.items() for fact in _rows(name, rows, f"{what}[{name!r}]")]
    if relation is not None:
        return list(_rows(relation, given, what))
    if isinstance(given, str):
        return list(_written(given, what))
    if hasattr(given, "columns") or not isinstance(given, Iterable):
        raise InputError(f"this {type(given).__name__} names no relation", Place(what), _FORMS)
    return [fact for index, item in enumerate(given) for fact in _item(item, f"{what}[{index}]")]


def _item(item: object, where: str) -> Iterable[Ground]:
    match item:
        case str():
            return _written(item, where)
        case Struct(name, arguments):
            return [_ground(name, arguments, where)]
        case [name, *arguments]:
            return [_ground(name, arguments, where)]
    raise InputError(f"{item!r:.60} is not a fact", Place(where), _FORMS)


def _written(text: str, where: str) -> Iterator[Ground]:
    ending = "" if text.rstrip().endswith(".") or "\n" in text or not text.strip() else "."
    for statement in parse_statements(Source(where, text + ending)):
        if not isinstance(statement, Fact) or not statement.positive:
            fix = "Rules, variables and `not` go in the task's text."
            raise statement.at.error("this is not a plain fact", fix)
        if not statement.arity:
            fix = f"{_FORMS} For one without arguments, give ({statement.name!r},)."
            raise InputError(f"{statement.name} has no arguments", Place(where), fix)
        yield Ground(statement.name, statement.arity, statement.text)


def _rows(name: str, rows: Any, where: str) -> Iterator[Ground]:
    if hasattr(rows, "itertuples"):
        rows = rows.itertuples(index=False, name=None)
    elif hasattr(rows, "tolist"):
        rows = rows.tolist()
    if isinstance(rows, str) or not isinstance(rows, Iterable):
        raise InputError(f"{rows!r:.60} is not a list of rows", Place(where), "Put it in a list.")
    for index, row in enumerate(rows):
        if isinstance(row, str) and row.startswith(f"{name}(") and row.endswith((")", ").")):
            fix = f"Here a row holds only the arguments of {name}. If this text is one, put it in a tuple."
            raise InputError(f"{row!r:.60} looks like a whole fact", Place(f"{where}[{index}]"), fix)
        yield _ground(name, row if isinstance(row, tuple | list) else (row,), f"{where}[{index}]")


def _ground(name: object, arguments: Iterable[object], where: str) -> Ground:
    if not isinstance(name, str):
        raise InputError(f"{name!r:.60} is not the name of a relation", Place(where), _FORMS)
    terms = tuple([_term(value, where, 2) for value in arguments])
    return Ground(_checked(name, where), len(terms), arguments_text(terms))


def _term(value: Any, where: str, depth: int) -> Term:
    if isinstance(value, str):
        return _checked(value, where)
    if depth > MAX_DEPTH:
        raise InputError(f"this is nested more deeply than the limit of {MAX_DEPTH}", Place(where))
    if type(value).__name__ == "bool":  # NumPy's is no subclass of Python's
        return "true" if value else "false"
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal) and math.isfinite(value):
        return float(value)
    if isinstance(value, list | tuple):
        return tuple([_term(item, where, depth + 1) for item in value])
    if isinstance(value, Struct) and value.args:
        return Struct(_checked(value.name, where), tuple([_term(a, where, depth + 1) for a in value.args]))
    if isinstance(value, String):
        return String(_checked(value.text, where))
    if isinstance(value, date | time) and value == value:  # pandas's missing time is unequal to itself
        return str(value)
    raise InputError(f"{value!r:.60} is not a value", Place(where), f"{_VALUES} Leave out what is missing.")


def _checked(text: str, where: str) -> str:
    """A plain str, whatever subclass it was."""
    try:
        return text if type(text) is str and text.isascii() else str.encode(text).decode()
    except UnicodeEncodeError:
        raise InputError(f"{text!r:.60} is not valid Unicode", Place(where)) from None
