"""Says what is wrong with a statement that the grammar rejects, and what was probably meant."""

from lark import Token

from hypolog.errors import InputError, did_you_mean
from hypolog.text.formulas import At

_CHARACTER_ADVICE = {
    "!": "A rule is pure and has no cut. Write not for negation, and (If -> Then ; Else) for a choice.",
    "~": "Write not for negation.",
    **dict.fromkeys("‘’“”`", "Use straight quotes."),
    **dict.fromkeys("{}", "Use round or square brackets."),
}
_OPERANDS = ("NAME", "VARIABLE", "NUMBER", "STRING", "NOT")
_NO_DIRECTIVES = "A .hyp file is data: it has no directives or queries."


def unexpected_character(at: At) -> InputError:
    character = at.source.text[at.offset]
    if character in "'\"":
        return at.error("this quote is not closed on its line", "A quote inside a name is doubled: 'it''s'.")
    if at.source.text.startswith("?-", at.offset):
        return at.error("unexpected ?-", _NO_DIRECTIVES)
    shown = character if character.isprintable() else f"character U+{ord(character):04X}"
    return at.error(f"unexpected {shown}", _CHARACTER_ADVICE.get(character, ""))


def unexpected_token(start: At, tokens: list[Token], token: Token, keywords: frozenset[str]) -> InputError:
    def at(offset: int | None) -> At:
        return At(start.source, start.offset + (offset or 0))

    if tokens[0] == "#":
        return start.error("unexpected #", "A comment starts with %.")
    if token.type == "$END":
        return at(tokens[-1].end_pos).error("the statement is not finished", "End it with a full stop.")
    before = [earlier for earlier in tokens if (earlier.start_pos or 0) < (token.start_pos or 0)]
    unclosed = _unclosed(before)
    on_new_line = bool(before) and before[-1].line != token.line and token.type in _OPERANDS
    if (
        unclosed
        and (on_new_line or token.type == "_END")
        and before[-1].type in (*_OPERANDS, "_RPAR", "_RSQB")
    ):
        return at(unclosed[-1].start_pos).error(f"this {unclosed[-1]} is never closed")
    if on_new_line:
        fix = "End the statement with a full stop, or join the next line with & or a comma."
        return at(before[-1].end_pos).error("something is missing at the end of this line", fix)
    shown = "full stop" if token.type == "_END" else token[:40]
    return at(token.start_pos).error(f"unexpected {shown}", _advice(before, token, bool(unclosed), keywords))


def _unclosed(tokens: list[Token]) -> list[Token]:
    opened = []
    for token in tokens:
        if token.type in ("_LPAR", "LSQB"):
            opened.append(token)
        elif token.type in ("_RPAR", "_RSQB"):
            opened.pop()
    return opened


def _advice(before: list[Token], token: Token, in_brackets: bool, keywords: frozenset[str]) -> str:
    if not before:
        return _NO_DIRECTIVES if token.type == "_NECK" else ""
    last = before[-1]
    role = next((earlier.type for earlier in before[::-1] if earlier.type not in ("VARIABLE", "COMMA")), "")
    if before[0].type == "KW_HYPOTHESIS" and len(before) <= 2:
        return "Write hypothesis NAME: target(X) <-> formula. The name starts with a lower-case letter."
    if role == "QUANTIFIER" or last in ("exists", "forall"):
        return "A quantifier takes variables, which start with a capital, and a colon: exists X, Y: formula."
    if len(before) == 1 and token.type in _OPERANDS and (advice := did_you_mean(last, keywords)):
        return advice
    if last.type == "VARIABLE" and token.type == "_LPAR":
        return f"{last} is a variable. The name of a relation starts with a lower-case letter."
    if token.type == "_COLON":
        return "A .hyp file has no modules. A rule is written head :- body."
    if token in ("and", "or"):
        return "Write & for 'and', and | for 'or'."
    if token.type in _OPERANDS:
        return (
            "A comma is missing, or quotes around a name." if in_brackets else "A full stop or & is missing."
        )
    if token.type in ("_RPAR", "_RSQB") and not in_brackets:
        return "It closes no bracket."
    return f"Something is missing after {last}." if last.type not in (*_OPERANDS, "_RPAR", "_RSQB") else ""
