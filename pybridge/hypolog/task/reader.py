"""Picks the reader for a learning task."""

import os
from pathlib import Path

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place
from hypolog.task import aleph_files
from hypolog.task.model import Task
from hypolog.task.schema import Value
from hypolog.task.tables.sources import Tables, is_table
from hypolog.text.source import read_source

__all__ = ["is_table", "read_task"]


def read_task(
    source: Tables,
    deadline: Deadline | None = None,
    *,
    target: str | None = None,
    positive: Value | None = None,
) -> Task:
    """A .hyp file, Popper's or Aleph's files, or tables. Readers are large, so each is imported on use.

    Tables are a CSV or TSV file, a folder of them, a SQLite database, a DataFrame or a dict of DataFrames.
    They need a `target` column; of two classes, `positive` is the one that gets rules.
    """
    deadline = deadline or Deadline()
    if not isinstance(source, str | os.PathLike):
        return _table_task(source, deadline, target, positive)
    path = Path(source)
    main_file = aleph_files.main_file(path)
    names_its_target = main_file or path.suffix == ".hyp" or path.is_dir()
    if (is_table(path) and (target or not main_file)) or (target and not names_its_target):
        return _table_task(source, deadline, target, positive)
    if target is not None or positive is not None:
        fix = "Leave them out, or name a CSV or TSV file, a folder of them, or a SQLite database."
        raise InputError("--target and --positive are for tables", Place(str(source)), fix)
    if main_file:
        from hypolog.task.aleph import aleph_task

        return aleph_task(main_file, deadline)
    if path.is_dir():
        from hypolog.task.popper import popper_task

        return popper_task(path, deadline)
    text = read_source(source)
    from hypolog.task.hyp import hyp_task

    return hyp_task(text, deadline)


def _table_task(source: Tables, deadline: Deadline, target: str | None, positive: Value | None) -> Task:
    from hypolog.task.tables.dataset import read_dataset

    return read_dataset(source, deadline, target=target, positive=positive).task()
