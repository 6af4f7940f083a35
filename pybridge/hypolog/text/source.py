"""A user's text, with the name that error messages give it."""

import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from hypolog.errors import InputError, Place

MAX_FILE_BYTES = 1 << 30

_CHUNK_BYTES = 1 << 20


@dataclass(frozen=True)
class Source:
    name: str
    text: str = field(repr=False)

    def place(self, line: int, column: int = 1) -> Place:
        lines = self.text.split("\n", line)
        return Place(self.name, line, column, lines[line - 1] if 0 < line <= len(lines) else "")

    def place_at(self, offset: int) -> Place:
        """The place of the character with index `offset`."""
        start, end = self.text.rfind("\n", 0, offset) + 1, self.text.find("\n", offset)
        line = self.text[start : end if end >= 0 else None]
        return Place(self.name, self.text.count("\n", 0, offset) + 1, offset - start + 1, line)


def read_source(path: str | Path) -> Source:
    """A UTF-8 file, without its byte-order mark and with every kind of line end as a newline."""
    name = str(path)
    try:
        with io.TextIOWrapper(_within_limit(path), encoding="utf-8-sig") as file:
            return Source(name, file.read())
    except OSError as error:
        raise InputError(f"cannot read this: {error.strerror}", Place(name)) from None
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        place = Place(name, before.count(b"\n") + 1, error.start - before.rfind(b"\n"))
        raise InputError("this is not UTF-8 text", place, "Save the file as UTF-8.") from None


def as_source(file: str | Path | Source) -> Source:
    return file if isinstance(file, Source) else read_source(file)


def _within_limit(path: str | Path) -> BinaryIO:
    """A pipe or a device does not tell its size, so it is read to find out."""
    if Path(path).is_file():
        if Path(path).stat().st_size <= MAX_FILE_BYTES:
            return Path(path).open("rb")
    else:
        with Path(path).open("rb") as stream:
            copy = io.BytesIO()
            while copy.tell() <= MAX_FILE_BYTES:
                if not copy.write(stream.read(_CHUNK_BYTES)):
                    copy.seek(0)
                    return copy
    raise InputError(f"the file is larger than the limit of {MAX_FILE_BYTES >> 30} GiB", Place(str(path)))
