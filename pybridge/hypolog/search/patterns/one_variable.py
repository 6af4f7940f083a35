"""Angluin's polynomial learner for patterns with one variable.

Once the number of constants, the number of occurrences and the place of the first are fixed, so is the value
in each word. What remains is a path through a grid that takes a constant or an occurrence at each step.
"""

from collections.abc import Iterator, Sequence
from os.path import commonprefix

from hypolog.deadline import Deadline
from hypolog.search.patterns.shapes import ANY, mark


def one_variable_shapes(words: Sequence[str], deadline: Deadline) -> Iterator[str]:
    """The last is a longest covering shape with at most one variable, and so descriptive among those."""
    if len(set(words)) == 1:
        yield words[0]
        return
    yield ANY
    prefix, suffix = map(commonprefix, (words, [word[::-1] for word in words]))
    for constants, occurrences in _sizes(words, len(prefix) + len(suffix), deadline):
        for first in range(min(len(prefix), constants), -1, -1):
            if shape := _path(words, constants, occurrences, first, deadline):
                yield shape
                return


def _sizes(words: Sequence[str], outer_constants: int, deadline: Deadline) -> Iterator[tuple[int, int]]:
    """The numbers of constants and occurrences that the lengths allow, longest pattern first."""
    lengths = set(map(len, words))
    shortest = min(lengths)
    counts = [n for n in range(1, shortest + 1) if all((length - shortest) % n == 0 for length in lengths)]
    for saved in range(shortest):  # letters of the shortest word beyond one for each symbol
        deadline.check()
        for occurrences in counts:
            constants = shortest - saved - occurrences
            if (
                constants >= 0
                and saved % occurrences == 0
                and (occurrences > 1 or constants <= outer_constants)
            ):
                yield constants, occurrences


def _path(
    words: Sequence[str], constants: int, occurrences: int, first: int, deadline: Deadline
) -> str | None:
    values = [word[first : first + (len(word) - constants) // occurrences] for word in words]
    pairs = list(zip(words, values, strict=True))
    variable = mark(0)
    stack, seen = [(first, 1, words[0][:first] + variable)], set()
    while stack:
        deadline.check()
        letters, repeats, shape = stack.pop()
        if (letters, repeats) == (constants, occurrences):
            return shape
        if (letters, repeats) in seen:
            continue
        seen.add((letters, repeats))
        if repeats < occurrences and all(w.startswith(v, letters + repeats * len(v)) for w, v in pairs):
            stack.append((letters, repeats + 1, shape + variable))
        if letters < constants and len(found := {w[letters + repeats * len(v)] for w, v in pairs}) == 1:
            stack.append((letters + 1, repeats, shape + found.pop()))
    return None
