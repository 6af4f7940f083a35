"""The lines of a file or of standard input, read as a stream."""

import codecs
import io
import math
import os
import select
import zlib
from collections.abc import Iterator
from pathlib import Path

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place

STANDARD_INPUT = "-"
MAX_LINE_CHARACTERS = 1 << 24

_CHUNK_BYTES = 1 << 18
_LONGEST_WAIT = 3600


class Lines:
    """UTF-8 lines without their ends (LF, CRLF or CR) and without a byte-order mark.

    A byte that is not UTF-8 becomes a lone surrogate, which `surrogateescape` writes back as it came.
    A name that ends in `.gz` is read through gzip, and `-` is standard input.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = str(path)
        self.name = "<stdin>" if self.path == STANDARD_INPUT else self.path
        self.count = 0
        """The number of lines handed out so far."""
        self.first_stray: Place | None = None
        """Where the first byte that is not UTF-8 was met."""

    def blocks(self, deadline: Deadline | None = None) -> Iterator[list[str]]:
        """Runs of lines, as soon as they arrive. Raises OutOfTime only if some input is left unread."""
        self.count = 0
        unfinished: list[str] = []
        length = 0
        for text in self._texts(deadline or Deadline()):
            *lines, rest = text.split("\n")
            length += len(lines[0] if lines else rest)
            if length > MAX_LINE_CHARACTERS:
                cause = f"the line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
                raise InputError(cause, Place(self.name, self.count + 1))
            if lines:
                lines[0] = "".join([*unfinished, lines[0]])
                unfinished, length = [], len(rest)
                yield self._counted(lines, text.isascii() and lines[0].isascii())
            unfinished.append(rest)
        if length:
            yield self._counted(["".join(unfinished)], False)

    def _counted(self, lines: list[str], plain: bool) -> list[str]:
        if not plain and self.first_stray is None:
            self._look_for_stray_bytes(lines)
        self.count += len(lines)
        return lines

    def _look_for_stray_bytes(self, lines: list[str]) -> None:
        text = "\n".join(lines)
        try:
            text.encode()
        except UnicodeEncodeError as error:
            if not self.count and text.startswith(("\udcff\udcfe", "\udcfe\udcff")):
                cause = "this is UTF-16 text, not UTF-8"
                raise InputError(cause, Place(self.name, 1), "Save the file as UTF-8.") from None
            if not self.count and text.startswith("\x1f\udc8b\x08"):
                fix = "Give the file a name that ends in .gz, or pass it through gunzip."
                raise InputError("this is gzip data, not text", Place(self.name, 1), fix) from None
            line = self.count + text.count("\n", 0, error.start) + 1
            self.first_stray = Place(self.name, line, error.start - text.rfind("\n", 0, error.start))

    def _texts(self, deadline: Deadline) -> Iterator[str]:
        utf8 = codecs.getincrementaldecoder("utf-8-sig")("surrogateescape")
        decoder = io.IncrementalNewlineDecoder(utf8, translate=True)
        try:
            with self._open() as stream:
                while chunk := _next_chunk(stream, deadline):
                    deadline.check()
                    yield decoder.decode(chunk)
        except (OSError, EOFError, zlib.error) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"cannot read this: {reason}", Place(self.name)) from None
        yield decoder.decode(b"", final=True)

    def _open(self) -> io.BufferedIOBase:
        if self.path == STANDARD_INPUT:
            return open(0, "rb", closefd=False)
        if self.path.endswith(".gz"):
            import gzip

            return gzip.open(self.path)
        return Path(self.path).open("rb")


def _next_chunk(stream: io.BufferedIOBase, deadline: Deadline) -> bytes:
    # A silent pipe must not outlast the deadline. Only POSIX can wait on one.
    if math.isfinite(deadline.seconds) and os.name == "posix":
        while not select.select([stream], [], [], min(deadline.remaining, _LONGEST_WAIT))[0]:
            deadline.check()
    return stream.read1(_CHUNK_BYTES)
