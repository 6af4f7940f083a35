"""What callers give in place of files and of a running deadline."""

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias, TypeGuard

from hypolog.errors import InputError, Place
from hypolog.text.source import Source, read_source

#: A file's name, or the statements themselves.
Text: TypeAlias = str | Path | Source
#: A file's name, a text of several lines, or the lines.
Strings: TypeAlias = str | Path | Iterable[str]


def is_text(given: object) -> TypeGuard[str | Source]:
    """The file system is not asked, so a call means the same wherever it runs."""
    if isinstance(given, str):
        is_statement = ("(" in given or " " in given) and given.rstrip().endswith(".")
        return "\n" in given or (is_statement and not given.endswith(("/.", "/..")))
    return isinstance(given, Source)


def source_of(given: Text, name: str = "<text>") -> Source:
    if isinstance(given, Source):
        return given
    if is_text(given):
        return Source(name, str(given).removeprefix("\ufeff").replace("\r\n", "\n"))
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"a {type(given).__name__} is neither a file's name nor a text")
    return read_source(given)


def file_or_lines(given: Strings) -> str | Path | Iterable[str]:
    if isinstance(given, str) and "\n" in given:
        return given.replace("\r\n", "\n").removesuffix("\n").split("\n")
    if isinstance(given, str) and given != "-" and not os.path.lexists(given):
        fix = "One string is the name of a file. To give strings, put them in a list."
        raise InputError("there is no such file", Place(given), fix)
    if isinstance(given, str | Path):
        return given
    if isinstance(given, io.TextIOBase):
        return (line.removesuffix("\n").removesuffix("\r") for line in given)
    if hasattr(given, "columns"):
        raise InputError(
            "a DataFrame is not a list of strings", fix='Give one column, as in frame["message"].'
        )
    return map(_string, given)


def _string(item: object) -> str:
    if not isinstance(item, str):
        raise InputError(f"{item!r:.60} is not a string", fix="Convert it, or leave it out.")
    return item
