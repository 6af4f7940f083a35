"""Reads a program from its text or from its number."""

from decimal import Decimal
from functools import cache, lru_cache

from lark import Lark, Token, Tree, UnexpectedInput

from hypolog.errors import InputError
from hypolog.resources import GRAMMARS
from hypolog.text.program import Node, Program
from hypolog.text.source import Source

MAX_DEPTH = 100
MAX_PROGRAM_CHARACTERS = 100_000

_ARITY = {"x": 0, "self": 0, "f": 1, "run": 2, "steps": 2, "if": 3}
_LANGUAGE = "A program is made of x, numbers, + - * / %, if(c, a, b), f(a), self, run(i, a) and steps(i, a)."


def parse_program(text: str, name: str = "program") -> Program:
    source = Source(name, text)
    if len(text) > MAX_PROGRAM_CHARACTERS:
        raise InputError(f"{name} is longer than the limit of {MAX_PROGRAM_CHARACTERS:,} characters")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        place = source.place_at(len(text) if ended else error.pos_in_stream or 0)
        raise InputError(
            "the program ends too soon" if ended else "this cannot come here", place, _LANGUAGE
        ) from None
    return Program(_node(tree, source, 0))


@lru_cache(maxsize=256)
def numbered_program(number: int) -> Program | None:
    """The program with this number, if there is one."""
    try:
        program = parse_program(number.to_bytes((number.bit_length() + 7) // 8).decode("latin-1"))
    except InputError:
        return None
    return program if program.number == number else None


@cache
def _parser() -> Lark:
    return Lark.open(str(GRAMMARS / "function.lark"), parser="lalr")


def _node(tree: Tree[Token], source: Source, depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise InputError(f"{source.name} is nested deeper than the limit of {MAX_DEPTH}")
    args = tuple(_node(child, source, depth + 1) for child in tree.children if isinstance(child, Tree))
    tokens = [child for child in tree.children if isinstance(child, Token)]
    if tree.data in ("number", "table", "quote"):
        return Node(str(tree.data), args, tuple(int(Decimal(token)) for token in tokens))
    word = str(tokens[0])
    if tree.data != "operation" and _ARITY.get(word) != len(args):
        cause = f"{word} takes {_ARITY[word]} arguments" if word in _ARITY else f"{word} is not defined"
        raise InputError(cause, source.place_at(tokens[0].start_pos or 0), _LANGUAGE)
    return Node(word, args)
