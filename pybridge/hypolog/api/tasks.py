"""A learning task from whatever a caller has."""

from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, cast

from hypolog.api.inputs import is_text, source_of
from hypolog.deadline import Deadline, Timeout, started
from hypolog.errors import InputError, Place
from hypolog.task.model import Task
from hypolog.task.reader import read_task
from hypolog.task.schema import Value
from hypolog.task.tables.sources import Tables
from hypolog.text.source import Source
from hypolog.text.terms import term_text

if TYPE_CHECKING:
    from hypolog.api.facts import Facts, Ground

TaskInput: TypeAlias = Task | Source | Tables


@dataclass(frozen=True, repr=False)
class HeldTask(Task):
    """One that a caller holds, and so may look at."""

    #: Its statements, if it has only Python values. As held-out data they are read as a .hyp file is.
    evidence: Source | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        targets = ", ".join(str(target.relation) for target in self.bias.targets)
        relations = ", ".join(str(signature.relation) for signature in self.bias.body)
        return f"Task({targets} from {relations or 'nothing'})"


def make_task(
    source: TaskInput | None = None,
    *,
    positives: "Facts | None" = None,
    negatives: "Facts | None" = None,
    facts: "Facts | None" = None,
    target: str | None = None,
    positive: Value | None = None,
    timeout: Timeout = None,
) -> Task:
    """A task to use many times, with `learn`, `evaluate`, `explain`, `export` or `Session`.

    `source` is a path, .hyp text or tables; for tables, `target` is the column to learn. Examples and facts
    are tuples such as ("parent", "ann", "bob"), or a dict of each relation's rows. With `target`, an example
    is only the arguments. They are added to `source`, which may hold rules, types and bounds.
    """
    deadline = started(timeout)
    if positives is None and negatives is None and facts is None:
        if isinstance(source, Task):
            return source
        return HeldTask(**vars(_read(source, target, positive, deadline)))
    if positive is not None:
        raise InputError("`positive` is for tables", fix="Examples go in `positives`.")
    from hypolog.api.facts import read_values

    good, bad = read_values(positives, "positives", target), read_values(negatives, "negatives", target)
    known = read_values(facts, "facts")
    _check_roles(good + bad, known, target)
    return _joined(_base(source), _statements(good, bad, known), deadline)


def _read(
    source: Source | Tables | None, target: str | None, positive: Value | None, deadline: Deadline
) -> Task:
    if source is None:
        raise InputError("there is no task", fix="Give a path, a text, tables, or positives and facts.")
    if isinstance(source, list | tuple | set):
        raise InputError("a list is not a task", fix="Name it: positives=..., negatives=... or facts=....")
    if not is_text(source):
        return read_task(cast(Tables, source), deadline, target=target, positive=positive)
    if target is not None or positive is not None:
        raise InputError("a text names its own target", fix="Write it there, as in: target grandparent/2.")
    from hypolog.task.hyp import hyp_task

    return hyp_task(source_of(source), deadline)


def _base(source: TaskInput | None) -> Source | None:
    if source is None:
        return None
    if is_text(source) or (isinstance(source, str | Path) and Path(source).suffix == ".hyp"):
        return source_of(source)
    raise InputError("examples and facts can be added only to a .hyp file or text")


def _check_roles(examples: "list[Ground]", facts: "list[Ground]", target: str | None) -> None:
    """The slips that would otherwise give rules for something that the caller did not mean."""
    names = dict.fromkeys(example.name for example in examples)
    if clash := next((fact for fact in facts if fact.name in names), None):
        raise InputError(f"{clash} is about a target", Place("facts"), "Move it to the positives.")
    if target and examples and all(example.text.startswith(f"{target},") for example in examples):
        fix = "Leave out `target`, or give only the arguments."
        raise InputError(f"every example starts with {target}, the target's name", fix=fix)
    if len(names) > 1:
        from hypolog.text.facts import arguments_of

        if names.keys() <= {value for fact in facts for value in arguments_of(fact.text)}:
            fix = 'Start each with the relation, or name it with target="...", or give {relation: rows}.'
            raise InputError(f"an example starts with {next(iter(names))}, which is a value", fix=fix)


def _statements(positives: "list[Ground]", negatives: "list[Ground]", facts: "list[Ground]") -> Source:
    targets = {example.name: example.arity for example in reversed([*positives, *negatives])}
    lines = chain(
        (f"target {term_text(name)}/{targets[name]}" for name in sorted(targets)),
        positives,
        (f"not {example}" for example in negatives),
        facts,
    )
    return Source("<values>", "".join(f"{line}.\n" for line in lines))


def _joined(base: Source | None, values: Source, deadline: Deadline) -> Task:
    """Each is parsed by itself, so that an unfinished rule cannot take a value for its body."""
    from hypolog.task.hyp import document_task
    from hypolog.task.hyp_reader import build_document, read_statements

    sources = [base, values] if base else [values]
    statements = chain.from_iterable(read_statements(source, deadline) for source in sources)
    document = build_document(sources[0].name, statements, mixed_labels=True)
    if not document.targets:
        raise InputError("there is no example", fix="Give `positives`, and `negatives` if you have them.")
    return HeldTask(**vars(document_task(document)), evidence=None if base else values)
