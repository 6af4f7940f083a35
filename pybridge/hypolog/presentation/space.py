"""A version space as text and as JSON. The text is itself a list of .hyp hypotheses, with comments."""

from collections.abc import Iterator
from typing import Any

from hypolog.result.space import Boundary, Conflict, Count, Question, SpaceReport, Stated

CUTS = {
    "limit": "there are more; raise --limit",
    "timeout": "time ran out; there may be more",
    "memory": "memory ran out; there may be more",
    "interrupt": "interrupted; there may be more",
}


def report_lines(report: SpaceReport, with_effort: bool = False) -> Iterator[str]:
    examples = f"{report.positives:,} positive and {report.negatives:,} negative examples"
    yield f"% {report.language[0].upper()}{report.language[1:]}; {examples}."
    if report.conflict:
        yield from (f"% {line}" for line in conflict_lines(report.conflict))
        return
    if report.converged:
        yield "% Converged: one hypothesis is left."
    elif report.count:
        yield f"% {members_text(report.count).capitalize()}."
    yield from _boundary_lines(report.specific, "S, the most specific", "s")
    yield from _boundary_lines(report.general, "G, the most general", "g")
    if notes := list(_notes(report, with_effort)):
        yield ""
        yield from (f"% {note}" for note in notes)


def members_text(count: Count) -> str:
    return f"{count} member{'s' * (str(count) != '1')}{'' if count.exact else ' (an estimate)'}"


def conflict_lines(conflict: Conflict) -> Iterator[str]:
    if not conflict.examples:
        yield "The space is empty: no hypothesis fits what is said of the target."
    elif len(conflict.examples) == 1:
        yield "The space is empty: no hypothesis fits this example."
    else:
        rest = (
            ", though one fits if any is left out" if conflict.minimal else " (time ran out on finding fewer)"
        )
        yield f"The space is empty: no hypothesis fits these examples{rest}."
    yield from map(_stated_line, conflict.examples)
    if conflict.facts:
        yield "The conflict rests on these facts."
        yield from map(_stated_line, conflict.facts)
    yield "Correct an example, or try `hypolog learn`, which finds several rules and allows for noise."


def _stated_line(stated: Stated) -> str:
    return f"    {stated.text}  ({stated.place})" if stated.place else f"    {stated.text}"


def question_lines(question: Question) -> Iterator[str]:
    if question.given:
        yield f"Suppose {' '.join(question.given)}"
    yield f"Is {question.case} true?  (yes leaves {question.if_yes}, no leaves {question.if_no})"


def _boundary_lines(boundary: Boundary, title: str, prefix: str) -> Iterator[str]:
    yield ""
    if boundary.cut_by:
        yield f"% {title}: {len(boundary):,} listed; {CUTS[boundary.cut_by]}"
    else:
        yield f"% {title}: {len(boundary):,}"
    yield from (f"hypothesis {prefix}{number}: {text}." for number, text in enumerate(boundary, 1))


def _notes(report: SpaceReport, with_effort: bool) -> Iterator[str]:
    if report.pick:
        yield f"Pick: {report.pick}"
    for case, answer in report.answers:
        yield f"{case}: {answer or 'not decided in time'}"
    if report.question:
        yield from question_lines(report.question)
    if with_effort:
        generated, tested, repeated, compared = report.effort
        yield (
            f"Method {report.method}: {generated:,} hypotheses generated, {tested:,} tested,"
            f" {repeated:,} repeated; {compared:,} pairs compared."
        )


def report_json(report: SpaceReport) -> dict[str, Any]:
    return {
        "language": report.language,
        "positives": report.positives,
        "negatives": report.negatives,
        "specific": report.specific.definitions,
        "general": report.general.definitions,
        "complete": report.complete,
        "cut_by": {"specific": report.specific.cut_by, "general": report.general.cut_by},
        "empty": report.conflict is not None,
        "conflict": report.conflict and _conflict_json(report.conflict),
        "converged": report.converged,
        "count": report.count and _count_json(report.count),
        "pick": report.pick,
        "answers": [{"case": case, "answer": answer} for case, answer in report.answers],
        "question": report.question and _question_json(report.question),
        "method": report.method,
        "effort": report.effort._asdict(),
    }


def _count_json(count: Count) -> dict[str, Any]:
    return {"value": None if count.is_huge else int(count), "exact": count.exact, "text": str(count)}


def _conflict_json(conflict: Conflict) -> dict[str, Any]:
    examples, facts = ([each._asdict() for each in part] for part in (conflict.examples, conflict.facts))
    return {"examples": examples, "facts": facts, "minimal": conflict.minimal}


def _question_json(question: Question) -> dict[str, Any]:
    counts = {"if_yes": _count_json(question.if_yes), "if_no": _count_json(question.if_no)}
    return {"case": question.case, "given": question.given, **counts}
