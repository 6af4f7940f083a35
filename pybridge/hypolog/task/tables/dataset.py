"""Reads tables into facts and labelled rows: to learn from, or to apply a saved program to."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place, did_you_mean
from hypolog.task.model import Bias, Task
from hypolog.task.schema import Schema, Value, saved_schema
from hypolog.task.tables.contents import Contents
from hypolog.task.tables.encoding import Encoding
from hypolog.task.tables.fitting import fitted
from hypolog.task.tables.sheets import Sheet, Stored
from hypolog.task.tables.sources import Tables, read_sheets
from hypolog.task.tables.survey import Survey
from hypolog.task.tables.targets import check_classes, find_target, qualified_by, target_columns
from hypolog.text.english import listed
from hypolog.text.source import Source
from hypolog.text.terms import term_text


@dataclass(frozen=True)
class Dataset:
    name: str
    schema: Schema = field(repr=False)
    background: Source
    bias: Bias = field(repr=False)
    #: For each row of the target's table: its name as Prolog text, its key as written, and its class.
    rows: Sequence[str] = field(repr=False)
    keys: Sequence[str] = field(repr=False)
    labels: Sequence[Value | None] = field(repr=False)
    #: What the keys are called.
    key_column: str
    remarks: tuple[str, ...]

    def examples(self, rows: Iterable[int] | None = None) -> Source:
        """Those of the rows with these positions; by default of all."""
        target = self.schema.target
        name = term_text(target.relation)
        learned = {
            c: term_text(c) for c in (target.classes if target.positive is None else [target.positive])
        }
        chosen = range(len(self.rows)) if rows is None else rows
        labelled = [(self.rows[at], label) for at in chosen if (label := self.labels[at]) is not None]
        positives = [
            f"pos({name}({row}, {learned.get(label) or term_text(label)})).\n"
            for row, label in labelled
            if target.positive in (None, label)
        ]
        negatives = [
            f"neg({name}({row}, {text})).\n"
            for row, label in labelled
            for other, text in learned.items()
            if other != label
        ]
        return Source(f"{self.name} (examples)", "".join(positives + negatives))

    def task(self, rows: Iterable[int] | None = None) -> Task:
        fallback = self.schema.target.fallback
        return Task(
            self.name,
            self.background,
            self.examples(rows),
            self.bias,
            self.remarks,
            fallback=None if fallback is None else term_text(fallback),
            schema=self.schema,
        )


def read_dataset(
    source: Tables,
    deadline: Deadline | None = None,
    *,
    target: str | None = None,
    positive: Value | None = None,
    like: Schema | None = None,
    labelled: bool = True,
) -> Dataset:
    """With `like`, they are read as earlier tables were. Unless `labelled`, the target may be absent."""
    deadline = deadline or Deadline()
    sheets, name = read_sheets(source, deadline), _name(source)
    if like:
        return dataset_like(like, sheets, name, deadline)
    column = None if target is None else str(target)  # a DataFrame's columns may be numbered
    return surveyed_dataset(sheets, name, deadline, column, positive, labelled)


def new_tables(
    source: Tables,
    program: Source,
    relation: str,
    used: Collection[str],
    deadline: Deadline | None = None,
    *,
    target: str | None = None,
    positive: Value | None = None,
) -> Dataset:
    """The tables as a saved `program` needs them. It defines `relation`, and calls the relations `used`."""
    deadline = deadline or Deadline()
    sheets, name, saved = read_sheets(source, deadline), _name(source), saved_schema(program)
    if saved and saved.relations.issuperset(used):
        if target:
            saved = replace(saved, target=saved.target._replace(column=find_target(sheets, target, name)[1]))
        return dataset_like(saved, sheets, name, deadline)
    if saved and not target:
        target = f"{saved.target.table}.{saved.target.column}" if len(sheets) > 1 else saved.target.column
    dataset = surveyed_dataset(sheets, name, deadline, target or relation, positive, labelled=False)
    known = sorted(dataset.schema.relations)
    for missing in sorted(set(used).difference(known)):
        fix = did_you_mean(missing, known) or f"They give {listed(known)}."
        raise InputError(f"the program uses {missing}, which these tables do not give", Place(name), fix)
    found = dataset.schema.target._replace(relation=relation)
    if saved:
        found = saved.target._replace(table=found.table, column=found.column)
    head = replace(dataset.bias.targets[0], relation=dataset.bias.targets[0].relation._replace(name=relation))
    schema, bias = replace(dataset.schema, target=found), replace(dataset.bias, targets=(head,))
    return replace(dataset, schema=schema, bias=bias, remarks=())  # they are about learning


def surveyed_dataset(
    sheets: Sequence[Sheet],
    name: str,
    deadline: Deadline,
    target: str | None,
    positive: Value | None,
    labelled: bool = True,
) -> Dataset:
    if target and not labelled and not target_columns(sheets, target):
        sheets = _with_target(sheets, target, name)
    home, column = find_target(sheets, target, name)
    contents = Contents([sheet.tidied(column if sheet is home else None) for sheet in sheets])
    if labelled:
        check_classes(contents.sheets[home.name], column, contents.labels(home.name, column))
    schema = Survey(contents, home.name, column, deadline).schema(positive)
    dataset = _dataset(contents, schema, name, deadline)
    if labelled and not dataset.bias.body:
        fix = " ".join(["A rule needs columns whose values rows share, or numbers.", *dataset.remarks])
        raise InputError(f"no column besides {column} describes the rows", home.place(), fix)
    return dataset


def dataset_like(schema: Schema, sheets: Sequence[Sheet], name: str, deadline: Deadline) -> Dataset:
    return _dataset(*fitted(schema, sheets, name), name, deadline)


def _with_target(sheets: Sequence[Sheet], target: str, name: str) -> list[Sheet]:
    homes = qualified_by(sheets, target) or [(sheet, target) for sheet in sheets]
    if len(homes) > 1:
        raise InputError(f"no table has a column {target}", Place(name), f"Give --target TABLE.{target}.")
    home, column = homes[0]
    return [sheet.with_empty_column(column) if sheet is home else sheet for sheet in sheets]


def _dataset(contents: Contents, schema: Schema, name: str, deadline: Deadline) -> Dataset:
    encoding = Encoding(contents, schema, deadline)
    table, sheet = schema.table(schema.target.table), contents.sheets[schema.target.table]
    written = [map(_key_text, sheet.cells(column)) for column in table.key]
    keys = list(map(", ".join, zip(*written, strict=True))) or list(map(str, range(1, len(sheet) + 1)))
    return Dataset(
        name,
        encoding.stored_schema(),
        Source(f"{name} (background)", encoding.background),
        encoding.bias(),
        encoding.rows(table.name),
        keys,
        contents.labels(table.name, schema.target.column).values,
        ", ".join(table.key) or "row",
        tuple(contents.remarks),
    )


def _key_text(cell: Stored) -> str:
    return cell.hex() if isinstance(cell, bytes) else str(cell).strip()


def _name(source: Tables) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else "the tables"
