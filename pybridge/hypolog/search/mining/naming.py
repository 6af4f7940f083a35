"""Names a variable after the words around it, or else after its kind."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from hypolog.search.mining import lexicon
from hypolog.search.mining.kinds import TEXT, kind_of

_NAME = r"([A-Za-z][A-Za-z0-9_-]{0,29}?)"
_KEY = re.compile(rf"(?<![A-Za-z0-9]){_NAME}(?:[\"']? ?= ?|[\"']?: ?|[_.-]|\.{{2,}})[\"'(\[]?$")
_PREVIOUS = re.compile(rf"(?<![A-Za-z0-9]){_NAME} *[\"'(\[<#]?$")
_NEXT = re.compile(r" ?([A-Za-z]{1,30})\b(?![=:])")
_VERSION = re.compile(r"\d+(?:\.\d+)+")
_CALENDAR_KINDS = ("time", "date", "month", "weekday", "level")
_TELLING_KINDS = ("address", "url", "path")
_FALLBACKS = {"integer": "n", "number": "n", "word": "name", TEXT: "text"}
_NEARBY = 40


def suggested(before: str, after: str, samples: Sequence[str], previous_name: str) -> str:
    """`before` and `after` are the constants beside the variable."""
    kind, before = kind_of(samples), before[-_NEARBY:]
    if before.endswith("\n"):
        return "more"
    if previous_name == "month" and kind == "integer":
        return "day"
    if kind == "integer" and before[-2:-1].strip() and before.endswith("[") and after.startswith("]:"):
        return "pid"
    if all(sample.lower() in lexicon.UNITS for sample in samples):
        return "unit"
    if kind == "name" and not before.endswith("=") and all(map(_VERSION.fullmatch, samples)):
        return "version"
    key = _KEY.search(before)
    if key and before[-1] in "_.-" and not any(map(str.isdigit, "".join(samples))):
        return _FALLBACKS.get(kind, kind)  # the rest of a name
    if kind in _CALENDAR_KINDS and not (key and "=" in key[0]):
        return kind
    if key and (kind not in _TELLING_KINDS or _is_noun(key[1])):
        return _tidied(key[1])
    previous, following = _PREVIOUS.search(before), _NEXT.match(after)
    if kind in ("integer", "number") and following and _is_unit(following[1]):
        return _tidied(following[1])
    if (
        previous_name == "time"
        and previous
        and before == f" {previous[1]} "
        and after.startswith(("(", "[", ":"))
    ):
        return "source"
    if previous and _is_noun(previous[1]) and kind not in _TELLING_KINDS:
        return _tidied(previous[1])
    return _FALLBACKS.get(kind, kind)


def distinct(names: Iterable[str]) -> list[str]:
    """The second `n` becomes `n2`, and so on."""
    uses: Counter[str] = Counter()
    taken: dict[str, None] = {}
    for name in names:
        unique = name
        while unique in taken:
            uses[name] += 1
            unique = f"{name}{'_' * name[-1].isdigit()}{uses[name] + 1}"
        taken[unique] = None
    return list(taken)


def _is_noun(word: str) -> bool:
    return len(word) > 1 and not lexicon.is_grammar(word) and word.lower() not in lexicon.LEVELS


def _is_unit(word: str) -> bool:
    return word.lower() in lexicon.UNITS or (word.endswith("s") and _is_noun(word))


def _tidied(word: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|-", "_", word).lower().strip("_")
