"""The lines of a dialogue, and the file that gets each of them at once."""

import fcntl
import os
from pathlib import Path

from hypolog.errors import InputError, Place
from hypolog.text.source import Source, read_source


class Journal:
    """Without a path the lines are only kept in memory. A file is locked, and is only ever added to."""

    def __init__(self, path: str | Path | None) -> None:
        self._name = str(path) if path else "the dialogue"
        self._lines: list[str] = []
        self._file: int | None = None
        if path:
            self._open(Path(path))

    @property
    def source(self) -> Source:
        return Source(self._name, "".join(self._lines))

    def _open(self, path: Path) -> None:
        try:
            self._file = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o666)
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self._lines = [read_source(path).text] if path.is_file() else []
        except BlockingIOError:
            self.close()
            raise InputError("another session is saving to this file", Place(self._name)) from None
        except OSError as error:
            raise self._unwritable(error) from None
        except InputError:
            self.close()
            raise

    def append(self, text: str) -> None:
        """Either all of `text` is added, or none of it."""
        if self._file is not None:
            size, data = os.fstat(self._file).st_size, text.encode()
            try:
                while data:
                    data = data[os.write(self._file, data) :]
            except OSError as error:
                self._truncate(size)
                raise self._unwritable(error) from None
        self._lines.append(text)

    def sync(self) -> None:
        """Appending survives the end of the process; this, the end of the machine."""
        if self._file is not None and os.fstat(self._file).st_size:
            os.fsync(self._file)

    def unfinished_line(self) -> str:
        """The last line, if it has no end."""
        return self.source.text.rpartition("\n")[2]

    def drop_unfinished_line(self) -> None:
        text = self.source.text
        self._lines = [text[: text.rfind("\n") + 1]]
        if self._file is not None:
            self._truncate(Path(self._name).read_bytes().rfind(b"\n") + 1)

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
            self._file = None

    def _truncate(self, size: int) -> None:
        if self._file is not None and os.fstat(self._file).st_size > size:
            os.ftruncate(self._file, size)

    def _unwritable(self, error: OSError) -> InputError:
        return InputError(f"cannot write this: {error.strerror}", Place(self._name))
