"""The fast way to read facts: ground terms without operators, which need no parse tree.

What this module does not recognise goes to the grammar, which alone reports errors.
A fact's arguments are kept as canonical text, so two facts are the same if their texts are.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hypolog.text.formulas import At, Atom
from hypolog.text.scalars import is_variable_name, read_name, read_number, unquote
from hypolog.text.source import Source
from hypolog.text.terms import String, Struct, Term, make_list, term_text

MAX_DEPTH = 100
TOO_DEEP = f"this is nested more deeply than the limit of {MAX_DEPTH}"

_BATCH = 500
_SPLIT_AT_ONCE = 10_000

QUOTED = "|".join(rf"{q}(?:[^{q}\\\n]++|{q}{q}|\\x[0-9a-fA-F]+\\|\\[0-7]+\\|\\.)*+{q}" for q in "'\"")
LAYOUT = r"(?:\s++|%[^\n]*+|/\*(?s:.*?)\*/)*+"
_WORD = r"[a-z][A-Za-z0-9_]*+"
_PLAIN = rf"(?:{_WORD}|0|-?[1-9][0-9]{{0,30}}+)"
_FACT = re.compile(
    rf"{LAYOUT}(not\s++|¬\s*+)?+(?!not\b)({_WORD})\("
    rf"(?: *+({_PLAIN}(?:, *+{_PLAIN})*+) *+\)|((?:[^'\"%./]++|\.[0-9]|{QUOTED})++))\.(?![0-9])"
)
_TOKEN = re.compile(rf"\s*+(-?[0-9]++(?:\.[0-9]++)?(?:[eE][+-]?[0-9]++)?|\w++|{QUOTED}|\[\s*\]|.)(\(?)", re.S)
_CLOSER = {False: ")", True: "]"}


class Fact(NamedTuple):
    """A ground atom that is stated, or with `not`, denied."""

    name: str
    arity: int
    #: The arguments as `term_text` writes them, with bare commas between.
    text: str
    positive: bool
    at: At

    @property
    def atom(self) -> Atom:
        return Atom(self.name, arguments_of(self.text), at=self.at)


def fact_of(atom: Atom, positive: bool = True) -> Fact:
    return Fact(atom.name, len(atom.args), arguments_text(atom.args), positive, atom.at)


def arguments_text(args: tuple[Term, ...]) -> str:
    return term_text(args, ",")[1:-1]


def arguments_of(text: str) -> tuple[Term, ...]:
    """The inverse of `arguments_text`."""
    if not text:
        return ()
    if "(" in text or "[" in text or "'" in text or '"' in text:
        return _read_arguments(text + ")", 0)
    return tuple([word if word[0] >= "a" else read_number(word) for word in text.split(",")])


def read_facts(source: Source, offset: int, found: list[Fact]) -> int:
    """Append a batch of the simple facts that start at `offset` to `found`; return the offset after it."""
    text, match_at, new = source.text, _FACT.match, tuple.__new__
    name = ""
    while len(found) < _BATCH and (match := match_at(text, offset)):
        negation, word, plain, other = match.groups()
        name = name if word == name else word  # a million facts share one string
        if plain:
            plain, arity = plain.replace(" ", ""), plain.count(",") + 1
        else:
            try:
                args = _read_arguments(other)
            except ValueError:
                break
            plain, arity = arguments_text(args), len(args)
        at = new(At, (source, match.start(1 if negation else 2)))
        found.append(new(Fact, (name, arity, plain, negation is None, at)))
        offset = match.end()
    return offset


def _read_arguments(text: str, depth: int = 2) -> tuple[Term, ...]:
    """Read `a, f(b), [c])`, up to the bracket that ends the text. Raises ValueError for anything else."""
    is_short = len(text) <= _SPLIT_AT_ONCE
    tokens = iter(_TOKEN.findall(text)) if is_short else (match.groups() for match in _TOKEN.finditer(text))
    try:
        args, _ = _read_sequence(tokens, False, depth)
    except StopIteration:
        raise ValueError("unfinished") from None
    if next(tokens, None):
        raise ValueError("more follows")
    return args


def _read_sequence(
    tokens: Iterator[tuple[str, ...]], is_list: bool, depth: int
) -> tuple[tuple[Term, ...], str]:
    items = []
    while True:
        items.append(_read_term(tokens, depth))
        mark, bracket = next(tokens)
        if bracket or mark not in (",", _CLOSER[is_list], "|" * is_list):
            raise ValueError(mark)
        if mark != ",":
            return tuple(items), mark


def _read_term(tokens: Iterator[tuple[str, ...]], depth: int) -> Term:
    token, bracket = next(tokens)
    first = token[0]
    if depth > MAX_DEPTH:
        raise ValueError("too deep")
    if (first.isalpha() and not is_variable_name(token)) or (first == "'" and len(token) > 1):
        name = read_name(token)
        return Struct(name, _read_sequence(tokens, False, depth + 1)[0]) if bracket else name
    if bracket:
        raise ValueError(token)
    if first == "[":
        return _read_list(tokens, depth + 1) if token == "[" else ()
    if first == '"' and len(token) > 1:
        return String(unquote(token))
    if first not in "-0123456789" or not token[-1].isdigit():
        raise ValueError(token)
    return read_number(token)


def _read_list(tokens: Iterator[tuple[str, ...]], depth: int) -> Term:
    items, mark = _read_sequence(tokens, True, depth)
    if mark == "]":
        return items
    tail = _read_term(tokens, depth + len(items))
    if next(tokens) != ("]", ""):
        raise ValueError("tail")
    return make_list(items, tail)
