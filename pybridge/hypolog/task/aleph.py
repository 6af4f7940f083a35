"""Aleph's files as a task."""

from pathlib import Path

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place
from hypolog.task.model import Task
from hypolog.text.source import read_source


def aleph_task(path: Path, deadline: Deadline) -> Task:
    read_source(path)
    fix = "For a Popper task, name the folder that holds bk.pl, exs.pl and bias.pl."
    raise InputError("a Prolog file is not a whole task", Place(str(path)), fix)
