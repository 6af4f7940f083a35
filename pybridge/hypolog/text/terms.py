"""Prolog terms as Python values, and their text.

An atom is a `str`, a number an `int` or `float`, and a proper list a `tuple`.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Var:
    name: str


@dataclass(frozen=True, slots=True)
class String:
    text: str


@dataclass(frozen=True, slots=True)
class Struct:
    """A compound term. A list with an open tail is made of `Struct("[|]", (head, tail))`."""

    name: str
    args: tuple["Term", ...]


Term: TypeAlias = "str | int | float | Var | String | Struct | tuple[Term, ...]"

_PLAIN_ATOM = re.compile(r"[a-z][A-Za-z0-9_]*")
_NEEDS_ESCAPE = {quote: re.compile(rf"[\\{quote}\x00-\x1f\x7f-\x9f]") for quote in "'\""}
_ESCAPES = {"\\": "\\\\", "'": "\\'", '"': '\\"', "\n": "\\n", "\t": "\\t"}


def struct(name: str, *args: Term) -> "Struct | str":
    """`name(args...)`, or the atom `name` if there are no arguments."""
    return Struct(name, args) if args else name


def term_text(term: Term, separator: str = ", ") -> str:
    """Text that Prolog reads back as `term`. Operators are written in prefix form."""
    match term:
        case str():
            return term if _PLAIN_ATOM.fullmatch(term) else _quoted(term, "'")
        case bool():
            return "true" if term else "false"
        case int():  # Python refuses to write very long numbers in decimal
            return str(term) if term.bit_length() < 2000 else hex(term)
        case float():
            return _float_text(term)
        case Var(name):
            return name
        case String(text):
            return _quoted(text, '"')
        case Struct("[|]", (_, _)):
            return _open_list_text(term, separator)
        case Struct(name, args):
            return f"{term_text(name)}({_joined(args, separator)})"
        case tuple():
            return f"[{_joined(term, separator)}]"


def make_list(items: tuple[Term, ...], tail: Term) -> Term:
    if isinstance(tail, tuple):
        return items + tail
    for item in reversed(items):
        tail = Struct("[|]", (item, tail))
    return tail


def subterms(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Struct | tuple):
        for part in term.args if isinstance(term, Struct) else term:
            yield from subterms(part)


def substitute(term: Term, values: Mapping[Var, Term]) -> Term:
    if isinstance(term, Var):
        return values.get(term, term)
    if isinstance(term, tuple):
        return tuple([substitute(part, values) for part in term])
    if isinstance(term, Struct):
        return Struct(term.name, tuple([substitute(part, values) for part in term.args]))
    return term


def variables(term: Term) -> Iterator[Var]:
    """Every occurrence of a variable, from left to right."""
    if isinstance(term, Var):
        yield term
    elif isinstance(term, Struct | tuple):
        for part in term.args if isinstance(term, Struct) else term:
            yield from variables(part)


def _joined(terms: tuple[Term, ...], separator: str) -> str:
    return separator.join([term_text(term, separator) for term in terms])


def _open_list_text(term: Term, separator: str) -> str:
    items = []
    while isinstance(term, Struct) and term.name == "[|]" and len(term.args) == 2:
        item, term = term.args
        items.append(item)
    return f"[{_joined(tuple(items), separator)}|{term_text(term, separator)}]"


def _quoted(text: str, quote: str) -> str:
    escaped = _NEEDS_ESCAPE[quote].sub(lambda m: _ESCAPES.get(m[0]) or f"\\x{ord(m[0]):x}\\", text)
    return f"{quote}{escaped}{quote}"


def _float_text(number: float) -> str:
    if math.isnan(number):
        return "1.5NaN"
    if math.isinf(number):
        return "1.0Inf" if number > 0 else "-1.0Inf"
    mantissa, e, exponent = repr(number).partition("e")
    return f"{mantissa}{'' if '.' in mantissa else '.0'}{e}{exponent}"
