"""Members of a pattern language, and texts and informants for it.

An alphabet is a sequence of letters: characters or tokens, as the pattern has them.
"""

import heapq
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby, islice, pairwise, product

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.patterns.counting import sums_with
from hypolog.search.patterns.matcher import Matcher
from hypolog.task.strings import Labelled
from hypolog.text.pattern import Pattern, Variable, letters_of, spell

ORDERS = ("random", "length-lex", "shortest")

_Letters = tuple[str, ...]


def alphabet_for(*patterns: Pattern, letters: Iterable[str] | None = None) -> _Letters:
    """`letters` in order; by default the patterns' constants, made up to two letters with a and b."""
    constants = frozenset[str]().union(*(pattern.constants for pattern in patterns))
    if letters is None:
        spare = [letter for letter in "ab" if letter not in constants]
        return tuple(sorted([*constants, *spare[: max(0, 2 - len(constants))]]))
    alphabet = tuple(sorted(set(letters)))
    if missing := constants.difference(alphabet):
        raise InputError(f"the alphabet lacks {min(missing)!r}, which is a constant of the pattern")
    if not alphabet:
        raise InputError("the alphabet is empty")
    return alphabet


def presentation(
    pattern: Pattern,
    order: str = "random",
    informant: bool = False,
    alphabet: Iterable[str] | None = None,
    seed: int = 0,
    deadline: Deadline | None = None,
) -> Iterator[Labelled]:
    """A text or an informant, in one of ORDERS. Only `shortest` and ordered finite languages end."""
    if order not in ORDERS:
        raise InputError(f"there is no order {order!r}", fix=f"The orders are {', '.join(ORDERS)}.")
    letters, chance = alphabet_for(pattern, letters=alphabet), random.Random(seed)
    if order == "shortest":
        texts: Iterable[str] = sufficient_members(pattern, letters)
        if informant:
            texts = dict.fromkeys([*texts, *(_altered(text, pattern, letters, chance) for text in texts)])
    elif order == "random":
        texts = (_random_strings if informant else random_members)(pattern, letters, chance)
    else:
        texts = _all_strings(letters, pattern.tokens) if informant else members(pattern, letters, deadline)
    if not informant:
        return map(Labelled, texts)
    matcher = Matcher(pattern)
    return (Labelled(text, matcher.values(text, deadline) is not None) for text in texts)


def members(pattern: Pattern, alphabet: Sequence[str], deadline: Deadline | None = None) -> Iterator[str]:
    """Each member once, by length and then by the alphabet, which must be sorted."""
    deadline, counts = deadline or Deadline(), pattern.occurrences
    single = {Variable(name) for name, n in counts.items() if n == 1}
    # Of two neighbours that each occur once, only the second need grow.
    fixed = {left for left, right in pairwise(pattern.parts) if left in single and right in single}
    for slack in count() if counts else [0]:
        weights = [slack + 1 if Variable(name) in fixed else n for name, n in counts.items()]
        streams = []
        for extras in islice(_extras(weights, slack), None if len(alphabet) > 1 else 1):
            deadline.check()
            streams.append(_members_with(pattern, extras, alphabet))
        for letters, _ in groupby(heapq.merge(*streams)):
            yield spell(letters, pattern.tokens)


def _extras(weights: list[int], slack: int) -> Iterator[tuple[int, ...]]:
    """Each way to lengthen the values so that the string grows by `slack` letters."""
    sums = [1]
    for weight in reversed(weights):
        sums.insert(0, sums_with(sums[0], weight, slack))
    stack: list[tuple[tuple[int, ...], int]] = [((), slack)]
    while stack:
        extras, left = stack.pop()
        if not left:
            yield extras + (0,) * (len(weights) - len(extras))
        elif sums[len(extras)] >> left & 1:
            weight = weights[len(extras)]
            stack += [((*extras, extra), left - extra * weight) for extra in range(left // weight + 1)]


def _members_with(pattern: Pattern, extras: tuple[int, ...], alphabet: Sequence[str]) -> Iterator[_Letters]:
    lengths = [extra + (not pattern.erasing) for extra in extras]
    for letters in product(alphabet, repeat=sum(lengths)):
        supply = iter(letters)
        values = [spell(islice(supply, length), pattern.tokens) for length in lengths]
        yield tuple(letters_of(_filled(pattern, values), pattern.tokens))


def sufficient_members(pattern: Pattern, alphabet: Sequence[str]) -> list[str]:
    """The fewest shortest members from which the Lange-Wiehagen learner finds a non-erasing pattern.

    Read downwards, they give each variable a column of its own that is not one letter throughout.
    For an erasing pattern, the member with all variables erased comes first.
    """
    variables = len(pattern.variables)
    if variables and len(alphabet) < 2:
        raise InputError(
            "over one letter, no strings tell a variable from a constant", fix="Use two letters."
        )
    rows = next(rows for rows in count(1) if len(alphabet) ** rows - len(alphabet) >= variables)
    varied = (column for column in product(alphabet, repeat=rows) if len(set(column)) > 1)
    columns = list(islice(varied, variables))
    texts = sorted(_filled(pattern, [column[row] for column in columns]) for row in range(rows))
    return [_filled(pattern, [""] * variables), *texts] if pattern.erasing and variables else texts


def random_members(pattern: Pattern, alphabet: Sequence[str], chance: random.Random) -> Iterator[str]:
    """Every member has a chance each time, and the shortest a fair one however many variables there are."""
    variables = len(pattern.variables)
    while True:
        lengths = [int(not pattern.erasing)] * variables
        while variables and chance.random() > 1 / min(variables + 2, 6):
            lengths[chance.randrange(variables)] += 1
        yield _filled(pattern, [spell(chance.choices(alphabet, k=k), pattern.tokens) for k in lengths])


def _random_strings(pattern: Pattern, alphabet: Sequence[str], chance: random.Random) -> Iterator[str]:
    """Members, near misses and arbitrary strings, so that every string comes in the end."""
    for member in random_members(pattern, alphabet, chance):
        kind = chance.random()
        if kind < 0.5:
            yield member
        elif kind < 0.85:
            yield _altered(member, pattern, alphabet, chance)
        else:
            length = math.floor(chance.expovariate(1 / (len(pattern.symbols) + 1)))
            yield spell(chance.choices(alphabet, k=length), pattern.tokens)


def _altered(text: str, pattern: Pattern, alphabet: Sequence[str], chance: random.Random) -> str:
    """`text` with one letter changed, dropped or added."""
    letters = list(letters_of(text, pattern.tokens))
    position = chance.randrange(len(letters) + 1)
    others = [letter for letter in alphabet if [letter] != letters[position : position + 1]]
    letters[position : position + 1] = [chance.choice(others)] if others and chance.random() < 0.8 else []
    return spell(letters, pattern.tokens)


def _all_strings(alphabet: Sequence[str], tokens: bool) -> Iterator[str]:
    return (spell(letters, tokens) for length in count() for letters in product(alphabet, repeat=length))


def _filled(pattern: Pattern, values: Sequence[str]) -> str:
    return pattern.fill(dict(zip(pattern.variables, values, strict=True)))
