"""Finds where the header of each line ends: the time stamp, level, host and source before the message.

A header begins with a time stamp or a level. It then grows by any landmark that nearly all lines have next,
as long as they keep a message.
The texts are skeletons in which STAMP stands for a value that looks like a time.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from hypolog.search.mining.lexicon import CALENDAR, LEVELS, is_prose

STAMP = "\1"

_NEARLY_ALL = 0.8
_MOST = 0.5
_RECURRING = 3
_VOTERS = 2000
_MOST_LANDMARKS = 16

_CALENDAR = rf"(?:{'|'.join(sorted(CALENDAR))})\b"
_LEVEL = rf"(?i:{'|'.join(sorted(LEVELS))})\b"
_WORD = r"\w[\w.$-]*+"
_FILLER = rf"(?:[^\w\[(\"]|{_CALENDAR})*+"
_BLANK_FIELDS = r"(?:\s+[^\s\w]++(?<!:)(?=\s))*+"
_BRACKETS = r"\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+\]"

_START = re.compile(
    rf"""[^\w\x01]*+ (?: (?:{_CALENDAR}|[A-Z]++\b) [^\w\x01]++ ){{0,3}} \x01
       | \0 (?: [^\w\x01]++ {_WORD} ){{1,4}} [^\w\x01]++ \x01
       | \W*+ (?=[A-Z]{{3}}) {_LEVEL}
       | (?: [\w\0 .-]{{1,40}} \| | {_BRACKETS} ) \s*+ \[? (?: \x01 | (?=[A-Z]{{3}}) {_LEVEL} )""",
    re.VERBOSE,
)
_FIELD = rf"{_BLANK_FIELDS}\s+\S++(?<!:)"
_SOURCE = re.compile(
    rf"""[^\s\w]*? (?: (?:{_FIELD})?? {_BLANK_FIELDS} \s+ \S+
                    | (?:{_FIELD}){{1,3}}? \s+ (?:\S*\[\0\] | \([^()]*\)) ) :(?=\s|$)""",
    re.VERBOSE,
)
_SEPARATOR = rf"(?:[^\w\0\x01\[(\"]|{_CALENDAR})*+"
_COLUMN = re.compile(rf"{_SEPARATOR}({_WORD}|\0)(?=\s)")
_NUMBER = re.compile(rf"{_SEPARATOR}[\0\x01](?:[:,]\0)*+")
_LANDMARKS = [
    re.compile(rf"(?:[^\w\x01]++{_WORD}){{0,2}}[^\w\x01]*+\x01"),
    re.compile(rf"(?:\W++{_WORD}){{0,2}}?\W++(?:(?=[A-Z]{{3}})|(?<=[\[<:=.])){_LEVEL}\]?"),
    re.compile(rf"\W++(?:{_LEVEL}|[VDIWEF](?=[ /]))"),
    re.compile(rf"{_FILLER}(?:{_BRACKETS}|\([^()]*\))"),
    re.compile(r"[^|\t]{0,60}[|\t]"),
    re.compile(r",[^\s,]{0,60}(?=,)"),
    re.compile(r"[^\[\]]{0,80}\]"),
    _SOURCE,
    re.compile(r"\S*+(?:\s+\S+){0,3}?\s+-(?=\s)"),
    re.compile(rf"{_FILLER}\w+(?:\.[\w$]+)+(?=\s)"),
]
_LETTERS = re.compile(r"[^\W\d_]+")


def header_ends(texts: Sequence[str], counts: Sequence[int]) -> list[int]:
    """For each text the length of its header, which is 0 if it has none."""
    ends = [found.end() if found else 0 for found in map(_START.match, texts)]
    headed = [at for at, end in enumerate(ends) if end]
    if sum(counts[at] for at in headed) < _MOST * sum(counts):
        return [0] * len(texts)
    voters = headed[:: len(headed) // _VOTERS + 1]
    for _ in range(_MOST_LANDMARKS):
        ballots = [(texts[at], ends[at], counts[at]) for at in voters]
        if (landmark := _next_landmark(ballots)) is None:
            break
        for at in headed:
            if found := landmark.match(texts[at], ends[at]):
                ends[at] = found.end()
        if landmark is _SOURCE:
            break
    return ends


def _next_landmark(ballots: list[tuple[str, int, int]]) -> re.Pattern[str] | None:
    for landmark in _LANDMARKS:
        if _is_agreed(landmark, ballots):
            return landmark
    if _is_column_of_names(ballots):
        return _COLUMN
    return _NUMBER if _is_agreed(_NUMBER, ballots) else None


def _is_agreed(landmark: re.Pattern[str], ballots: list[tuple[str, int, int]]) -> bool:
    """By skeletons and by lines, so that neither one busy message nor one varied message decides."""
    ayes = [
        count
        for text, end, count in ballots
        if (found := landmark.match(text, end)) and _LETTERS.search(text, found.end())
    ]
    lines = sum(count for _, _, count in ballots)
    return bool(ayes) and len(ayes) >= _NEARLY_ALL * len(ballots) and sum(ayes) >= _NEARLY_ALL * lines


def _is_column_of_names(ballots: list[tuple[str, int, int]]) -> bool:
    """Whether the next word is a host or the like: several messages recur after different such words."""
    names_by_rest = defaultdict(set)
    lines: Counter[tuple[str, ...]] = Counter()
    for text, end, count in ballots:
        if found := _COLUMN.match(text, end):
            rest = tuple(_LETTERS.findall(text, found.end()))
            names_by_rest[rest].add(found[1])
            lines[rest] += count
    names = set().union(*names_by_rest.values())
    recurring = sum(len(found) > 1 for found in names_by_rest.values())
    repeated = sum(count > 1 for count in lines.values())
    if recurring < max(_RECURRING, repeated / 3) or sum(map(is_prose, names)) > len(names) / 4:
        return False
    return _is_agreed(_COLUMN, ballots)
