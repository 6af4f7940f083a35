"""What counts as tables, and which reader takes it. Asking imports no reader."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place

if TYPE_CHECKING:
    from hypolog.task.tables.sheets import Sheet

_TEXT_SUFFIXES = (".csv", ".tsv")
_DATABASE_SUFFIXES = (".db", ".db3", ".sqlite", ".sqlite3")
_FOREIGN_SUFFIXES = (".xls", ".xlsx", ".ods", ".parquet")
_POPPER_FILES = ("bk.pl", "exs.pl", "bias.pl")
_DATABASE_START = b"SQLite format 3\0"


class Frame(Protocol):
    """A pandas DataFrame."""

    @property
    def columns(self) -> Any: ...


Tables: TypeAlias = str | Path | Frame | Mapping[str, Frame]


def is_table(source: Tables) -> bool:
    """Whether `source` is a table or several, going by its name and first bytes."""
    if not isinstance(source, str | os.PathLike):
        return True
    path = Path(source)
    if path.is_dir():
        return bool(_table_files(path)) and not any((path / name).exists() for name in _POPPER_FILES)
    return path.suffix.lower() in (*_TEXT_SUFFIXES, *_FOREIGN_SUFFIXES) or _is_database(path)


def read_sheets(source: Tables, deadline: Deadline) -> "list[Sheet]":
    from hypolog.task.tables.sheets import file_sheets

    if not isinstance(source, str | os.PathLike):
        from hypolog.task.tables.frames import frame_sheets

        return frame_sheets(source, deadline)
    path = Path(source)
    if path.suffix.lower() in _FOREIGN_SUFFIXES:
        raise InputError(f"{path.suffix} files are not read", Place(str(path)), "Save the table as CSV.")
    if path.is_dir():
        if not (files := _table_files(path)):
            raise InputError("this folder has no .csv or .tsv file", Place(str(path)))
        return file_sheets(files, deadline)
    if _is_database(path):
        from hypolog.task.tables.database import database_sheets

        return database_sheets(path, deadline)
    return file_sheets([path], deadline)


def _table_files(folder: Path) -> list[Path]:
    """Hidden files, and the locks that spreadsheets leave, are no tables."""
    files = (file for file in folder.glob("*") if file.suffix.lower() in _TEXT_SUFFIXES)
    return sorted(file for file in files if not file.name.startswith((".", "~$")))


def _is_database(path: Path) -> bool:
    if path.suffix.lower() in _DATABASE_SUFFIXES:
        return True
    try:
        if not path.is_file():  # what is read from a pipe is gone
            return False
        with path.open("rb") as file:
            return file.read(len(_DATABASE_START)) == _DATABASE_START
    except OSError:
        return False
