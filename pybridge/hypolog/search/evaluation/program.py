"""A saved program: its text, and what its comments say. Nothing here runs it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from hypolog.bridge.client import Prolog
from hypolog.errors import InputError, Place
from hypolog.result.rules import Learned
from hypolog.search.prolog_clauses import read_clauses
from hypolog.task.model import Task
from hypolog.task.schema import Value
from hypolog.text.source import Source, as_source
from hypolog.text.terms import struct

SERVICE = "evaluation_service"

#: A file's path, a text, or what `learn` returned.
ProgramInput: TypeAlias = str | Path | Source | Learned

_OTHERWISE = re.compile(r"^[ \t]*%+[ \t]*Otherwise:[ \t]*(\S.*)", re.M)
_END_OF_BACKGROUND = re.compile(r"^% The learned program:[ \t]*$", re.M)


@dataclass(frozen=True)
class SavedProgram:
    #: Without the background of a standalone program. Lines keep their numbers.
    source: Source
    #: The class of a row that no rule covers, as Prolog text.
    fallback: str | None = None
    #: What a standalone program was learned from.
    background: Source | None = None


def saved_program(given: ProgramInput) -> SavedProgram:
    if isinstance(given, Learned):
        comments = filter(None, [given.fallback and f"% Otherwise: {given.fallback}.", given.tables])
        given = Source("the learned program", given.program + "".join(f"{line}\n" for line in comments))
    source = as_source(given)
    start = max((match.start() for match in _END_OF_BACKGROUND.finditer(source.text)), default=0)
    before, text = source.text[:start], source.text[start:]
    fallbacks = _OTHERWISE.findall(text)
    return SavedProgram(
        Source(source.name, "\n" * before.count("\n") + text),
        fallbacks[-1].strip().removesuffix(".") if fallbacks else None,
        Source(source.name, before) if before else None,
    )


def read_class(prolog: Prolog, program: SavedProgram, text: str) -> Value:
    """The class whose Prolog text is `text`."""
    try:
        (rule,) = read_clauses(prolog, Source("", f"class({text}).")).rules
        (term,) = rule.head.args
    except (InputError, ValueError):
        term = None
    if not isinstance(term, str | int | float):
        place = program.source.place_at(max(0, program.source.text.rfind("Otherwise:")))
        raise InputError("this is not a class", place, "Write it as Prolog does: % Otherwise: 'Not sure'.")
    return term


def class_text(prolog: Prolog, program: SavedProgram, text: str) -> str:
    """One spelling for each class, however `text` quotes it."""
    spelling: str = prolog.call(SERVICE, struct("spelling", read_class(prolog, program, text)))
    return spelling


def no_clause_error(task: Task, program: Source) -> InputError:
    targets = ", ".join(str(signature.relation) for signature in task.bias.targets)
    fix = "Is it the program that was learned from this task?"
    return InputError(f"this program has no clause for {targets}", Place(program.name), fix)
