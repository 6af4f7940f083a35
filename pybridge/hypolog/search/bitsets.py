"""Sets of small numbers, held as the bits of an integer."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

_ROWS_COMPARED = 64


def elements(bits: int) -> Iterator[int]:
    """The members, in rising order."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def bitset(members: Iterable[int]) -> int:
    bits = 0
    for member in members:
        bits |= 1 << member
    return bits


def flagged(flags: Sequence[object]) -> int:
    """The positions of the flags that are true. Unlike `bitset`, it takes linear time."""
    return int("".join(["1" if flag else "0" for flag in reversed(flags)]) or "0", 2)


def first(count: int) -> int:
    """The numbers below `count`."""
    return (1 << count) - 1


def submasks(bits: int) -> Iterator[int]:
    """The subsets that are not empty."""
    subset = bits
    while subset:
        yield subset
        subset = (subset - 1) & bits


def common(rows: Sequence[int], chosen: int, within: int) -> int:
    """The members of `within` that are in all the `chosen` rows."""
    while chosen and within:
        row = chosen.bit_length() - 1
        within &= rows[row]
        chosen ^= 1 << row
    return within


def smallest(rows: Sequence[int], chosen: int, within: int) -> int:
    """The part in `within` of the chosen row that has least there. Of many rows, the first few compete."""
    return min([within & rows[row] for row in islice(elements(chosen), _ROWS_COMPARED)], key=int.bit_count)


def transposed(rows: Sequence[int], width: int) -> list[int]:
    """For each number below `width`, the set of the rows that hold it."""
    digits = "".join([f"{row:0{width}b}" for row in reversed(rows)])
    return [int(digits[width - 1 - column :: width] or "0", 2) for column in range(width)]
