"""An Aleph task: .b, .f and .n files, or one .pl file that holds all three parts."""

from collections.abc import Iterator
from pathlib import Path

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place
from hypolog.task.aleph_bias import BiasReader
from hypolog.task.aleph_examples import Examples
from hypolog.task.aleph_files import companion
from hypolog.task.aleph_program import Program, Section, named_file
from hypolog.task.aleph_settings import Settings
from hypolog.task.aleph_support import defines, with_support
from hypolog.task.model import Task
from hypolog.text.source import Source, read_source

_EXAMPLE_SUFFIXES = {"pos": ".f", "neg": ".n"}
#: These are hooks only if a setting says so. Otherwise they are relations like any other.
_HOOKS = {"refine": ("refine", 2), "evalfn": ("cost", 3), "proof_strategy": ("prove", 2)}


def aleph_task(path: Path, deadline: Deadline) -> Task:
    """`path` is the .b or the .pl file."""
    program = Program(path, deadline)
    if not program.declarations:
        raise _not_a_task(path)
    settings = Settings(program.declarations)
    sections = [*program.sections, *_example_files(path, program, settings)]
    examples = Examples(sections, program.operators, deadline)
    name = next((section.source.name for section in sections if section.label == "pos"), str(path))
    if not examples.has_positives:
        fix = f"Put them in {path.with_suffix('.f').name}, or between :- begin_in_pos. and :- end_in_pos."
        raise InputError("there is no positive example", Place(name), fix)
    reader = BiasReader(program.declarations, settings, examples)
    return Task(
        name=str(path),
        background=with_support(program.background, settings.values),
        examples=Source(name, examples.text),
        bias=reader.bias(),
        remarks=(*program.remarks, *_remarks(program, settings, reader)),
        noisy=settings.noisy,
        positives_only=settings.positives_only or None,
    )


def _not_a_task(path: Path) -> InputError:
    if path.suffix.lower() == ".b":
        fix = "Declare the target, as in :- modeh(1, eastbound(+train))."
        return InputError("the file has no modes", Place(str(path)), fix)
    fix = (
        "An Aleph file has modes and examples. "
        "For a Popper task, name the folder that holds bk.pl, exs.pl and bias.pl."
    )
    return InputError("this Prolog file is not a whole task", Place(str(path)), fix)


def _example_files(path: Path, program: Program, settings: Settings) -> Iterator[Section]:
    for label, suffix in _EXAMPLE_SUFFIXES.items():
        if stated := settings.stated.get(f"train_{label}"):
            names, at = stated
            files = [named_file(name, at) for name in (names if isinstance(names, tuple) else (names,))]
        else:
            sibling = companion(path, suffix)
            files = [sibling] if sibling.exists() and not program.sections else []
        yield from (Section(label, read_source(file)) for file in files)


def _remarks(program: Program, settings: Settings, reader: BiasReader) -> Iterator[str]:
    hooks = [
        f"{name}/{arity}"
        for setting, (name, arity) in _HOOKS.items()
        if settings.values.get(setting) == "user" and defines(program.background, name)
    ]
    file = program.background.name
    if ignored := dict.fromkeys([*settings.not_applying(), *program.not_applying, *hooks]):
        yield f"{file}: these steer Aleph's own search, and do not apply here: {', '.join(ignored)}"
    if unused := reader.unused():
        yield f"{file}: no rule may use {unused}"
