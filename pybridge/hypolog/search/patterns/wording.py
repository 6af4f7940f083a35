"""The pattern that a reader would write for everyday text: whole words, and one variable for a value.

Words, numbers and punctuation are lined up first. Letters inside a word become constants only where it is
unlikely that the values share them by chance, and digits never do.
"""

import re
from collections.abc import Sequence

from hypolog.deadline import Deadline
from hypolog.search.patterns.descriptive import covering
from hypolog.search.patterns.shapes import ANY, Codebook
from hypolog.search.patterns.template import common_blocks, joined, pieces, regular_template, repeats
from hypolog.text.pattern import Pattern

# From U+2E80 on come the scripts that put no space between words.
_LETTER = r"[^\W\d_A-Z\u2e80-\U0010ffff]"
_WORD = re.compile(
    rf"""(?<![^\W_]) (?=[a-fA-F]*\d) [\da-fA-F]{{4,}} (?![^\W_])  # hexadecimal
    | \d+ | [A-Z]?{_LETTER}+ | [A-Z]+(?!{_LETTER}) | .""",
    re.VERBOSE | re.DOTALL,
)
_PUNCTUATION = re.compile(r"([\W_])")
_LETTERS_AGREE = 0.1
_UNLIKELY = 2e-6


def worded_pattern(texts: Sequence[str], deadline: Deadline) -> Pattern:
    """It covers `texts`, whose letters must lie below ANY."""
    shape = "".join(_outline(field, deadline) for field in _fields(texts))
    columns = zip(*(pieces(shape, text, deadline) for text in texts), strict=True)
    shape = "".join(
        _inside(sorted(set(values)), deadline) if symbol == ANY else symbol
        for symbol, values in zip(shape, columns, strict=True)
    )
    *_, shape = shape, *repeats(shape, texts, deadline)
    letters = Codebook(tokens=False)
    return letters.pattern("".join(letters[symbol] if symbol < ANY else symbol for symbol in shape))


def _fields(texts: Sequence[str]) -> Sequence[Sequence[str]]:
    """The columns, if all texts have the same punctuation: a word that they share elsewhere is chance."""
    rows = [_PUNCTUATION.split(text) for text in texts]
    if any(row[1::2] != rows[0][1::2] for row in rows):
        return [texts]
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    return columns if all(map(all, columns)) else [texts]


def _outline(texts: Sequence[str], deadline: Deadline) -> str:
    words = Codebook(tokens=False)
    shape = regular_template([words.word(_WORD.findall(text)) for text in dict.fromkeys(texts)], deadline)
    return shape.translate(list(words))


def _inside(values: list[str], deadline: Deadline) -> str:
    """A shape for the different values of one variable."""
    if len(values) == 1:
        return values[0]
    blocks = common_blocks(values, deadline)

    def is_telling(index: int, block: str) -> bool:
        places = 1 if index in (0, len(blocks) - 1) else min(map(len, values))
        chance = min(places * _LETTERS_AGREE ** len(block), 1)
        return block.isalpha() and chance ** (len(values) - 1) < _UNLIKELY

    shape = joined([block if is_telling(index, block) else "" for index, block in enumerate(blocks)])
    return shape if covering(values, deadline)(shape) else ANY
