"""Matches, comparisons and learned patterns as text and as JSON."""

import json
from collections.abc import Iterator, Sequence
from json.encoder import encode_basestring_ascii
from typing import Any

from hypolog.result.patterns import UNDECIDED, Check, Comparison, Inclusion, LearnedPattern, Outcome, Tally
from hypolog.text.english import answer_text, counted, quoted
from hypolog.text.lines import Lines
from hypolog.text.pattern import Pattern

_LISTED = 10


def selected_lines(lines: Sequence[str], outcomes: Sequence[Outcome], invert: bool) -> list[str]:
    """The lines that match or, with `invert`, those that do not. Undecided ones are in neither."""
    pairs = zip(lines, outcomes, strict=True)
    if invert:
        return [line for line, outcome in pairs if outcome is None]
    return [line for line, outcome in pairs if outcome is not None and outcome is not UNDECIDED]


def binding_lines(pattern: Pattern, outcomes: Sequence[Outcome]) -> list[str]:
    """For each match, name="value" for each variable."""
    template = " ".join(f"{name}=%s" for name in pattern.variables)
    quote = json.JSONEncoder(ensure_ascii=False).encode
    return [template % tuple(map(quote, outcome)) for outcome in outcomes if isinstance(outcome, tuple)]


def match_json_lines(pattern: Pattern, first_line: int, outcomes: Sequence[Outcome]) -> list[str]:
    # One template for all lines is several times faster than a `json.dumps` for each.
    fields = ", ".join(f"{json.dumps(name)}: %s" for name in pattern.variables)
    matched = '{"line": %d, "matches": true, "bindings": {' + fields + "}}"
    return [
        matched % (number, *map(encode_basestring_ascii, outcome))
        if isinstance(outcome, tuple)
        else f'{{"line": {number}, "matches": {"false" if outcome is None else "null"}, "bindings": null}}'
        for number, outcome in enumerate(outcomes, first_line)
    ]


def tally_remarks(tally: Tally, lines: Lines) -> Iterator[str]:
    if tally.undecided:
        numbers = ", ".join(map(str, tally.undecided[:_LISTED])) + ", ..." * (len(tally.undecided) > _LISTED)
        yield f"{lines.name}: out of time with {counted(len(tally.undecided), 'line')} undecided: {numbers}"
    if tally.padded and not tally.matched:
        yield f"{lines.name}:{tally.padded}: this line would match without the white space at its ends"
    if tally.unread:
        yield f"{lines.name}: out of time; whatever follows line {lines.count:,} is undecided"
    elif not lines.count:
        yield f"{lines.name}: the input is empty"


def blank_line_remarks(name: str, blank: int) -> list[str]:
    return [f"{name}: {counted(blank, 'blank line')} skipped"] if blank else []


def stray_byte_remarks(*files: Lines) -> list[str]:
    places = (lines.first_stray for lines in files if lines.first_stray)
    return [f"{place}: this is not UTF-8; each such byte is kept as a letter of its own" for place in places]


def pattern_facts(pattern: Pattern) -> dict[str, Any]:
    return {
        "pattern": str(pattern),
        "canonical": str(pattern.canonical()),
        "regex": pattern.regex(),
        "symbols": len(pattern.symbols),
        "variables": list(pattern.variables),
        "regular": pattern.is_regular,
    }


def pattern_facts_text(pattern: Pattern) -> str:
    facts = pattern_facts(pattern)
    facts |= {"variables": ", ".join(pattern.variables) or "none", "regular": answer_text(pattern.is_regular)}
    return "\n".join(f"{name:<10} {value}" for name, value in facts.items())


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    return {
        "equivalent": comparison.equivalent,
        "first_in_second": comparison.first_in_second._asdict(),
        "second_in_first": comparison.second_in_first._asdict(),
    }


def comparison_text(comparison: Comparison) -> str:
    def line(inner: Pattern, outer: Pattern, inclusion: Inclusion) -> str:
        why = inclusion.reason if inclusion.witness is None else f"{inclusion.witness!r} is only in {inner}"
        return f"{inner} is included in {outer}: {answer_text(inclusion.holds)} ({why})"

    first, second, forward, backward, equivalent = comparison
    lines = [line(first, second, forward), line(second, first, backward)]
    return "\n".join([*lines, f"equivalent: {answer_text(equivalent)}"])


def learned_json(learned: LearnedPattern) -> dict[str, Any]:
    pattern, check = learned.pattern, learned.check
    return {
        "pattern": pattern and str(pattern),
        "method": learned.method,
        "erasing": pattern and pattern.erasing,
        "tokens": pattern and pattern.tokens,
        "regex": pattern and pattern.regex(),
        "positives": learned.positives,
        "negatives": learned.negatives,
        "ignored": learned.ignored,
        "finished": learned.finished,
        "checked": check is not None,
        "consistent": learned.consistent,
        **{field: check and list(getattr(check, field)) for field in Check._fields},
    }


def learned_remarks(learned: LearnedPattern) -> Iterator[str]:
    stop = "Interrupted" if learned.interrupted else "Out of time"
    if learned.pattern is None:
        undecided = f"{stop} before a pattern was found; there may still be one."
        yield f"No pattern fits: {learned.obstacle}." if learned.finished else undecided
        return
    if not learned.finished:
        yield f"{stop}: this is the best pattern so far."
    if learned.ignored or learned.method == "lange-wiehagen":
        yield f"Ignored {learned.ignored:,} of {counted(learned.positives + learned.negatives, 'string')}."
    if learned.check is None:
        yield "Consistency was not checked: the pattern may miss positives or cover negatives. Add --check."
    elif learned.consistent:
        negatives = f" and none of {counted(learned.negatives, 'negative')}" if learned.negatives else ""
        yield f"Covers {learned.positives:,} of {counted(learned.positives, 'positive')}{negatives}."
    else:
        yield from _listed("Not consistent: it misses", learned.check.missed, "positive")
        yield from _listed("Not consistent: it covers", learned.check.covered_negatives, "negative")
        yield from _listed("Not checked, for lack of time, against", learned.check.undecided, "string")
    if learned.pattern.erasing:
        yield "Its variables may be empty: match it with --erasing."


def _listed(lead: str, texts: Sequence[str], noun: str) -> Iterator[str]:
    if texts:
        yield f"{lead} {counted(len(texts), noun)}:"
        yield from (f"  {quoted(text)}" for text in texts[:_LISTED])
    if len(texts) > _LISTED:
        yield f"  and {len(texts) - _LISTED:,} more, which --json lists"
