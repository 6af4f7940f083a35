"""A log as blocks of entries, from a file, a pipe or any iterable of strings."""

import marshal
import re
import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place
from hypolog.text.lines import STANDARD_INPUT, Lines

LogSource: TypeAlias = str | Path | Lines | Iterable[str]
"""A string is a file's name."""

MAX_ENTRY_CHARACTERS = 1 << 20

_BLOCK_CHARACTERS = 1 << 20  # larger blocks fall out of the processor's cache
_BLOCK_ENTRIES = 1 << 15
_SPOOLED_IN_MEMORY = 1 << 24
_STAMPED = re.compile(r"(?!\s).{0,48}?(?:\d\d?:\d\d?:\d\d?|\d{4}[-/.]\d\d[-/.]\d\d)|\W?\d{6}")
_CONTINUED = re.compile(r"\s|$|[)\]}]|Caused by: ")


class Block(NamedTuple):
    entries: list[str]
    numbers: range | list[int]
    """The line on which each entry starts."""

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle would note the identity of every line, which takes longer than copying it."""
        return _unpacked, (marshal.dumps(self.entries, 2), self.numbers)


def _unpacked(entries: bytes, numbers: range | list[int]) -> Block:
    return Block(marshal.loads(entries), numbers)


class Log:
    """With `multiline`, an entry is a line and those that continue it; otherwise it is a line."""

    def __init__(self, source: LogSource, multiline: bool = False) -> None:
        self._source = Lines(source) if isinstance(source, str | Path) else source
        self._multiline = multiline
        self._spool: IO[bytes] | None = None
        self._unread: Iterator[Block] | None = None

    def arrivals(self, deadline: Deadline) -> Iterator[Block]:
        """Blocks as soon as they can be read, once."""
        blocks = self._numbered(deadline)
        return _joined(blocks) if self._multiline else blocks

    def blocks(self, deadline: Deadline) -> Iterator[Block]:
        """Large blocks, from the start each time. What can be read only once is kept in a temporary file."""
        source = self._source
        if isinstance(source, list | tuple) or (isinstance(source, Lines) and _can_reopen(source.path)):
            return _gathered(self.arrivals(deadline))
        return self._replayed(deadline)

    def close(self) -> None:
        if self._spool:
            self._spool.close()

    def _replayed(self, deadline: Deadline) -> Iterator[Block]:
        if self._spool is None or self._unread is None:
            self._spool = tempfile.SpooledTemporaryFile(_SPOOLED_IN_MEMORY)  # noqa: SIM115
            self._unread = _gathered(self.arrivals(deadline))
        self._spool.seek(0)
        while size := int.from_bytes(self._spool.read(8)):
            entries, numbers = marshal.loads(self._spool.read(size))
            yield Block(entries, numbers if self._multiline else range(numbers, numbers + len(entries)))
        for block in self._unread:
            starts = list(block.numbers) if self._multiline else block.numbers[0]
            record = marshal.dumps((block.entries, starts), 2)
            try:
                self._spool.writelines([len(record).to_bytes(8), record])
            except OSError as error:
                cause = f"cannot keep the input for a second pass: {error.strerror}"
                raise InputError(
                    cause, Place(tempfile.gettempdir()), "Set TMPDIR, or use --stream."
                ) from None
            yield block

    def _numbered(self, deadline: Deadline) -> Iterator[Block]:
        source, first = self._source, 1
        for lines in source.blocks(deadline) if isinstance(source, Lines) else _cut(source, deadline):
            yield Block(lines, range(first, first + len(lines)))
            first += len(lines)


def entries_of(source: LogSource, multiline: bool, deadline: Deadline) -> list[str]:
    """All that are not blank."""
    return [e for block in Log(source, multiline).arrivals(deadline) for e in block.entries if e.strip()]


def _can_reopen(path: str) -> bool:
    return path != STANDARD_INPUT and not path.startswith("/dev/") and Path(path).is_file()


def _cut(strings: Iterable[str], deadline: Deadline) -> Iterator[list[str]]:
    """A final newline, as an open file gives it, is no part of the line."""
    iterator = iter(strings)
    while block := list(islice(iterator, 1024)):
        deadline.check()
        try:
            yield [str.removesuffix(line, "\n") for line in block]
        except TypeError:
            wrong = next(line for line in block if not isinstance(line, str))
            raise InputError(f"a line must be a string, not {wrong!r:.60}") from None


def _gathered(blocks: Iterable[Block]) -> Iterator[Block]:
    """Reading may end in an error or an interrupt. What was read before it is handed on first."""
    parts: list[Block] = []
    characters = entries = 0
    try:
        for block in blocks:
            parts.append(block)
            characters, entries = characters + sum(map(len, block.entries)), entries + len(block.entries)
            if characters >= _BLOCK_CHARACTERS or entries >= _BLOCK_ENTRIES:
                whole, parts, characters, entries = _concatenated(parts), [], 0, 0
                yield whole
    except (Exception, KeyboardInterrupt):
        if parts:
            yield _concatenated(parts)
        raise
    if parts:
        yield _concatenated(parts)


def _concatenated(parts: list[Block]) -> Block:
    entries: list[str] = []
    for part in parts:
        entries += part.entries
    first, last = parts[0].numbers[0], parts[-1].numbers[-1]
    if isinstance(parts[0].numbers, range):
        return Block(entries, range(first, last + 1))
    return Block(entries, [number for part in parts for number in part.numbers])


def _joined(blocks: Iterable[Block]) -> Iterator[Block]:
    """After a line with a time stamp, all lines up to the next such; after any other, the indented ones."""
    held: list[str] = []
    start = length = 0
    stamped = False
    for block in blocks:
        entries, numbers = [], []
        for number, line in zip(block.numbers, block.entries, strict=True):
            has_stamp = _STAMPED.match(line) is not None
            continues = not has_stamp and (stamped or _CONTINUED.match(line))
            if held and (not continues or length > MAX_ENTRY_CHARACTERS):
                entries.append("\n".join(held))
                numbers.append(start)
                held = []
            if not held:
                start, length, stamped = number, 0, has_stamp
            held.append(line)
            length += len(line) + 1
        if entries:
            yield Block(entries, numbers)
    if held:
        yield Block(["\n".join(held)], [start])
