"""The plain definitions that the fast code is checked against."""

import re
from functools import cache
from itertools import product

from hypolog.text.pattern import Pattern, Variable, numbered, spell


def bindings(symbols, letters, erasing=False, bound=None):
    """The first substitution, shortest values first, that turns `symbols` into `letters`; or None."""
    bound = bound or {}
    if not symbols:
        return None if letters else bound
    first, rest = symbols[0], symbols[1:]
    if isinstance(first, str) or first.name in bound:
        value = (first,) if isinstance(first, str) else bound[first.name]
        agrees = tuple(letters[: len(value)]) == value
        return bindings(rest, letters[len(value) :], erasing, bound) if agrees else None
    for length in range(0 if erasing else 1, len(letters) + 1):
        found = bindings(rest, letters[length:], erasing, {**bound, first.name: tuple(letters[:length])})
        if found is not None:
            return found
    return None


def is_instance(specific, general):
    return bindings(general.symbols, specific.symbols, general.erasing) is not None


@cache
def backreferences(pattern):
    names, pieces = [], []
    for symbol in pattern.symbols:
        if isinstance(symbol, str):
            pieces.append(re.escape(symbol))
        elif symbol in names:
            pieces.append(f"(?:\\{names.index(symbol) + 1})")
        else:
            names.append(symbol)
            pieces.append("(.*?)" if pattern.erasing else "(.+?)")
    return re.compile("".join(pieces), re.DOTALL)


def covers(pattern, text):
    return backreferences(pattern).fullmatch(text) is not None


def separates(pattern, positives, negatives=()):
    return all(covers(pattern, text) for text in positives) and not any(covers(pattern, t) for t in negatives)


@cache
def strings(alphabet, longest):
    return ["".join(letters) for n in range(longest + 1) for letters in product(alphabet, repeat=n)]


@cache
def language(pattern, alphabet, longest):
    return frozenset(text for text in strings(alphabet, longest) if covers(pattern, text))


@cache
def patterns(alphabet, longest, most_variables=9, erasing=False):
    """Every canonical pattern, by length, with constants before variables."""
    found, level = [], [((), 0)]
    for _ in range(longest):
        level = [
            ((*symbols, symbol), used + (symbol == numbered(used)))
            for symbols, used in level
            for symbol in [*alphabet, *map(numbered, range(min(used + 1, most_variables)))]
        ]
        found += [Pattern(symbols, erasing) for symbols, _ in level]
    return found


def any_pattern(chance, longest, alphabet="ab", names="xyz", **kind):
    symbols = chance.choices([*alphabet, *map(Variable, names)], k=chance.randint(1, longest))
    return Pattern(tuple(symbols), **kind)


def any_string(chance, shortest, longest, alphabet="ab", tokens=False):
    return spell(chance.choices(alphabet, k=chance.randint(shortest, longest)), tokens)


def any_member(chance, pattern, longest=3, alphabet="ab"):
    least = 0 if pattern.erasing else 1
    values = {
        name: any_string(chance, least, longest, alphabet, pattern.tokens) for name in pattern.variables
    }
    return pattern.fill(values)
