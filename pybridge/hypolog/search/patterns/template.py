"""A shape that keeps the long constants of the words, with one variable between each two.

A descriptive shape is as long as the shortest word, and loses a constant that stands earlier in some other
word: "user=al id=1234" and "user=robert id=7" have " id=" in common, but not at one place that suits both.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import accumulate

from hypolog.deadline import Deadline
from hypolog.search.patterns.descriptive import covering, with_repeats
from hypolog.search.patterns.extended_regular import extended_regular_shapes
from hypolog.search.patterns.shapes import ANY
from hypolog.search.patterns.solver import value_lengths

_VARIABLES_PER_WORD = 16


def template_shapes(words: Sequence[str], deadline: Deadline) -> Iterator[str]:
    """Ever more specific non-erasing shapes that cover the words."""
    yield (shape := regular_template(words, deadline))
    yield from repeats(shape, words, deadline)


def common_blocks(words: Sequence[str], deadline: Deadline) -> list[str]:
    """What the words have in common, in order. The first and the last, which may be empty, are their ends."""
    return deque(extended_regular_shapes(words, deadline), maxlen=1).pop().split(ANY)


def regular_template(words: Sequence[str], deadline: Deadline) -> str:
    blocks = common_blocks(words, deadline)
    if len(blocks) == 1:
        return blocks[0]
    covers, kept = covering(words, deadline), [""] * len(blocks)
    for index in sorted(range(len(blocks)), key=lambda index: -len(blocks[index])):
        block = blocks[index]
        # A variable that would be empty in some word takes a letter from its neighbour.
        for part in (block, block[1:], block[:-1], block[1:-1], ""):
            kept[index] = part
            if covers(joined(kept)):
                break
    return joined(kept)


def repeats(shape: str, words: Sequence[str], deadline: Deadline) -> Iterator[str]:
    """Tries variables that agree in the first words: the more variables, the more agree in one by chance."""
    rows = [pieces(shape, word, deadline) for word in words[: 1 + shape.count(ANY) // _VARIABLES_PER_WORD]]
    return with_repeats(shape, list(zip(*rows, strict=True)), covering(words, deadline))


def joined(blocks: Sequence[str]) -> str:
    return ANY.join([blocks[0], *filter(None, blocks[1:-1]), blocks[-1]])


def pieces(shape: str, word: str, deadline: Deadline) -> list[str]:
    """What each symbol of a regular shape stands for in `word`."""
    values = iter(value_lengths(shape, word, deadline) or ())
    lengths = [next(values) if symbol == ANY else 1 for symbol in shape]
    return [word[end - length : end] for length, end in zip(lengths, accumulate(lengths), strict=True)]
