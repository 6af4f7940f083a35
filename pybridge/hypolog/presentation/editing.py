"""A learned rewrite, the edited lines and the doubts about them, as text and as JSON."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from hypolog.result.editing import Doubt, LearnedEdit, Rewrite
from hypolog.text.english import counted, quoted


def rewrite_lines(rewrite: Rewrite) -> Iterator[str]:
    yield f"pattern      {rewrite.pattern}"
    yield f"replacement  {rewrite.replacement_text}"
    yield from (f"only if      {condition}" for condition in rewrite.conditions)
    if rewrite.from_right:
        yield "matched      from the right"


def learned_json(learned: LearnedEdit) -> dict[str, Any]:
    found = _rewrite_json(learned.rewrite) if learned.rewrite else {"pattern": None, "replacement": None}
    return found | {"rivals": list(map(_rewrite_json, learned.rivals))}


def _rewrite_json(rewrite: Rewrite) -> dict[str, Any]:
    return {
        "pattern": str(rewrite.pattern),
        "replacement": rewrite.replacement_text,
        "from_right": rewrite.from_right,
        "lengths": dict(rewrite.lengths),
        "numbers": list(rewrite.numbers),
    }


def json_lines(numbers: Sequence[int], lines: Sequence[str], results: Sequence[str | None]) -> list[str]:
    return [
        json.dumps(
            {"line": number, "matches": result is not None, "text": line if result is None else result}
        )
        for number, line, result in zip(numbers, lines, results, strict=True)
    ]


def remarks(name: str, rewrite: Rewrite, lines: int, unmatched: int, doubt: Doubt | None) -> Iterator[str]:
    passed = f"{unmatched:,} did not match and passed through"
    yield f"Rewrote {lines - unmatched:,} of {counted(lines, 'line')}; {passed}."
    if lines == unmatched > 0 and str(rewrite.pattern)[0] == str(rewrite.pattern)[-1] == '"':
        yield "The quotes around the examples are taken for text. If they are not, save without them."
    if doubt:
        yield f"{name}:{doubt.line}: the examples do not settle this line: {quoted(doubt.text)}"
        yield f"  it became  {quoted(doubt.chosen)}"
        yield f"  but may be {quoted(doubt.alternative)}, by {doubt.rival}"
        yield "Add it to the examples, with the result that you want."
