"""Cuts the obvious values out of many lines at once.

A *chunk* is a run of ASCII letters, digits and joiners; a dot joins only if it stands alone before more of
the chunk, and the query of a URL joins too. A chunk with a digit, a slash, an @ or a query is a *value*.
A line's *skeleton* has HOLE for each value, and its *row* has the values, each followed by a space.
Both are UTF-8 bytes.

Each class of bytes becomes one long integer with a bit for each byte, so that an addition carries a digit's
bit to the end of its chunk in all lines together.
"""

import re
import string
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Layout: TypeAlias = Mapping[bytes, Sequence[int]]
"""The positions of the lines that have each skeleton."""

HOLE = "\0"
WIDEST_VALUE = "\0?\0"
"""No text draws more of what is beside it into a value than this."""

_SEEDS = (string.digits + "/\\@" + HOLE).encode()
_BODY = _SEEDS + (string.ascii_letters + "_-+~$%#").encode()
_QUERY = _BODY + b"?=&.:"
_CLASSES = bytes((byte in _BODY) | (byte in _SEEDS) << 1 | (byte in _QUERY) << 2 for byte in range(256))
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
# UTF-8 uses none of these bytes.
_PAD, _END, _DROP = b"\xfd", b"\xfe", b"\xff"
_LINES_AT_ONCE = 1024

_IDENTIFIER = re.compile(b"[%s.]+|https?:[%s]+" % (re.escape(_BODY), re.escape(_QUERY)))
_NUMBER = re.compile(
    rb"""( ^[^@/]+(?=@[^@/]+$) | (?<=@)[^@/]+$
         | (?<![^\W_]) (?: [\da-fA-F]{8} (?:-[\da-fA-F]{4}){3} -[\da-fA-F]{12}
                         | (?=[a-f]*\d) [\da-f]{4,} | (?=[A-F]*\d) [\dA-F]{6,}
                         | (?:[a-zA-Z]*+\d++){3}[^\W_]*
                         | (?=[^\W_]*[a-z])(?=[^\W_]*[A-Z]) (?=[^\W_]{8})
                           [a-zA-Z]*+\d++[a-zA-Z][^\W_]* ) (?![^\W_])
         | (?! (?<=[a-z]{2})\d[a-z]+(?![^\W_])  # as in log4j
             | (?:(?<=\.[a-z])|(?<=\.[a-z]{2}))\d(?![\w-]) )  # as in .mp3
           [\d\0]+ (?:\.\d+(?![^\W_]))* (?:[a-z]{1,2}(?![a-z])\d*)* )""",
    re.VERBOSE,
)


def skeletons(lines: Sequence[str]) -> list[bytes]:
    return list(chain.from_iterable(masked.skeletons() for masked in _masked(lines)))


def layout(lines: Sequence[str]) -> Layout:
    return _positions(skeletons(lines))


def layout_and_rows(lines: Sequence[str]) -> tuple[Layout, list[bytes]]:
    positions: defaultdict[bytes, list[int]] = defaultdict(list)
    rows: list[bytes] = []
    for masked in _masked(lines):
        _positions(masked.skeletons(), len(rows), positions)
        rows += masked.rows()
    return positions, rows


def _positions(
    keys: list[bytes], first: int = 0, known: defaultdict[bytes, list[int]] | None = None
) -> Layout:
    positions = defaultdict(list) if known is None else known
    deque(map(list.append, map(positions.__getitem__, keys), count(first)), maxlen=0)  # a loop, but in C
    return positions


def have_words(texts: Sequence[str]) -> list[bool]:
    """For each, whether it has a letter outside its values."""
    return [skeleton.lower() != skeleton.upper() for skeleton in skeletons(texts)]


def is_identifier(skeleton: bytes) -> bool:
    """Whether the line is a single chunk or a URL, as in a column of codes or file names."""
    return _IDENTIFIER.fullmatch(skeleton) is not None


def cut_identifier(line: bytes) -> tuple[bytes, bytes]:
    """A finer skeleton and row, in which only numbers, codes and the halves of an address are values."""
    pieces = _NUMBER.split(line)
    return b"\0".join(pieces[::2]), b" ".join([*pieces[1::2], b""])


def restored(skeleton: bytes, row: bytes) -> bytes:
    return b"".join(chain.from_iterable(zip(skeleton.split(b"\0"), row.split(b" "), strict=True)))


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def decoded(text: bytes) -> str:
    return text.decode("utf-8", "surrogatepass")


def _masked(lines: Sequence[str]) -> Iterator["_Masked"]:
    """In portions that fit the processor's cache."""
    return (_Masked(lines[at : at + _LINES_AT_ONCE]) for at in range(0, len(lines), _LINES_AT_ONCE))


class _Masked:
    def __init__(self, lines: Sequence[str]) -> None:
        text = _joined(lines) + _PAD
        self._bytes = np.frombuffer(text, np.uint8)
        classes = np.frombuffer(text.translate(_CLASSES), np.uint8)
        body, seeds, dots = _packed(classes & 1), _packed(classes & 2), _packed(self._bytes == ord("."))
        chunks = body | (dots & body >> 1 & ~(dots << 1))
        if b"?" in text:
            marks = _packed(self._bytes == ord("?")) & body << 1 & body >> 1
            chunks, seeds = chunks | _carried(marks, _packed(classes & 4)), seeds | marks
        size = len(text) // 8 + 1
        ends = _mirrored(_carried(seeds, chunks), size)
        values = _mirrored(_carried(ends, _mirrored(chunks, size)), size)
        packed = np.frombuffer(values.to_bytes(size, "little"), np.uint8)
        self._in_value = np.unpackbits(packed, count=len(text), bitorder="little")
        self._after_value = np.concatenate((self._in_value[-1:], self._in_value[:-1]))

    def skeletons(self) -> list[bytes]:
        kept = (self._bytes & (self._in_value - 1)) | -(self._in_value & self._after_value)
        return _parts(kept.tobytes(), _DROP + _PAD)

    def rows(self) -> list[bytes]:
        kept = self._bytes | ((self._in_value | (self._bytes == _END[0])) - 1)
        kept ^= (self._after_value > self._in_value) * np.uint8(_DROP[0] ^ ord(" "))
        return _parts(kept.tobytes(), _DROP)


def _parts(text: bytes, dropped: bytes) -> list[bytes]:
    return text.translate(None, dropped).split(_END)


def _joined(lines: Sequence[str]) -> bytes:
    """Encoding all at once is faster, if no line has a line break of its own."""
    whole = encoded("\n".join(lines))
    text = whole.replace(b"\n", _PAD + _END)
    return text if len(text) - len(whole) < len(lines) else (_PAD + _END).join(map(encoded, lines))


def _packed(flags: NDArray[np.generic]) -> int:
    return int.from_bytes(np.packbits(flags.view(np.uint8), bitorder="little").tobytes(), "little")


def _carried(seeds: int, runs: int) -> int:
    """The bits of `runs` from each seed up to the end of its run."""
    return ((runs + seeds) ^ runs) & runs | seeds


def _mirrored(bits: int, size: int) -> int:
    return int.from_bytes(bits.to_bytes(size, "little").translate(_MIRRORED), "big")
