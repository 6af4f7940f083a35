"""Opens the files of a version space, and saves it.

A saved space is a .hyp file. Its first line gives the version of the format, and a comment marks
where each step starts, so that undoing goes on after it is opened again. What .hyp has no statement for
is in comments too: a table's unlabelled rows, and the target that was chosen among written hypotheses.
"""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place
from hypolog.task.hyp_reader import read_statements
from hypolog.task.space import Arguments, ListedSpace, SpaceTask, Step
from hypolog.task.space_table import TableOptions, table_declaration, table_step
from hypolog.text.output import replace_file
from hypolog.text.printer import formula_text, statement_text
from hypolog.text.source import Source, read_source
from hypolog.text.syntax import Statement
from hypolog.text.table import SUFFIXES, parse_table

FORMAT = 1

_STEP = "% step"
_CASE = "% case "
_TARGET = "% target "


def _comment(pattern: str) -> re.Pattern[str]:
    """A whole line, however an editor has spaced it."""
    return re.compile(f"^ *{pattern.replace(' ', ' +')} *$".replace(" ", r"[^\S\n]"), re.M)


_HEADER = re.compile(r"\s*%\s+hypolog\s+version\s+space,\s+format\s+([0-9]{1,9})")
_STEP_LINE = _comment(_STEP)
_CASE_LINE = _comment(rf"{_CASE}(\S.*\)\.)")
_TARGET_LINE = _comment(rf"{_TARGET}(\S(?:.*\S)?)")


def open_space(path: str | Path, options: TableOptions, deadline: Deadline | None = None) -> SpaceTask:
    source = read_source(path)
    if not _is_table(path):
        return read_space(source, options.target, deadline)
    table = parse_table(source, deadline)
    task = table_declaration(table, options)
    return task.with_step(table_step(table, task, options))


def open_step(path: str | Path, task: SpaceTask, options: TableOptions, deadline: Deadline | None) -> Step:
    source = read_source(path)
    if _is_table(path):
        return table_step(parse_table(source, deadline), task, options)
    return task.step(source, deadline)


def _is_table(path: str | Path) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def read_space(source: Source, target: str | None = None, deadline: Deadline | None = None) -> SpaceTask:
    header = _HEADER.match(source.text)
    if header and int(header[1]) > FORMAT:
        cause = f"this space was saved in format {header[1]}, and this release reads up to {FORMAT}"
        raise InputError(cause, source.place(1), "Upgrade hypolog.")
    statements = read_statements(source, deadline)
    if not header:
        return SpaceTask.of(source.name, [list(statements)], target)
    task = SpaceTask.of(source.name, _in_steps(statements, source), target or _saved_target(source))
    parts = zip(task.steps, _STEP_LINE.split(source.text), strict=True)
    return replace(task, steps=tuple(replace(step, cases=_cases(text, task)) for step, text in parts))


def _saved_target(source: Source) -> str | None:
    found = _TARGET_LINE.search(source.text)
    return found[1] if found else None


def _cases(text: str, task: SpaceTask) -> tuple[Arguments, ...]:
    atoms = "\n".join(_CASE_LINE.findall(text))
    return tuple(example.arguments for example in task.step(Source(task.name, atoms)).examples)


def _in_steps(statements: Iterator[Statement], source: Source) -> list[list[Statement]]:
    marks = [mark.start() for mark in _STEP_LINE.finditer(source.text)]
    steps: list[list[Statement]] = [[] for _ in range(len(marks) + 1)]
    for statement in statements:
        steps[bisect(marks, statement.at.offset) if statement.at.source is source else -1].append(statement)
    return steps


def save_space(task: SpaceTask, path: str | Path) -> None:
    """Included files are written out, so the file stands alone."""
    check_save_path(path)
    lines = [f"% hypolog version space, format {FORMAT}"]
    lines += [f"{_TARGET}{task.target.name}"] * isinstance(task.declared, ListedSpace)
    for number, step in enumerate(task.steps):
        lines += [_STEP] * bool(number)
        lines += map(statement_text, step.statements)
        lines += map(task.example_text, step.examples)
        lines += (f"{_CASE}{formula_text(task.atom(case))}." for case in step.cases)
    replace_file(path, "\n".join([*lines, ""]))


def check_dialogue_path(path: str, inputs: Sequence[str]) -> None:
    """The same command run again must not replace the answers that it saved the first time."""
    saved = Path(path).resolve()
    if saved.is_file() and saved.stat().st_size and saved not in (Path(each).resolve() for each in inputs):
        fix = f"Go on from it with: hypolog space {path} --ask --save {path}. Or choose another name."
        raise InputError("a new dialogue would replace this saved space", Place(path), fix)


def check_save_path(path: str | Path) -> None:
    """Saving keeps no comments and no layout, so it replaces only what it has itself written."""
    if Path(path).suffix.lower() != ".hyp":
        raise InputError("a space is saved as a .hyp file", Place(str(path)), "End the name with .hyp.")
    if Path(path).is_file() and (text := read_source(path).text) and not _HEADER.match(text):
        raise InputError(
            "this file exists and is not a saved space", Place(str(path)), "Choose another name."
        )
