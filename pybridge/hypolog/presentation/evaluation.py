"""Scores and predictions as text, CSV and JSON."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from hypolog.presentation.table import spreadsheet_cell, table_text
from hypolog.result.evaluation import Evaluation, Predictions, SavedClause, Score, Trial
from hypolog.text.english import counted


def evaluation_text(evaluation: Evaluation) -> str:
    return "\n\n".join(_sections(evaluation))


def _sections(evaluation: Evaluation) -> Iterator[str]:
    score = evaluation.score
    if evaluation.folds:
        header = ["Fold", "Accuracy", "Baseline", "tp", "fn", "tn", "fp", "Size"]
        yield table_text(header, (_fold_row(*numbered) for numbered in enumerate(evaluation.trials)))
    elif evaluation.trials[0].size is not None:
        yield evaluation.trials[0].program.partition("% Tables: {")[0].rstrip()
    yield "\n".join(f"{name:<10} {text}" for name, text in _figures(evaluation))
    if evaluation.is_table:
        header = ["Actual \\ predicted", *score.classes, "Precision", "Recall"]
        yield table_text(header, (_class_row(score, name) for name in score.classes), left={0})


def _fold_row(index: int, trial: Trial) -> list[object]:
    score = trial.score
    return [index, _share(score.accuracy), _share(trial.baseline), *_counts(score).values(), trial.size]


def _class_row(score: Score, name: str) -> list[object]:
    counts = (score.count(name, predicted) for predicted in score.classes)
    return [name, *counts, _share(score.precision_of(name)), _share(score.recall_of(name))]


def _figures(evaluation: Evaluation) -> Iterator[tuple[str, str]]:
    score, is_several = evaluation.score, len(evaluation.score.classes) > 2
    cases = counted(score.count(), "row" if evaluation.is_table else "example")
    yield "Accuracy", f"{_share(score.accuracy)}  {score.right:,} of {cases}"
    yield "Baseline", f"{_share(evaluation.baseline)}  always {_majority(evaluation)}"
    scope = "  the mean over the classes" if is_several else f"  of {score.classes[0]}" * evaluation.is_table
    yield "Precision", _share(score.precision) + scope
    yield "Recall", _share(score.recall) + scope
    if not is_several:
        yield "Counts", ", ".join(f"{name} {count}" for name, count in _counts(score).items())


def _majority(evaluation: Evaluation) -> str:
    first, *others = {trial.majority for trial in evaluation.trials}
    if others:
        return "the majority class of the fold's training part"
    name = first if evaluation.is_table else {"pos": "positive", "neg": "negative"}[first]
    return f"{name}, the majority class"


def _share(share: float | None) -> str:
    return "-" if share is None else f"{share:.3f}"


def _counts(score: Score) -> dict[str, int]:
    return {"tp": score.tp, "fn": score.fn, "tn": score.tn, "fp": score.fp}


def _score_json(score: Score) -> dict[str, Any]:
    return {
        "accuracy": score.accuracy,
        **_counts(score),
        "precision": score.precision,
        "recall": score.recall,
    }


def _trial_json(trial: Trial) -> dict[str, Any]:
    learned = {} if trial.size is None else {"size": trial.size, "program": trial.program}
    return {**_score_json(trial.score), "baseline": trial.baseline, "undecided": trial.undecided, **learned}


def evaluation_json(evaluation: Evaluation) -> dict[str, Any]:
    score, trials = evaluation.score, evaluation.trials
    result = _trial_json(trials[0])
    if evaluation.folds:
        result = _score_json(score) | {"baseline": evaluation.baseline}
        result |= {"undecided": sum(t.undecided for t in trials), "folds": list(map(_trial_json, trials))}
    if evaluation.is_table:
        result["confusion"] = {a: {p: score.count(a, p) for p in score.classes} for a in score.classes}
    return result | {"complete": evaluation.complete, "remarks": evaluation.remarks}


def predictions_text(predictions: Predictions) -> str:
    """CSV for a table, and otherwise examples in the .hyp language."""
    if predictions.columns is None:
        return "".join(
            f"{subject}.  % {_reason(rule)}\n" if value else f"not {subject}.\n"
            for subject, value, rule in predictions.items
        )
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    last = "rule" if "rule" not in predictions.columns else "fired rule"
    writer.writerow(map(spreadsheet_cell, (*predictions.columns, last)))
    writer.writerows(
        (
            spreadsheet_cell(subject),
            spreadsheet_cell(value),
            spreadsheet_cell(rule.text) if rule else "otherwise",
        )
        for subject, value, rule in predictions.items
    )
    return output.getvalue()


def _reason(rule: SavedClause | None) -> str:
    return f"rule {rule.number}: {rule.text}" if rule else "by the background"


def predictions_json(predictions: Predictions) -> dict[str, Any]:
    subject, value = ("key", "class") if predictions.columns else ("example", "covered")
    rules = sorted({item.rule for item in predictions.items if item.rule})
    return {
        "predictions": [
            {subject: item.subject, value: item.value, "rule": item.rule.number if item.rule else None}
            for item in predictions.items
        ],
        "rules": [rule._asdict() for rule in rules],
        "remarks": predictions.remarks,
    }
