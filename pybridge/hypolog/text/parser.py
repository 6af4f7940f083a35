"""Reads the text of a .hyp file into statements."""

import re
from collections.abc import Iterator

from hypolog.deadline import Deadline
from hypolog.text.facts import LAYOUT, QUOTED, Fact, read_facts
from hypolog.text.formulas import At
from hypolog.text.source import Source
from hypolog.text.syntax import Declaration, Statement

_LAYOUT = re.compile(LAYOUT)
# With this, a file of only a target and facts does not wait for Lark to be imported and set up.
_TARGET = re.compile(r"target +([a-z][A-Za-z0-9_]*)/([0-9]{1,2})\.(?![0-9])")
# Up to the full stop, or to an unclosed quote or comment, which the lexer then reports.
_STATEMENT = re.compile(
    rf"(?:[^.'\"%/0]++|(?<!\w)0'(?:[^\\'\n]|''|\\.)|0|(?<=[0-9])\.[0-9]|{QUOTED}"
    r"|%[^\n]*+|/\*(?s:.*?)\*/|/(?!\*))*+.?"
)


def parse_statements(source: Source, deadline: Deadline | None = None) -> Iterator[Statement]:
    """The statements in order. `open p/1, q/2.` is two of them."""
    offset = 0
    while True:
        if deadline:
            deadline.check()
        facts: list[Fact] = []
        offset = read_facts(source, offset, facts)
        if facts:
            yield from facts
            continue
        start = _end_of(_LAYOUT, source, offset)
        if start == len(source.text):
            return
        if target := _TARGET.match(source.text, start):
            yield Declaration("target", target[1], int(target[2]), at=At(source, target.start(1)))
            offset = target.end()
            continue
        from hypolog.text.grammar import parse_statement

        offset = _end_of(_STATEMENT, source, start)
        yield from parse_statement(At(source, start), offset, deadline)


def _end_of(pattern: re.Pattern[str], source: Source, offset: int) -> int:
    match = pattern.match(source.text, offset)
    return match.end() if match else offset
