"""What the user should know about their background."""

from collections.abc import Iterator

from hypolog.errors import did_you_mean
from hypolog.search.rules.engine import Engine, Trouble
from hypolog.task.model import Task

_MOST_UNDEFINED = 5
_TROUBLES = {
    "error": "{goal} raised an error ({detail}); such calls count as not proved",
    "halt": "{goal} tried to halt Prolog; such calls count as not proved",
    "cut_off": "{goal} did not end within the proof budget; such calls count as not proved. "
    "If it is only slow, raise --proof-budget",
    "stalled": "{goal} did not return; calls like it count as not proved",
    "unbound": "{goal} has an answer with a variable in it; rules that use such answers may be overlooked",
    "outgrown": "{goal} has answers far larger than the examples, so it is not called in this way again. "
    "Declare its modes if it should be",
}


def trouble_remark(trouble: Trouble) -> str:
    return _TROUBLES[trouble.kind].format(goal=trouble.goal, detail=trouble.detail)


def slow_remark(names: list[str]) -> str:
    return (
        f"not tried, as calls take too long for the effort spent: {', '.join(names)}. "
        "--optimal tries them in time; stating their answers as facts makes them fast"
    )


def task_remarks(task: Task, engine: Engine, positives_only: bool) -> Iterator[str]:
    yield from task.remarks
    yield from engine.remarks
    yield from _undefined_remarks(task, engine)
    for target in engine.targets:
        if not target.positives:
            yield f"{target.relation} has no positive example, so it gets no rule"
        elif not target.negatives and not positives_only:
            yield (
                f"{target.relation} has no negative example, so its rules may be far too general; "
                "--positives-only scores them for that"
            )


def _undefined_remarks(task: Task, engine: Engine) -> list[str]:
    """Those that look like slips come first."""
    declared = {signature.relation: signature.place for signature in task.bias.body}
    unused = [str(relation) for relation in engine.defined if relation not in declared]
    # Among many declared names, such as int_1 and int_2, one is always near.
    near = unused if len(engine.undefined) > _MOST_UNDEFINED else list(map(str, engine.defined))
    hints = [(relation, did_you_mean(str(relation), near)) for relation in engine.undefined]
    hints.sort(key=lambda hint: not hint[1])
    remarks = [
        f"{declared[relation]}: the background does not define {relation}, so it is empty. {hint}".strip()
        for relation, hint in hints[:_MOST_UNDEFINED]
    ]
    if len(hints) > _MOST_UNDEFINED:
        remarks.append(
            f"{len(hints) - _MOST_UNDEFINED} more declared relations are not defined, and are empty"
        )
    return remarks
