"""A learned program as Prolog text, with the summary in comments, and as JSON."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from hypolog.result.rules import Learned, Obstacle, Progress

_MOST_SHOWN = 10
_ENDINGS = {
    "finished": "part of the search was cut off",
    "effort": "the search stopped at its usual effort; --optimal searches on",
    "time": "time ran out",
    "memory": "memory ran out",
    "failure": "the search failed",
    "interrupted": "the search was interrupted",
}
_OBSTACLES = {
    "contradiction": "{example} is labelled both positive and negative.",
    "twins": "The background cannot tell the positive {example} from the negative {other}: "
    "every non-recursive rule within the bounds that covers the first covers the second.",
    "isolated": "No rule within the bounds covers {example}, not even a wrong one.",
    "given": "The background proves the negative {example} by itself.",
}


def program_text(learned: Learned, standalone: bool = False) -> str:
    lines = list(learned.declarations)
    if standalone:
        lines = [learned.background.rstrip("\n"), "", *lines]
    for clause in learned.clauses:
        if clause.covers is not None:
            lines.append(f"% covers {_counted(clause.covers, 'positive')}")
        lines.append(clause.text)
    summary = (line for sentence in _summary(learned) for line in _comment(sentence))
    text = "\n".join([*lines, "", *summary, ""])
    # SWI-Prolog reads a file in the locale's encoding unless it is told otherwise.
    return text if text.isascii() else f":- encoding(utf8).\n{text}"


def learned_json(learned: Learned, standalone: bool = False) -> dict[str, Any]:
    return {
        "program": program_text(learned, standalone),
        "optimal": learned.optimal,
        "tp": learned.tp,
        "fn": learned.fn,
        "tn": learned.tn,
        "fp": learned.fp,
        "size": learned.size,
        "ending": learned.ending,
        "clauses": [clause._asdict() for clause in learned.clauses],
        "missed": learned.missed,
        "wrongly_covered": learned.wrongly_covered,
        "obstacles": [obstacle._asdict() for obstacle in learned.obstacles],
        "remarks": learned.remarks,
    }


def progress_text(progress: Progress) -> str:
    best = f"best so far: size {progress.size}, {_counted(progress.errors, 'error')}"
    return f"trying {progress.trying} of up to {progress.up_to_size} literals; {best}"


def _summary(learned: Learned) -> Iterator[str]:
    yield (
        f"Size {learned.size}. Checked by proof: it covers {learned.tp} of "
        f"{_counted(learned.tp + learned.fn, 'positive')} and {learned.fp} of "
        f"{_counted(learned.fp + learned.tn, 'negative')}."
    )
    if learned.optimal:
        yield f"Proved optimal: no smaller program fits, with {_bounds(learned)}."
    elif learned.fits and learned.exhaustive:
        yield "No program that fits has fewer literals and terms together; one may have fewer literals."
    elif learned.fits:
        yield f"A smaller program may exist: {_ENDINGS[learned.ending]}."
    else:
        yield from _misfit(learned)


def _misfit(learned: Learned) -> Iterator[str]:
    yield "It does not fit every example."
    if learned.missed:
        yield f"It misses {_listed(learned.missed, learned.fn)}."
    if learned.wrongly_covered:
        yield f"It does not fail on the negative {_listed(learned.wrongly_covered, learned.fp)}."
    yield from map(_obstacle, learned.obstacles[:_MOST_SHOWN])
    if learned.fn + learned.fp <= len(learned.obstacles):
        if any(obstacle.kind in ("twins", "isolated") for obstacle in learned.obstacles):
            yield (
                f"The bounds are {_bounds(learned)}. If the labels are right, raise them, or add a relation: "
                "rules hold no constants, comparisons or negations of their own."
            )
        return
    if learned.exhaustive:
        yield (
            f"The bounds were reached: no program fits with {_bounds(learned)}. "
            "Raise them, add to the background, or check the labels."
        )
    else:
        yield f"A program that fits may exist, with {_bounds(learned)}: {_ENDINGS[learned.ending]}."


def _obstacle(obstacle: Obstacle) -> str:
    return _OBSTACLES[obstacle.kind].format(example=obstacle.example, other=obstacle.other)


def _bounds(learned: Learned) -> str:
    bounds = learned.bounds
    variables, body = _counted(bounds.max_variables, "variable"), _counted(bounds.max_body, "body literal")
    parts = [f"up to {variables} and {body} a rule"]
    if bounds.max_clauses is not None:
        parts.append(f"up to {_counted(bounds.max_clauses, 'rule')}")
    if bounds.constrained:
        parts.append("the bias's constraints")
    if not bounds.linked:
        parts.append("no recursion" if bounds.targets == 1 else "no target in a body")
    return ", ".join(parts[:-1]) + f", and {parts[-1]}" if len(parts) > 1 else parts[0]


def _listed(examples: Sequence[str], total: int) -> str:
    shown = ", ".join(examples[:_MOST_SHOWN])
    return shown if total <= _MOST_SHOWN else f"{shown} and {total - _MOST_SHOWN} more"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _comment(sentence: str) -> list[str]:
    options = {"break_long_words": False, "break_on_hyphens": False}
    return textwrap.wrap(sentence, 100, initial_indent="% ", subsequent_indent="%   ", **options)  # type: ignore[arg-type]
