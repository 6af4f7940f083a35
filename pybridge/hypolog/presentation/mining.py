"""Mined templates as a table, and parsed lines as JSON Lines or CSV."""

import csv
import io
import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from json.encoder import encode_basestring_ascii
from typing import Any

from hypolog.presentation.table import spreadsheet_cell
from hypolog.result.mining import Finding, Matches, MinedLog, ParsedBlock
from hypolog.task.log_templates import LEFTOVER
from hypolog.text.english import counted, quoted

CSV_HEADER = "line,id,template,values"

_SHOWN_WIDTH = 400
_PLAIN = bytes(range(0x20, 0x7F)).replace(b"\\", b"").replace(b'"', b"")
_UNPRINTABLE = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def table_lines(findings: Sequence[Finding]) -> Iterator[str]:
    """A row for each template. Its example and its kinds stand under it, as all three may be long."""
    if not findings:
        return
    counts = max(len("count"), *(len(f"{finding.lines:,}") for finding in findings))
    ids = max(len("id"), *(len(str(finding.template.id)) for finding in findings))
    indent = " " * (counts + ids + 6)
    yield f"{'count':>{counts}}  {'id':>{ids}}  template"
    for template, lines, example, kinds, _ in findings:
        yield f"{lines:>{counts},}  {template.id:>{ids}}  {_shown(str(template)) or '(empty line)'}"
        if template.fields and example is not None:
            yield f"{indent}e.g. {_shown(example)}"
        if kinds:
            named = (f"{name}: {kind}" for name, kind in zip(template.pattern.variables, kinds, strict=True))
            yield indent + _shown(", ".join(named))


def _shown(text: str) -> str:
    """A log must not send commands to the terminal."""
    cut = text if len(text) <= _SHOWN_WIDTH else f"{text[:_SHOWN_WIDTH]}..."
    return _UNPRINTABLE.sub(lambda found: _escaped(found[0]), cut)


def _escaped(character: str) -> str:
    return f"\\x{ord(character) - 0xDC00:02x}" if "\udc80" <= character <= "\udcff" else repr(character)[1:-1]


def summary_lines(findings: Sequence[Finding]) -> Iterator[str]:
    return map(json.dumps, map(_finding_json, findings))


def _finding_json(finding: Finding) -> dict[str, Any]:
    template = finding.template
    return {
        "id": template.id,
        "template": str(template),
        "count": finding.lines,
        "example": finding.example,
        "kinds": dict(zip(template.pattern.variables, finding.kinds, strict=False)),
        "optional": sorted(template.optional),
        "pinned": template.pinned,
        "new": finding.is_new,
    }


def json_lines(block: ParsedBlock, only_new: bool) -> list[str]:
    return _in_order(block, only_new, _json_rows)


def csv_lines(block: ParsedBlock, only_new: bool) -> list[str]:
    return _in_order(block, only_new, _csv_rows)


def new_lines(block: ParsedBlock) -> list[str]:
    return _in_order(block, True, lambda matches, _: map(block.entries.__getitem__, matches.positions))


def _in_order(
    block: ParsedBlock, only_new: bool, rows: Callable[[Matches, Iterable[int]], Iterable[str]]
) -> list[str]:
    texts = [""] * len(block.entries)
    wanted = [matches for matches in block.matches if matches.is_new or not only_new]
    for matches in wanted:
        numbers = map(block.numbers.__getitem__, matches.positions)
        deque(map(texts.__setitem__, matches.positions, rows(matches, numbers)), maxlen=0)
    if len(wanted) == len(block.matches):
        return texts
    return [texts[at] for at in sorted(at for matches in wanted for at in matches.positions)]


def _json_rows(matches: Matches, numbers: Iterable[int]) -> list[str]:
    template = matches.template
    middle = f', "id": {template.id}, "template": {json.dumps(str(template))}, "values": ['
    lists, quote = _json_lists(matches)
    middle, end = middle + quote, quote + "]}"
    return [f'{{"line": {n}{middle}{values}{end}' for n, values in zip(numbers, lists, strict=True)]


def _json_lists(matches: Matches) -> tuple[list[str], str]:
    """The inside of each list of values, and the quote that it still needs at both ends."""
    width = len(matches.template.fields)
    plain = list(map('", "'.join, matches.values))
    text = "".join(plain)
    # Most values need no escapes, which one look at all of them shows.
    if (
        width
        and text.isascii()
        and len(text.encode().translate(None, _PLAIN)) == 2 * (width - 1) * len(plain)
    ):
        return plain, '"'
    return [", ".join(map(encode_basestring_ascii, values)) for values in matches.values], ""


def _csv_rows(matches: Matches, numbers: Iterable[int]) -> list[str]:
    """The values are one cell that holds a JSON list, so that no value can be taken for a formula."""
    text, buffer = str(matches.template), io.StringIO()
    csv.writer(buffer).writerow([matches.template.id, spreadsheet_cell(text)])
    middle = buffer.getvalue().removesuffix("\r\n")
    lists, quote = _json_lists(matches)
    cells = (f"[{quote}{values}{quote}]".replace('"', '""') for values in lists)
    return [f'{number},{middle},"{cell}"' for number, cell in zip(numbers, cells, strict=True)]


def remarks(mined: MinedLog, name: str, noun: str, given: bool) -> Iterator[str]:
    if not mined.finished:
        stop = "interrupted" if mined.interrupted else "out of time"
        yield f"{name}: {stop}; the templates come from only a part of the input"
    elif not mined.lines:
        yield f"{name}: the input is empty"
        return
    used = [finding for finding in mined.findings if finding.lines and finding.template != LEFTOVER]
    lines = f"{mined.lines:,} {noun if mined.lines == 1 else noun.replace('y', 'ie') + 's'}"
    new = [finding for finding in used if finding.is_new]
    novelty = f"; {len(new):,} new, with {sum(f.lines for f in new):,} of those" if given and new else ""
    yield f"{counted(len(used), 'template')} for {lines}{novelty}."
    for text in mined.unsplit:
        yield f"Not split off, as its template is pinned or no variable sets it apart: {quoted(text)}"
    if mined.leftover:
        yield f"No template matches {mined.leftover:,} of them; they have the id {LEFTOVER.id}."
