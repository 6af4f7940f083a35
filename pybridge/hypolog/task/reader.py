"""Picks the reader for a learning task."""

from pathlib import Path

from hypolog.deadline import Deadline
from hypolog.task import aleph_files
from hypolog.task.model import Task
from hypolog.text.source import read_source


def read_task(path: str | Path, deadline: Deadline | None = None) -> Task:
    """Aleph's files, a Popper folder or a .hyp file. Each reader is imported on use, as most are large."""
    if main_file := aleph_files.main_file(Path(path)):
        from hypolog.task.aleph import aleph_task

        return aleph_task(main_file, deadline or Deadline())
    if Path(path).is_dir():
        from hypolog.task.popper import popper_task

        return popper_task(Path(path), deadline or Deadline())
    source = read_source(path)
    from hypolog.task.hyp import hyp_task

    return hyp_task(source, deadline)
