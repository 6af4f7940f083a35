"""Names a minimal set of examples that empties a space."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from hypolog.errors import OutOfTime
from hypolog.result.space import Conflict, Stated
from hypolog.search.spaces.languages.choice import pose
from hypolog.search.spaces.problem import Problem
from hypolog.task.model import Relation
from hypolog.task.space import Labelled, SpaceTask, Step
from hypolog.text.facts import Fact
from hypolog.text.formulas import At
from hypolog.text.printer import statement_text

#: Among more open facts than this, those that take part in a conflict are not looked for.
_MOST_FACTS = 2000

_Item = TypeVar("_Item")


def find_conflict(task: SpaceTask, problem: Problem[Any]) -> Conflict:
    """For a problem that is empty."""
    suspects = {task.example_text(example): example for example in reversed(problem.suspects())}
    examples, is_minimal = _minimal_part(
        [suspects[text] for text in sorted(suspects)], lambda part: problem.with_examples(part).is_empty()
    )
    facts = _facts_at_fault(task, problem, examples) if is_minimal else []
    return Conflict(
        tuple(Stated(task.example_text(example), _place(example.at)) for example in examples),
        tuple(Stated(statement_text(fact), _place(fact.at)) for fact in facts),
        is_minimal,
    )


def _facts_at_fault(task: SpaceTask, problem: Problem[Any], examples: list[Labelled]) -> list[Fact]:
    """Only a fact that would be unknown without its statement can be left out."""
    loose = task.document.open.difference(task.document.complete)
    statements = task.statements
    facts = {
        statement_text(each): each
        for each in statements
        if isinstance(each, Fact) and Relation(each.name, each.arity) in loose
    }
    if not 0 < len(facts) <= _MOST_FACTS:
        return []
    fixed = [each for each in statements if not isinstance(each, Fact) or statement_text(each) not in facts]

    def conflicts(part: Sequence[Fact]) -> bool:
        smaller = SpaceTask.of(task.name, [[*fixed, *part]], task.target.name)
        return pose(smaller.with_step(Step(examples=tuple(examples))), problem.workshop).is_empty()

    needed, is_minimal = _minimal_part([facts[text] for text in sorted(facts)], conflicts)
    return needed if is_minimal else []


def _place(at: At) -> str:
    return f"{at.source.name}:{at.place.line}" if at.source.name else ""


def _minimal_part(
    items: list[_Item], conflicts: Callable[[Sequence[_Item]], bool]
) -> tuple[list[_Item], bool]:
    """A part of `items` that still conflicts, and whether there was time to show that none of it can go.

    Ever shorter runs are left out, so a conflict of k among n items takes about k log n tests.
    """
    run = max(1, len(items))
    try:
        while run:
            start = 0
            while start < len(items):
                rest = items[:start] + items[start + run :]
                if conflicts(rest):
                    items = rest
                else:
                    start += run
            run //= 2
    except OutOfTime:
        return items, False
    return items, True
