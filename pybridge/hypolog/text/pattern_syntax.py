"""Reads the text of a pattern."""

from collections.abc import Iterator
from functools import cache
from itertools import count, pairwise

from lark import Lark, Token, Tree, UnexpectedInput

from hypolog.errors import InputError
from hypolog.resources import GRAMMARS
from hypolog.text.pattern import Part, Pattern, Variable
from hypolog.text.source import Source

MAX_PATTERN_CHARACTERS = 1 << 24

_BRACES = "Write a variable as {name}, and a literal brace as {{ or }}."


def parse_pattern(text: str, erasing: bool = False, tokens: bool = False, name: str = "pattern") -> Pattern:
    """The pattern that `text` spells. Error messages call it `name`."""
    source = Source(name, text)
    if len(text) > MAX_PATTERN_CHARACTERS:
        raise InputError(f"{name} is longer than the limit of {MAX_PATTERN_CHARACTERS:,} characters")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        raise _misplaced_brace(source, error) from None
    placed = list(_parts(tree, source))
    if tokens:
        _require_whole_tokens(placed, source)
        return Pattern(Pattern(tuple(part for part, _ in placed)).parts, erasing, tokens)
    return Pattern(tuple(part for part, _ in placed), erasing)


@cache
def _parser() -> Lark:
    return Lark.open(str(GRAMMARS / "pattern.lark"), parser="lalr", keep_all_tokens=True)


def _parts(tree: Tree[Token], source: Source) -> Iterator[tuple[Part, int]]:
    """Each part with its offset. As in Python, the fields {} are numbered from 0."""
    unnamed = count()
    numbering: set[bool] = set()
    for node in tree.children:
        if isinstance(node, Token):
            yield node[0] if node.type == "BRACE" else str(node), node.start_pos or 0
            continue
        opening, *inside, _ = node.scan_values(lambda _: True)
        name, offset = "".join(inside), opening.start_pos or 0
        if not name or name.isdecimal():
            numbering.add(not name)
        if len(numbering) > 1:
            cause = "{} and numbered variables cannot be mixed"
            raise InputError(cause, source.place_at(offset), "Give the variables names.")
        yield Variable(name or str(next(unnamed))), offset


def _require_whole_tokens(placed: list[tuple[Part, int]], source: Source) -> None:
    for (left, _), (right, offset) in pairwise(placed):
        touching = left[-1] if isinstance(left, str) else right[0] if isinstance(right, str) else " "
        if isinstance(left, str) != isinstance(right, str) and not touching.isspace():
            cause = "over tokens, a variable cannot be part of a token"
            raise InputError(cause, source.place_at(offset), "Put a space here, or match characters.")


def _misplaced_brace(source: Source, error: UnexpectedInput) -> InputError:
    offset = error.pos_in_stream or 0
    expected = getattr(error, "expected", None) or getattr(error, "allowed", ())
    if "RBRACE" not in expected:
        return InputError("this } closes no variable", source.place_at(offset), _BRACES)
    if "}" not in source.text[offset:]:
        opening = source.text.rfind("{", 0, offset + 1)
        return InputError("this { is never closed", source.place_at(opening), _BRACES)
    cause = "a variable's name has only letters, digits and underscores"
    return InputError(cause, source.place_at(offset), _BRACES)
