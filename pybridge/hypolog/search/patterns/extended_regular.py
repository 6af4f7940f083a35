"""Shinohara's learner for extended regular patterns: no variable is repeated, and any may be erased.

The constants are a common subsequence of the words to which no letter can be added. A variable then stands in
each gap where some word needs one.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from hypolog.deadline import Deadline
from hypolog.search.patterns.descriptive import covering
from hypolog.search.patterns.shapes import ANY


def extended_regular_shapes(words: Sequence[str], deadline: Deadline) -> Iterator[str]:
    """Ever better erasing shapes that cover the words. No other regular instance of the last covers them."""
    yield ANY
    blocks = _extended([], words, deadline)
    letters = _extended(list("".join(blocks)), words, deadline)
    covers = covering(words, deadline, erasing=True)

    def shape(closed: set[int]) -> str:
        """Gap n lies before letter n."""
        return "".join(ANY * (gap not in closed) + letter for gap, letter in enumerate([*letters, ""]))

    # The ends go first, since they say most; then the insides of whole blocks, which read best.
    bounds = [0, *accumulate(map(len, blocks))] if len("".join(blocks)) == len(letters) else []
    insides = [set(range(start + 1, end)) for start, end in pairwise(bounds)]
    closed: set[int] = set()
    yield shape(closed)
    for gaps in [{0}, {len(letters)}, *insides, *({gap} for gap in range(len(letters)))]:
        if not gaps <= closed and covers(shape(closed | gaps)):
            closed |= gaps
            yield shape(closed)


def _extended(blocks: list[str], words: Sequence[str], deadline: Deadline) -> list[str]:
    """Common blocks in order, with the longest common substring put into each gap until none has one."""
    done: list[str] = []
    starts = [0] * len(words)
    # The blocks still to come, the next one last, each with its rightmost place in every word.
    ahead = [("", [len(word) for word in words])]

    def push(block: str) -> None:
        ends = ahead[-1][1]
        ahead.append((block, [word.rfind(block, 0, end) for word, end in zip(words, ends, strict=True)]))

    for block in reversed(blocks):
        push(block)
    while ahead:
        gaps = [word[start:end] for word, start, end in zip(words, starts, ahead[-1][1], strict=True)]
        if common := _longest_common_substring(gaps, deadline):
            push(common)
        else:
            block = ahead.pop()[0]
            done.append(block)
            starts = [word.find(block, start) + len(block) for word, start in zip(words, starts, strict=True)]
    return done[:-1]


def _longest_common_substring(texts: Sequence[str], deadline: Deadline) -> str:
    shortest = min(texts, key=len)

    def common(length: int) -> str:
        for start in range(len(shortest) - length + 1):
            deadline.check()
            piece = shortest[start : start + length]
            if all(piece in text for text in texts):
                return piece
        return ""

    return common(bisect_left(range(1, len(shortest) + 1), True, key=lambda length: not common(length)))
