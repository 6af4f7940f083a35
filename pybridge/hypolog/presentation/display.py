"""Any result as its command prints it, as JSON, or in a notebook."""

import base64
import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from hypolog.presentation import (
    check,
    collapse,
    debugging,
    editing,
    evaluation,
    explanation,
    limit,
    mining,
    patterns,
    rules,
    session,
    space,
    thesis,
)
from hypolog.presentation.lattice import lattice_dot, lattice_svg
from hypolog.presentation.page import Html, code, joined, rest_note, table, tag
from hypolog.presentation.records import records
from hypolog.presentation.summaries import summary
from hypolog.result.check import Check
from hypolog.result.collapse import Collapse, Equivalence, Pairs
from hypolog.result.debugging import Diagnosis
from hypolog.result.display import Form
from hypolog.result.editing import EditedText, LearnedEdit
from hypolog.result.evaluation import Evaluation, Explanation, Predictions
from hypolog.result.limit import Duel, Run, Thesis
from hypolog.result.mining import MinedLog
from hypolog.result.patterns import Comparison, LearnedPattern
from hypolog.result.rules import Learned
from hypolog.result.session import Theory
from hypolog.result.space import Lattice, SpaceReport

#: A notebook keeps its outputs, so they are short.
_MOST_ROWS, _MOST_LINES = 25, 200


class _Forms(NamedTuple):
    text: Callable[[Any], str]
    json: Callable[[Any], Any]


def _pattern_text(learned: LearnedPattern) -> str:
    return "\n".join(
        [*([str(learned.pattern)] if learned.pattern else []), *patterns.learned_remarks(learned)]
    )


def _rewrite_text(learned: LearnedEdit) -> str:
    if learned.rewrite is None:
        return f"No rewrite was found: {learned.obstacle}."
    return "\n".join(editing.rewrite_lines(learned.rewrite))


def _edit_remarks(edited: EditedText) -> Iterator[str]:
    yield _rewrite_text(edited.learned)
    if rewrite := edited.learned.rewrite:
        yield from editing.remarks("input", rewrite, len(edited.lines), edited.unmatched, edited.doubt)


_FORMS: dict[type, _Forms] = {
    Learned: _Forms(rules.program_text, rules.learned_json),
    Evaluation: _Forms(evaluation.evaluation_text, evaluation.evaluation_json),
    Predictions: _Forms(evaluation.predictions_text, evaluation.predictions_json),
    Explanation: _Forms(explanation.explanation_text, explanation.explanation_json),
    Check: _Forms(check.check_text, check.check_json),
    Collapse: _Forms(collapse.collapse_text, collapse.collapse_json),
    Equivalence: _Forms(collapse.equivalence_text, collapse.equivalence_json),
    Pairs: _Forms(
        lambda pairs: "\n".join(map(collapse.collapse_line, pairs.answers)),
        lambda pairs: list(map(collapse.collapse_json, pairs.answers)),
    ),
    Diagnosis: _Forms(debugging.diagnosis_text, debugging.diagnosis_json),
    Theory: _Forms(session.theory_text, session.theory_json),
    SpaceReport: _Forms(lambda report: "\n".join(space.report_lines(report)), space.report_json),
    Lattice: _Forms(lattice_dot, lambda it: {"nodes": [n._asdict() for n in it.nodes], "edges": it.edges}),
    LearnedPattern: _Forms(_pattern_text, patterns.learned_json),
    Comparison: _Forms(patterns.comparison_text, patterns.comparison_json),
    MinedLog: _Forms(
        lambda mined: "\n".join(mining.table_lines(mined.findings)),
        lambda mined: list(map(json.loads, mining.summary_lines(mined.findings))),
    ),
    LearnedEdit: _Forms(_rewrite_text, editing.learned_json),
    EditedText: _Forms(
        lambda edited: "\n".join(edited.lines),
        lambda edited: {**editing.learned_json(edited.learned), "lines": edited.lines},
    ),
    Run: _Forms(lambda run: limit.runs_text([run], every_step=False), limit.run_json),
    Duel: _Forms(limit.duel_text, limit.duel_json),
    Thesis: _Forms(thesis.thesis_text, thesis.thesis_json),
}


def render(result: object, form: Form) -> str:
    return {"summary": summary, "text": _text, "html": _html}[form](result)


def result_json(result: object) -> Any:
    return _forms(result).json(result)


def _forms(result: object) -> _Forms:
    if type(result) not in _FORMS:
        raise TypeError(f"a {type(result).__name__} is not a result of hypolog")
    return _FORMS[type(result)]


def _text(result: object) -> str:
    return _forms(result).text(result).rstrip("\n")


def _html(result: object) -> str:
    """It has no style sheet, which would apply to the whole notebook.

    A user's text stands in `pre` or `code`, where Jupyter does not take dollar signs for mathematics.
    """
    remarks = [_block(f"warning: {remark}") for remark in getattr(result, "remarks", ())[:_MOST_ROWS]]
    return tag("div", _body(result), *remarks)


def _body(result: object) -> Html:
    match result:
        case Learned():
            return _block(_text(replace(result, tables="")))
        case Lattice():
            picture = base64.b64encode(lattice_svg(result).encode(errors="replace")).decode()
            return tag("img", src=f"data:image/svg+xml;base64,{picture}", alt="The order by generality")
        case Predictions():
            return _table(result)
        case MinedLog():
            return joined([_table(result), _block("\n".join(mining.remarks(result, "input", "line", False)))])
        case EditedText():
            return joined([_block(_text(result), _MOST_ROWS), _block("\n".join(_edit_remarks(result)))])
    return _block(_text(result))


def _block(text: str, most: int = _MOST_LINES) -> Html:
    lines = text.split("\n")
    return joined([tag("pre", "\n".join(lines[:most])), rest_note(most, len(lines))])


def _table(result: object) -> Html:
    header, rows = records(result)
    shown = [[_cell(value) for value in row] for row in rows[:_MOST_ROWS]]
    return joined([table(list(map(code, header)), shown), rest_note(len(shown), len(rows))])


def _cell(value: object) -> Html:
    return tag("div", code(value), style="text-align: left")
