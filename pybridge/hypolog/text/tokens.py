"""Gives each word its role from its neighbours, so that no word is reserved."""

from collections.abc import Iterator
from itertools import chain, pairwise

from lark import Token
from lark.lark import PostLex

from hypolog.text.scalars import is_variable_name

_WORD_OPERATORS = {"is": "COMPARISON", "mod": "MULTIPLY", "rem": "MULTIPLY", "div": "MULTIPLY"}
_ENDS_OPERAND = {"NAME", "VARIABLE", "NUMBER", "STRING", "_RPAR", "_RSQB"}
_STARTS_WORD = {"NAME", "VARIABLE", "STRING"}
_STARTS_FORMULA = {*_STARTS_WORD, "NUMBER", "_LPAR", "LSQB", "NOT", "QUANTIFIER", "ADD"}
_SYMBOLS = {"ADD", "MULTIPLY", "POWER", "COMPARISON"}


def _with_case(token: Token) -> Token:
    if token.type == "NAME" and is_variable_name(token):
        token.type = "VARIABLE"
    return token


class Roles(PostLex):
    always_accept = ()

    def __init__(self, keywords: frozenset[str]) -> None:
        self.keywords = keywords

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        before = ""
        for token, after in pairwise(chain(map(_with_case, stream), [Token("", "")])):
            before = token.type = self._role(before, token, after)
            yield token

    def _role(self, before: str, token: Token, after: Token) -> str:
        if (
            token.type in _SYMBOLS
            and before not in _ENDS_OPERAND
            and after.type in ("COMMA", "_RPAR", "_RSQB")
        ):
            return "NAME"  # as in mode p(+, -)
        if token.type != "NAME":
            return token.type
        word = str(token)
        if before in _ENDS_OPERAND:
            return _WORD_OPERATORS.get(word, "NAME")
        if before == "KW_HYPOTHESIS":
            return "NAME"
        if word == "not" and after.type in _STARTS_FORMULA:
            return "NOT"
        if word in ("exists", "forall") and after.type == "VARIABLE":
            return "QUANTIFIER"
        if not before and word in self.keywords and after.type in _STARTS_WORD:
            return f"KW_{word.upper()}"
        return "NAME"
