"""From a declaration to its language. Each is imported on first use, to keep the start quick."""

from typing import Any

from hypolog.search.spaces.problem import Problem
from hypolog.search.spaces.workshop import Workshop
from hypolog.task.space import ListedSpace, SpaceTask
from hypolog.text.space_syntax import RowSpace, TemplateSpace, VocabularySpace


def pose(task: SpaceTask, workshop: Workshop) -> Problem[Any]:
    if isinstance(task.declared, RowSpace) and task.target in task.document.complete:
        fix = "State the negative rows."
        raise task.document.complete[task.target][0].at.error("a space of rows cannot be complete", fix)
    match task.declared:
        case RowSpace("attributes"):
            from hypolog.search.spaces.languages.attributes import AttributeProblem

            return AttributeProblem(workshop, task, task.examples)
        case RowSpace():
            from hypolog.search.spaces.languages.boolean import BooleanProblem

            return BooleanProblem(workshop, task, task.examples)
        case TemplateSpace(template):
            from hypolog.search.spaces.languages.templates import Templates

            return Templates(workshop, task, template).pose(task.examples)
        case VocabularySpace() as declared:
            from hypolog.search.spaces.languages.conjunctions import Conjunctions

            return Conjunctions(workshop, task, declared).pose(task.examples)
        case ListedSpace(hypotheses):
            from hypolog.search.spaces.languages.listed import Listed

            return Listed(workshop, task, hypotheses).pose(task.examples)
