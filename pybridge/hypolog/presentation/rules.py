"""A learned program as Prolog text, with the summary in comments, and as JSON."""

import textwrap
from collections.abc import Iterator
from functools import partial
from typing import Any

from hypolog.result.rules import Learned, Obstacle, Progress
from hypolog.text.english import counted, listed

_MOST_SHOWN = 10
_counted = partial(counted, separator="")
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
        lines = [learned.background.rstrip("\n"), "", "% The learned program:", *lines]
    for clause in learned.clauses:
        if clause.covers is not None:
            lines.append(f"% covers {_counted(clause.covers, 'positive')}")
        lines.append(clause.text)
    if learned.fallback is not None:
        lines.append(f"% Otherwise: {learned.fallback}.")
    summary = (line for sentence in summary_sentences(learned) for line in _comment(sentence))
    text = "\n".join([*lines, "", *summary, *_alternatives(learned), *filter(None, [learned.tables]), ""])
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
        "aim": learned.aim,
        "ending": learned.ending,
        "clauses": [clause._asdict() for clause in learned.clauses],
        "missed": learned.missed,
        "wrongly_covered": learned.wrongly_covered,
        "obstacles": [obstacle._asdict() for obstacle in learned.obstacles],
        "alternatives": [alternative._asdict() for alternative in learned.alternatives or ()],
        "remarks": learned.remarks,
    }


def progress_text(progress: Progress) -> str:
    best = f"best so far: size {progress.size}, {_counted(progress.errors, 'error')}"
    return f"trying {progress.trying} of up to {progress.up_to_size} literals; {best}"


def summary_sentences(learned: Learned) -> Iterator[str]:
    covers = f"Size {learned.size}. Checked by proof: it covers {learned.tp} of "
    covers += _counted(learned.tp + learned.fn, "positive")
    if learned.generality:
        yield f"{covers}."
        yield from _from_positives(learned, *learned.generality)
        return
    yield f"{covers} and {learned.fp} of {_counted(learned.fp + learned.tn, 'negative')}."
    if learned.aim == "errors":
        yield from _with_noise(learned)
    elif learned.fits:
        yield from _fit(learned)
    else:
        yield from _misfit(learned)


def _fit(learned: Learned) -> Iterator[str]:
    if learned.optimal:
        yield f"Proved optimal: no smaller program fits, with {_bounds(learned)}."
    elif learned.exhaustive:
        yield "No program that fits has fewer literals and terms together; one may have fewer literals."
    else:
        yield f"A smaller program may exist: {_ENDINGS[learned.ending]}."
    if shorter := learned.shorter:
        yield (
            f"One of size {shorter.size} gets all but {_counted(shorter.errors, 'example')} right. "
            "If labels may be wrong, use --noisy."
        )


def _with_noise(learned: Learned) -> Iterator[str]:
    cost = f"Size and errors add up to {learned.size + learned.fn + learned.fp}."
    if learned.optimal:
        yield f"{cost} Proved optimal: no program has less, with {_bounds(learned)}."
    else:
        yield f"{cost} A program with less may exist: {_ENDINGS[learned.ending]}."
    if learned.missed:
        yield f"Treated as mislabelled, and not covered: {listed(learned.missed, _MOST_SHOWN, learned.fn)}."
    if learned.wrongly_covered:
        covered = listed(learned.wrongly_covered, _MOST_SHOWN, learned.fp)
        yield f"Treated as mislabelled, and covered: {covered}."


def _from_positives(learned: Learned, covered: int, instances: int) -> Iterator[str]:
    yield (
        f"There are no negatives, so it is scored by how little else it covers: about {covered} of the "
        f"{_counted(instances, 'instance')} that the values in the data make."
    )
    if learned.missed:
        yield f"No rule pays for {listed(learned.missed, _MOST_SHOWN, learned.fn)}."
    if learned.ending not in ("effort", "finished"):
        yield f"A better program may exist: {_ENDINGS[learned.ending]}."


def _misfit(learned: Learned) -> Iterator[str]:
    yield "It does not fit every example. As no program was found that does, errors are weighed against size."
    if learned.missed:
        yield f"It misses {listed(learned.missed, _MOST_SHOWN, learned.fn)}."
    if learned.wrongly_covered:
        yield f"It does not fail on the negative {listed(learned.wrongly_covered, _MOST_SHOWN, learned.fp)}."
    yield from map(_obstacle, learned.obstacles[:_MOST_SHOWN])
    if learned.obstacles:
        if any(obstacle.kind in ("twins", "isolated") for obstacle in learned.obstacles):
            advice = "If the labels are right, raise them, or add a relation."
            yield f"The bounds are {_bounds(learned)}. {advice}"
    elif learned.exhaustive:
        yield (
            f"The bounds were reached: no program fits with {_bounds(learned)}. "
            "Raise them, add to the background, or check the labels."
        )
    else:
        yield f"A program that fits may exist, with {_bounds(learned)}: {_ENDINGS[learned.ending]}."


def _alternatives(learned: Learned) -> Iterator[str]:
    if learned.alternatives == ():
        yield "% No equally good rule was found."
    for place, text, instance, covers_it in learned.alternatives or ():
        yield f"% As good as rule {place + 1}:"
        yield from (f"%   {line}" for line in text.splitlines())
        verb = "covers" if covers_it else "does not cover"
        telling = (
            f"With it, the program {verb} {instance}."
            if instance
            else "No instance was found on which they differ."
        )
        yield from _comment(telling, "%   ")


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
    if "universals" in bounds.extras:
        parts.append("one atom under a negation")
    if not bounds.linked:
        parts.append("no recursion" if bounds.targets == 1 else "no target in a body")
    return ", ".join(parts[:-1]) + f", and {parts[-1]}" if len(parts) > 1 else parts[0]


def _comment(sentence: str, indent: str = "% ") -> list[str]:
    options = {"break_long_words": False, "break_on_hyphens": False}
    return textwrap.wrap(sentence, 100, initial_indent=indent, subsequent_indent="%   ", **options)  # type: ignore[arg-type]
