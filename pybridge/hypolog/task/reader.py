"""Picks the reader for a learning task."""

from pathlib import Path

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place
from hypolog.task.model import Task
from hypolog.text.source import read_source


def read_task(path: str | Path, deadline: Deadline | None = None) -> Task:
    """A Popper folder or a .hyp file. Each reader is imported on use, as each brings a large library."""
    if Path(path).is_dir():
        from hypolog.task.popper import popper_task

        return popper_task(Path(path), deadline or Deadline())
    source = read_source(path)
    if Path(path).suffix == ".pl":
        fix = "For a Popper task, name the folder that holds bk.pl, exs.pl and bias.pl."
        raise InputError("a Prolog file is not a whole task", Place(str(path)), fix)
    from hypolog.task.hyp import hyp_task

    return hyp_task(source, deadline)
