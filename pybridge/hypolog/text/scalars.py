"""Names, numbers and strings as Prolog spells them."""

import math
import re
import sys

MAX_DIGITS = 4000

_ESCAPE = r"\\(?:x([0-9a-fA-F]+)\\?|([0-7]+)\\?|u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|(.))"
_LETTERS = dict(zip("abfnrtves\\'\"`", "\a\b\f\n\r\t\v\x1b \\'\"`", strict=True))


def is_variable_name(word: str) -> bool:
    return word[0] == "_" or word[0].isupper()


def read_name(text: str) -> str:
    return unquote(text) if text[0] == "'" else text


def unquote(text: str) -> str:
    """What stands between the quotes. Raises ValueError for a bad escape."""
    quote, inner = text[0], text[1:-1]
    if "\\" not in inner and quote not in inner:
        return inner
    return re.sub(f"{_ESCAPE}|{quote}{quote}", _unescape, inner)


def _unescape(match: re.Match[str]) -> str:
    if match.lastindex is None:
        return match[0][0]
    if match[5] is not None:
        if match[5] not in _LETTERS:
            raise ValueError(f"{match[0]} is not an escape; a backslash is written \\\\")
        return _LETTERS[match[5]]
    code = int(match[match.lastindex], 8 if match[2] else 16)
    if code > sys.maxunicode or 0xD800 <= code <= 0xDFFF:
        raise ValueError(f"{match[0]} is not a character")
    return chr(code)


def read_number(text: str) -> int | float:
    """Raises ValueError for a number that is out of range."""
    if text[0] == "-":
        return -read_number(text[1:])
    if text.startswith("0'"):
        return ord(unquote(f"'{text[2:]}'"))
    is_based = text[1:2] in ("x", "o", "b")
    if len(text) > (MAX_DIGITS // 2 if is_based else MAX_DIGITS):
        raise ValueError(f"this number has more than the limit of {MAX_DIGITS} decimal digits")
    if is_based or text.replace("_", "").isdigit():
        return int(text, 0 if is_based else 10)
    if math.isinf(number := float(text)):
        raise ValueError("this number is too large for a float")
    return number
