"""Inclusion and equivalence of pattern languages.

Over a fixed alphabet inclusion is undecidable in general, so the answer may be unknown. With no alphabet
given, strings may hold any letter; then there are always unused letters, and the question is decidable.
"""

import random
import string
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, count, islice, product

from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfResources
from hypolog.result.patterns import Comparison, Inclusion
from hypolog.search.patterns.automaton import rejected_member
from hypolog.search.patterns.counting import sums_with
from hypolog.search.patterns.generation import alphabet_for, members, random_members, sufficient_members
from hypolog.search.patterns.matcher import Matcher
from hypolog.text.pattern import Pattern, spell

_TRIED_MEMBERS = 2000
_WITNESS = "a member of one is not in the other"


def compare(
    first: Pattern, second: Pattern, alphabet: Iterable[str] | None = None, deadline: Deadline | None = None
) -> Comparison:
    letters = None if alphabet is None else tuple(alphabet)
    forward = inclusion(first, second, letters, deadline)
    backward = inclusion(second, first, letters, deadline)
    answers = {forward.holds, backward.holds}
    same = False if False in answers else None if None in answers else True
    if same is None:
        same = _same_by_form(first, second, letters)
    return Comparison(first, second, forward, backward, same)


def equivalent(
    first: Pattern, second: Pattern, alphabet: Iterable[str] | None = None, deadline: Deadline | None = None
) -> bool | None:
    """Whether the languages are equal; None is unknown."""
    letters = None if alphabet is None else tuple(alphabet)
    same = _same_by_form(first, second, letters)
    return compare(first, second, letters, deadline).equivalent if same is None else same


def _same_by_form(first: Pattern, second: Pattern, alphabet: Sequence[str] | None) -> bool | None:
    """Over two letters or more, non-erasing patterns with one language differ only in names (Angluin)."""
    _require_same_letters(first, second)
    if first.canonical() == second.canonical():
        return True
    unary = alphabet is not None and len(set(alphabet)) < 2
    return None if first.erasing or second.erasing or unary else False


def inclusion(
    inner: Pattern, outer: Pattern, alphabet: Iterable[str] | None = None, deadline: Deadline | None = None
) -> Inclusion:
    """Whether every member of `inner` is one of `outer`."""
    _require_same_letters(inner, outer)
    letters = None if alphabet is None else alphabet_for(inner, outer, letters=alphabet)
    try:
        return _inclusion(inner, outer, letters, deadline or Deadline())
    except OutOfResources as error:
        return Inclusion(None, str(error))


def _require_same_letters(first: Pattern, second: Pattern) -> None:
    if first.tokens != second.tokens:
        raise InputError("a pattern over tokens cannot be compared with one over characters")


def _inclusion(
    inner: Pattern, outer: Pattern, alphabet: Sequence[str] | None, deadline: Deadline
) -> Inclusion:
    matcher = Matcher(outer)

    def outside(texts: Iterable[str]) -> str | None:
        for text in texts:
            deadline.check()
            if matcher.values(text, deadline) is None:
                return text
        return None

    if inner.canonical() == outer.canonical():
        return Inclusion(True, "they differ at most in names")
    spare = _unused_letters(inner.constants | outer.constants, alphabet)
    witness = outside(_generic_members(inner, outer, list(islice(spare, len(inner.variables)))))
    if witness is None:
        return Inclusion(True, "one is an instance of the other")
    if alphabet is None or len(alphabet) - len(inner.constants | outer.constants) >= len(inner.variables):
        return Inclusion(False, _WITNESS, witness)
    if len(alphabet) == 1:
        return _by_lengths(inner, outer, alphabet[0])
    witness = outside(_likely_witnesses(inner, alphabet, deadline))
    if witness is None and outer.is_regular:
        witness = rejected_member(inner, outer, alphabet, deadline)
        if witness is None:
            return Inclusion(True, "the automaton of one accepts every member of the other")
    if witness is not None:
        return Inclusion(False, _WITNESS, witness)
    if inner.erasing and outer.erasing and not inner.constants and not outer.constants:
        return Inclusion(False, "erasing patterns without constants include only their instances")
    return Inclusion(
        None, "no instance and no counter-example was found, and the general case is undecidable"
    )


def _unused_letters(used: frozenset[str], alphabet: Sequence[str] | None) -> Iterator[str]:
    """Letters of the alphabet first, then others."""
    others = filter(str.isalpha, map(chr, range(0x80, sys.maxunicode)))
    seen = set(used)
    for letter in chain(alphabet or (), string.ascii_letters, others):
        if letter not in seen:
            seen.add(letter)
            yield letter


def _generic_members(inner: Pattern, outer: Pattern, unused: list[str]) -> Iterator[str]:
    """Members with a letter of its own for each variable. If `outer` covers these, it covers all."""
    if len(unused) < len(inner.variables):
        raise InputError(f"patterns with more than {len(unused):,} variables cannot be compared")
    # An erasing `outer` goes on matching when such a letter is erased; another must be tried on each case.
    options = [False, True] if inner.erasing and not outer.erasing else [True]
    for kept in product(options, repeat=len(unused)):
        values = dict(compress(zip(inner.variables, unused, strict=True), kept))
        yield inner.fill(dict.fromkeys(inner.variables, "") | values)


def _likely_witnesses(inner: Pattern, alphabet: Sequence[str], deadline: Deadline) -> Iterator[str]:
    # For non-erasing patterns of one length, the first few already settle the question.
    yield from sufficient_members(inner, alphabet)
    if len(inner.variables) <= _TRIED_MEMBERS.bit_length():
        yield from islice(members(inner, alphabet, deadline), _TRIED_MEMBERS)
    yield from islice(random_members(inner, alphabet, random.Random(0)), _TRIED_MEMBERS)


def _by_lengths(inner: Pattern, outer: Pattern, letter: str) -> Inclusion:
    """Over one letter a language is a set of lengths, and periodic past the square of the largest weight."""
    weights = [*inner.occurrences.values(), *outer.occurrences.values()]
    bound = inner.shortest + outer.shortest + 3 * max(weights) ** 2
    extra = _lengths(inner, bound) & ~_lengths(outer, bound)
    if not extra:
        return Inclusion(True, "over one letter, every length of one is a length of the other")
    length = next(length for length in count() if extra >> length & 1)
    return Inclusion(False, _WITNESS, spell([letter] * length, inner.tokens))


def _lengths(pattern: Pattern, bound: int) -> int:
    sums = 1
    for weight in pattern.occurrences.values():
        sums = sums_with(sums, weight, bound - pattern.shortest)
    return sums << pattern.shortest
