"""A diagnosis as text and as JSON."""

from typing import Any

from hypolog.result.debugging import Diagnosis, Repair
from hypolog.text.english import counted


def diagnosis_text(diagnosis: Diagnosis) -> str:
    count = diagnosis.questions
    return f"{diagnosis.explanation}\n\n{counted(count, 'question')} asked."


def diagnosis_json(diagnosis: Diagnosis) -> dict[str, Any]:
    clause = diagnosis.clause
    return {
        "kind": diagnosis.kind,
        "predicate": diagnosis.predicate,
        "file": clause and clause.file,
        "line": diagnosis.line,
        "clause": clause and clause.text,
        "goal": diagnosis.goal,
        "questions": diagnosis.questions,
        "extent": diagnosis.extent,
        "repair": diagnosis.repair and _repair_json(diagnosis.repair),
        "explanation": diagnosis.explanation,
    }


def _repair_json(repair: Repair) -> dict[str, Any]:
    places = {"removed": repair.removed, "before": repair.before, "after": repair.after}
    return {
        **{name: place and place._asdict() for name, place in places.items()},
        "added": repair.added or None,
        "goals_tried": repair.goals_tried,
        "failing": repair.failing,
    }
