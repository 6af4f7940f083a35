"""A Popper folder as a task: bk.pl, exs.pl and bias.pl."""

from pathlib import Path

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place, did_you_mean
from hypolog.task.model import Task
from hypolog.task.popper_bias import read_bias
from hypolog.text.source import Source, read_source

_FILES = ("bk.pl", "exs.pl", "bias.pl")


def popper_task(folder: Path, deadline: Deadline) -> Task:
    background, examples, bias_source = (_read(folder, name) for name in _FILES)
    bias, remarks = read_bias(bias_source, deadline)
    return Task(str(folder), background, examples, bias, remarks)


def _read(folder: Path, name: str) -> Source:
    if not (folder / name).exists():
        others = [path.name for path in folder.iterdir() if path.name not in _FILES]
        fix = f"A Popper task has {', '.join(_FILES)}. {did_you_mean(name, others)}"
        raise InputError(f"this folder has no {name}", Place(str(folder)), fix.strip())
    return read_source(folder / name)
