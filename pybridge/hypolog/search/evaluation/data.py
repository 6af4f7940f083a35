"""What a saved program is run on: a task, held-out examples, or new data without labels."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place
from hypolog.search.evaluation.program import SavedProgram
from hypolog.search.prolog_clauses import read_clauses
from hypolog.task import aleph_files
from hypolog.task.model import Relation, Task
from hypolog.task.reader import is_table, read_task
from hypolog.task.schema import Value
from hypolog.task.tables.sources import Tables
from hypolog.text.formulas import At
from hypolog.text.source import Source, read_source

if TYPE_CHECKING:
    from hypolog.task.tables.dataset import Dataset


_LABELS = {"pos": ".f", "neg": ".n"}


class Choice(NamedTuple):
    """Which column of a table is learned, and which of its values; see `read_task`."""

    target: str | None = None
    positive: Value | None = None


class Data(NamedTuple):
    name: str
    #: None if there are examples alone.
    background: Source | None
    examples: Source
    #: The background is data, in which a relation without facts leaves no trace.
    is_passive: bool = False


def given_task(given: Task | Tables, choice: Choice, deadline: Deadline) -> Task:
    return given if isinstance(given, Task) else read_task(given, deadline, **choice._asdict())


def program_task(prolog: Prolog, given: Task | Tables, program: SavedProgram, choice: Choice) -> Task:
    """A task to run `program` on. Tables are read with the names that it knows them by."""
    if not isinstance(given, Task) and is_table(given):
        return tables_task(program_tables(prolog, given, program, choice), program)
    return given_task(given, choice, prolog.deadline)


def tables_task(tables: "Dataset", program: SavedProgram) -> Task:
    task = rows_task(tables)
    if not (fallback := program.fallback or task.fallback):
        fix = "Add a line such as: % Otherwise: no."
        raise InputError(
            "nothing gives the class of a row that no rule covers", Place(program.source.name), fix
        )
    return replace(task, fallback=fallback)


def rows_task(tables: "Dataset") -> Task:
    """With one positive example for each labelled row, even if its class was not met in training."""
    target = tables.schema.target._replace(classes=(), positive=None)
    return replace(tables, schema=replace(tables.schema, target=target)).task()


def program_tables(prolog: Prolog, given: Tables, program: SavedProgram, choice: Choice) -> "Dataset":
    from hypolog.task.tables.dataset import new_tables

    clauses = read_clauses(prolog, program.source)
    head = clauses.targets(program.source.name)[0]
    if head.arity != 2:
        fix = "A program for tables defines name(Row, Class)."
        raise InputError(f"{head} does not give the class of a row", Place(program.source.name), fix)
    used = [relation.name for relation in clauses.data_relations]
    return new_tables(given, program.source, head.name, used, prolog.deadline, **choice._asdict())


def read_data(
    given: Task | Source | Tables, targets: Sequence[Relation], deadline: Deadline, labelled: bool
) -> Data:
    """A `Source` holds .hyp statements."""
    if isinstance(given, Task):
        return Data(given.name, given.background, given.examples)
    if isinstance(given, Source):
        return _hyp_data(given, targets, deadline)
    return _file_data(Path(str(given)), targets, deadline, labelled)


def _file_data(path: Path, targets: Sequence[Relation], deadline: Deadline, labelled: bool) -> Data:
    """No bias is needed. A plain Prolog file holds examples if they must be `labelled`, and else facts."""
    name, nothing = str(path), Source(str(path), "")
    if (path / "bk.pl").is_file() or (path / "exs.pl").is_file():
        background, examples = (
            read_source(f) if f.is_file() else None for f in (path / "bk.pl", path / "exs.pl")
        )
        return Data(name, background, examples or nothing)
    if path.suffix == ".pl" and "begin_in_pos" not in (source := read_source(path)).text:
        return Data(name, None, source) if labelled else Data(name, source, nothing)
    if path.suffix in _LABELS.values() and not path.with_suffix(".b").exists():
        return Data(name, None, _aleph_examples(path, deadline))
    if path.is_dir() or aleph_files.main_file(path):
        task = read_task(path, deadline)
        return Data(name, task.background, task.examples)
    return _hyp_data(read_source(path), targets, deadline)


def _aleph_examples(path: Path, deadline: Deadline) -> Source:
    from hypolog.task.aleph_examples import Examples
    from hypolog.task.aleph_program import Section
    from hypolog.text.prolog_parser import standard_operators

    files = {label: path.with_suffix(suffix) for label, suffix in _LABELS.items()}
    sections = [Section(label, read_source(f)) for label, f in files.items() if f == path or f.exists()]
    return Source(str(path), Examples(sections, standard_operators(), deadline).text)


def _hyp_data(source: Source, targets: Sequence[Relation], deadline: Deadline) -> Data:
    from hypolog.task.hyp import document_task
    from hypolog.task.hyp_reader import build_document, read_statements
    from hypolog.text.syntax import Declaration

    declared = (Declaration("target", *target, at=At(source, 0)) for target in targets)
    document = build_document(
        source.name, chain(read_statements(source, deadline), declared), mixed_labels=True
    )
    task = document_task(replace(document, targets=tuple(targets)))
    has_facts = document.values or {*document.stated, *document.denied}.difference(targets)
    return Data(source.name, task.background if has_facts or document.rules else None, task.examples, True)
