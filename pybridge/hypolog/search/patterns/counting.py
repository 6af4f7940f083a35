"""What lengths and letter counts alone say about a match. Each test is necessary, none sufficient."""

import math
from collections import Counter
from collections.abc import Sequence

from hypolog.search.patterns.shapes import ANY

_MOST_EQUATIONS = 24


def sums_with(sums: int, weight: int, bound: int) -> int:
    """The set of numbers up to `bound`, as bits, that are one of `sums` plus a multiple of `weight`."""
    if sums >> weight & 1:
        return sums
    while weight <= bound:
        sums |= sums << weight
        weight *= 2
    return sums & (2 << bound) - 1


def forced_cuts(shape: str, length: int) -> dict[int, int]:
    """Where in a word of this `length` some prefixes of the shape must end, by their number of symbols.

    A prefix that has the same share of every mark's occurrences takes that share of the values' letters.
    """
    totals = Counter(symbol for symbol in shape if symbol >= ANY)
    if ANY in totals or math.gcd(*totals.values()) < 2:
        return {}
    cuts, whole = {}, totals.total()
    seen: Counter[str] = Counter()
    for index, symbol in enumerate(shape, 1):
        seen[symbol] += symbol > ANY
        part = seen.total()
        if all(seen[mark] * whole == total * part for mark, total in totals.items()):
            cuts[index] = index - part + (length - len(shape) + whole) * part // whole
    return cuts


def stretches_balance(shape: str, word: str, separator: str, letters: Sequence[str], least: int) -> bool:
    """For a `separator` that occurs as often in the shape as in the word, and so in no value.

    Between its occurrences each stretch of the shape must match one stretch of the word. That gives linear
    equations in the lengths of the values, and in how many of each of `letters` they hold.
    """
    pairs = zip(shape.split(separator), word.split(separator), strict=True)
    stretches = [(part, text) for part, text in pairs if ANY not in part][:_MOST_EQUATIONS]
    marks = sorted({symbol for part, _ in stretches for symbol in part if symbol > ANY})
    rows = []
    for part, text in stretches:
        counts = Counter(part)
        weights = [counts[symbol] for symbol in marks]
        slack = len(text) - len(part) + (1 - least) * sum(weights)
        rows.append([*weights, slack, *(text.count(letter) - counts[letter] for letter in letters)])
    return _may_have_natural_solutions(rows, len(marks))


def _may_have_natural_solutions(rows: list[list[int]], unknowns: int) -> bool:
    """Gaussian elimination on rows of coefficients followed by several right-hand sides."""
    while rows:
        if not all(_row_is_possible(row[:unknowns], row[unknowns:]) for row in rows):
            return False
        pivot = rows.pop()
        column = next((column for column in range(unknowns) if pivot[column]), None)
        if column is not None:
            rows = [_eliminated(row, pivot, column) for row in rows]
    return True


def _eliminated(row: list[int], pivot: list[int], column: int) -> list[int]:
    combined = [a * pivot[column] - b * row[column] for a, b in zip(row, pivot, strict=True)]
    divisor = math.gcd(*combined) or 1
    return [entry // divisor for entry in combined]


def _row_is_possible(weights: list[int], totals: list[int]) -> bool:
    divisor = math.gcd(*weights)
    return all(
        total == 0 or (any(weight * total > 0 for weight in weights) and total % divisor == 0)
        for total in totals
    )
