"""Parses one Prolog statement, for the few that must be understood before Prolog gets the file."""

import re
from typing import NamedTuple

from hypolog.errors import InputError
from hypolog.text.prolog_scanner import CHARACTER, LAYOUT, QUOTED, SYMBOL, Statement
from hypolog.text.scalars import is_variable_name, read_name, read_number, unquote
from hypolog.text.terms import String, Struct, Term, Var, make_list

MAX_DEPTH = 150

#: (name, is it prefix) -> (priority, type such as "xfy")
Operators = dict[tuple[str, bool], tuple[int, str]]

_STANDARD = (
    (1200, "xfx", ":- --> =>"),
    (1200, "fx", ":- ?-"),
    (1150, "fx", "dynamic discontiguous initialization meta_predicate multifile table"),
    (1100, "xfy", "; |"),
    (1050, "xfy", "-> *->"),
    (1000, "xfy", ","),
    (900, "fy", r"\+"),
    (700, "xfx", r"< = =.. =@= \=@= =:= =< == =\= > >= @< @=< @> @>= \= \== as is"),
    (500, "yfx", r"+ - /\ \/ xor"),
    (400, "yfx", "* / // mod rdiv << >> rem div"),
    (200, "xfx", "**"),
    (200, "xfy", "^ :"),
    (200, "fy", "- + \\"),
)
_TOKEN = re.compile(
    rf"{LAYOUT}(?:(?P<number>0'{CHARACTER}|0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+"
    r"|[0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)"
    rf"|(?P<word>\w++)|(?P<quoted>{QUOTED})|(?P<symbol>{SYMBOL}++|[!;])|(?P<mark>.)|(?P<end>\Z))",
    re.S,
)
_ADVICE = "Is a full stop, a comma or a bracket missing here or just before?"


def operator_table(*declared: tuple[int, str, str]) -> Operators:
    """Each entry is a priority, a type, and names with spaces between."""
    return {
        (name, kind[0] == "f"): (level, kind) for level, kind, names in declared for name in names.split()
    }


def standard_operators() -> Operators:
    return operator_table(*_STANDARD)


def parse(statement: Statement, operators: Operators) -> Term:
    parser = _Parser(statement, operators)
    term = parser.term(1200, 0)
    parser.expect("")
    return term


def conjuncts(term: Term) -> list[Term]:
    goals, waiting = [], [term]
    while waiting:
        match waiting.pop():
            case Struct(",", (first, second)):
                waiting += [second, first]
            case goal:
                goals.append(goal)
    return goals


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    #: Nothing stands between it and the token before.
    joined: bool


class _Parser:
    def __init__(self, statement: Statement, operators: Operators) -> None:
        self._source, self._operators = statement.source, operators
        self._tokens = [
            _Token(kind, match[kind], match.start(kind), match.start(kind) == match.start())
            for match in _TOKEN.finditer(statement.source.text, statement.start, statement.end)
            if (kind := match.lastgroup)
        ][::-1]

    def term(self, limit: int, depth: int, in_arguments: bool = False) -> Term:
        if depth > MAX_DEPTH:
            raise self._error(self._next, f"this is nested deeper than the limit of {MAX_DEPTH}", "")
        left = self._operand(limit, depth + 1, in_arguments)
        while infix := self._operators.get((name := self._next.text, False)):
            level, kind = infix
            if level > limit or (in_arguments and name in (",", "|")):
                break
            self._tokens.pop()
            depth += 1
            left = Struct(name, (left, self.term(level - (kind[2] == "x"), depth, in_arguments)))
        return left

    def expect(self, text: str) -> None:
        if not self._take(text):
            raise self._unexpected(self._next)

    @property
    def _next(self) -> _Token:
        return self._tokens[-1]

    def _take(self, text: str) -> bool:
        return self._next.text == text and bool(self._tokens.pop())

    def _operand(self, limit: int, depth: int, in_arguments: bool) -> Term:
        token = self._tokens.pop()
        if token.kind in ("mark", "end"):
            return self._bracketed(token, depth)
        if token.text == "-" and self._next.kind == "number" and self._next.joined:
            return self._scalar(token._replace(kind="number", text=f"-{self._tokens.pop().text}"))
        value = self._scalar(token)
        if not isinstance(value, str):
            return value
        if self._next.joined and self._take("("):
            arguments = self._arguments(depth)
            self.expect(")")
            return Struct(value, arguments)
        if (prefix := self._operators.get((token.text, True))) and self._starts_operand():
            level, kind = prefix
            return Struct(value, (self.term(min(limit, level - (kind[1] == "x")), depth, in_arguments),))
        return value

    def _starts_operand(self) -> bool:
        kind, text, *_ = self._next
        if kind in ("mark", "end"):
            return text in ("(", "[", "{")
        only_infix = (text, False) in self._operators and (text, True) not in self._operators
        return not (only_infix and kind == "symbol") or self._tokens[-2].text == "("

    def _bracketed(self, token: _Token, depth: int) -> Term:
        if token.text == "[":
            return () if self._take("]") else self._list(depth)
        if token.text not in ("(", "{"):
            raise self._unexpected(token)
        if token.text == "{" and self._take("}"):
            return "{}"
        inner = self.term(1200, depth)
        self.expect(")" if token.text == "(" else "}")
        return inner if token.text == "(" else Struct("{}", (inner,))

    def _arguments(self, depth: int) -> tuple[Term, ...]:
        items = [self.term(1200, depth, in_arguments=True)]
        while self._take(","):
            items.append(self.term(1200, depth, in_arguments=True))
        return tuple(items)

    def _list(self, depth: int) -> Term:
        items = self._arguments(depth)
        tail = self.term(1200, depth + len(items), in_arguments=True) if self._take("|") else ()
        self.expect("]")
        return make_list(items, tail)

    def _scalar(self, token: _Token) -> Term:
        try:
            if token.kind == "number":
                return read_number(token.text)
            if token.kind == "word" and is_variable_name(token.text):
                return Var(token.text)
            if token.text[0] == "`":
                return tuple(map(ord, unquote(token.text)))
            return String(unquote(token.text)) if token.text[0] == '"' else read_name(token.text)
        except ValueError as error:
            raise self._error(token, str(error), "") from None

    def _unexpected(self, token: _Token) -> InputError:
        found = f"{token.text[:30]} cannot come here" if token.text else "the clause ends too soon"
        return self._error(token, f"syntax error: {found}", _ADVICE)

    def _error(self, token: _Token, cause: str, fix: str) -> InputError:
        return InputError(cause, self._source.place_at(token.start), fix)
