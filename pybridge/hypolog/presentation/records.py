"""The results that are lists at heart, as a header and rows."""

from hypolog.result.check import Check
from hypolog.result.collapse import Pairs
from hypolog.result.evaluation import Evaluation, Predictions
from hypolog.result.limit import Run, Step
from hypolog.result.mining import MinedLog
from hypolog.result.rules import Learned

_Records = tuple[tuple[str, ...], list[tuple[object, ...]]]


def records(result: object) -> _Records:
    match result:
        case Learned():
            return ("rule", "size", "covers"), list(map(tuple, result.clauses))
        case Predictions():
            names = result.columns or ("example", "covered")
            rows = [(subject, value, rule and rule.text) for subject, value, rule in result.items]
            return (*names, "fired rule" if "rule" in names else "rule"), [*rows]
        case Evaluation():
            return ("accuracy", "baseline", "tp", "fn", "tn", "fp", "size", "program"), [
                (
                    t.score.accuracy,
                    t.baseline,
                    t.score.tp,
                    t.score.fn,
                    t.score.tn,
                    t.score.fp,
                    t.size,
                    t.program,
                )
                for t in result.trials
            ]
        case Check():
            return ("hypothesis", "verdict"), [(verdict.name, verdict.verdict) for verdict in result.verdicts]
        case Pairs():
            return ("name", "collapses", "substitution"), [
                (answer.name, answer.collapses, dict(answer.substitution)) for answer in result.answers
            ]
        case MinedLog():
            return ("id", "count", "template", "example"), [
                (found.template.id, found.lines, str(found.template), found.example)
                for found in result.findings
            ]
        case Run():
            return Step._fields, [(str(s.datum), s.guess and str(s.guess), *s[2:]) for s in result.steps]
    raise TypeError(f"a {type(result).__name__} has no rows")
