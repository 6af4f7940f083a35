"""Parses one statement by the Lark grammars."""

import re
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from hypolog.cache import cache_folder
from hypolog.deadline import Deadline
from hypolog.resources import GRAMMARS
from hypolog.text.facts import MAX_DEPTH, TOO_DEEP
from hypolog.text.formulas import At
from hypolog.text.space_syntax import SpaceBuilder
from hypolog.text.syntax import Statement
from hypolog.text.syntax_errors import unexpected_character, unexpected_token
from hypolog.text.tokens import Roles

MAX_STATEMENT_CHARACTERS = 5_000_000

_TOKENS_UNWATCHED = 1000
#: A level of nesting holds no more than a few states of the parser.
_MOST_STATES = 10 * MAX_DEPTH


def parse_statement(start: At, end: int, deadline: Deadline | None = None) -> list[Statement]:
    """What the grammar makes of the text from `start` to the offset `end`."""
    if end - start.offset > MAX_STATEMENT_CHARACTERS:
        raise start.error(
            f"this statement is longer than the limit of {MAX_STATEMENT_CHARACTERS:,} characters"
        )
    if start.source.text.startswith("/*", end - 1):
        raise At(start.source, end - 1).error("this comment is never closed", "End it with */.")
    text = start.source.text[start.offset : end]
    try:
        built = _build(_parse(text, start, deadline or Deadline()), SpaceBuilder(start))
    except UnexpectedCharacters as error:
        raise unexpected_character(At(start.source, start.offset + (error.pos_in_stream or 0))) from None
    return built if isinstance(built, list) else [built]


def _parse(text: str, start: At, deadline: Deadline) -> Tree[Token]:
    """A token at a time, to stop at the deadline, or as soon as the text is surely too deep."""
    parser, tokens = _grammar().parse_interactive(text), []
    try:
        for token in parser.iter_parse():
            tokens.append(token)
            if len(tokens) % _TOKENS_UNWATCHED == 0:
                deadline.check()
                if len(parser.parser_state.state_stack) > _MOST_STATES:
                    raise start.error(TOO_DEEP)
        tree: Tree[Token] = parser.feed_eof()  # type: ignore[no-untyped-call]
    except UnexpectedToken as error:
        raise unexpected_token(start, tokens, error.token, _keywords()) from None
    return tree


def _build(tree: Tree[Token], builder: SpaceBuilder) -> Any:
    """Call the builder's methods from the leaves up, without recursion: a chain of & is a deep tree."""
    order, waiting = [], [tree]
    while waiting:
        order.append(branch := waiting.pop())
        waiting += [child for child in branch.children if isinstance(child, Tree)]
    built: dict[int, Any] = {}
    for branch in reversed(order):
        children = [built.pop(id(child)) if isinstance(child, Tree) else child for child in branch.children]
        built[id(branch)] = getattr(builder, branch.data)(*children)
    return built[id(tree)]


@cache
def _grammar_text() -> str:
    return "\n".join((GRAMMARS / name).read_text(encoding="utf-8") for name in ("hyp.lark", "space.lark"))


@cache
def _keywords() -> frozenset[str]:
    return frozenset(word.lower() for word in re.findall(r"\bKW_([A-Z_]+)", _grammar_text()))


@cache
def _grammar() -> Lark:
    roles = Roles(_keywords())
    # Lark rebuilds a file that is damaged, or is of another grammar or version.
    kept = str(folder / "grammar") if (folder := cache_folder()) else False
    return Lark(
        _grammar_text(), parser="lalr", lexer="basic", postlex=roles, maybe_placeholders=False, cache=kept
    )
