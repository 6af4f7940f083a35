"""Gold's identification by enumeration, the reference for consistent learning."""

from collections.abc import Iterator
from itertools import count

from hypolog.deadline import Deadline
from hypolog.search.patterns.conservative import Conservative
from hypolog.search.patterns.separation import excludes
from hypolog.search.patterns.shapes import ANY, Codebook, mark
from hypolog.search.patterns.solver import fits
from hypolog.text.pattern import Pattern, letters_of


class Enumeration(Conservative):
    """Gold: the first pattern that fits, by length and then symbol by symbol, constants before variables."""

    uses_negatives = True

    def __init__(self, tokens: bool = False) -> None:
        super().__init__(tokens)
        self._codebook = Codebook(tokens)
        self._candidates: Iterator[str] | None = None
        self._candidate: str | None = None

    def _search(self, deadline: Deadline) -> Pattern | None:
        positives = [self._codebook.word(text) for text in self.positives]
        negatives = [self._codebook.word(text) for text in self.negatives]
        shape = next(self._shapes(positives, negatives, deadline), None)
        return None if shape is None else self._codebook.pattern(shape)

    def _shapes(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Iterator[str]:
        if self._candidates is None:
            # Leaving out the constants that a positive lacks skips only patterns that do not fit.
            letters = sorted(set(letters_of(next(iter(self.positives)), self.tokens)))
            self._candidates = _all_shapes([self._codebook[letter] for letter in letters])
            self._candidate = next(self._candidates)
        widest = min(map(len, positives))
        # What was refuted stays refuted, so the walk goes on from where it stopped.
        while (shape := self._candidate) and len(shape) <= widest:
            covered = all(fits(shape, word, deadline) for word in positives)
            if covered and excludes(shape, negatives, deadline):
                yield shape
            self._candidate = next(self._candidates)


def _all_shapes(letters: list[str]) -> Iterator[str]:
    def completions(prefix: str, variables: int, missing: int) -> Iterator[str]:
        if not missing:
            yield "".join(ANY if s > ANY and prefix.count(s) == 1 else s for s in prefix)
            return
        for symbol in [*letters, *map(mark, range(variables))]:
            yield from completions(prefix + symbol, variables, missing - 1)
        yield from completions(prefix + mark(variables), variables + 1, missing - 1)

    return (shape for length in count(1) for shape in completions("", 0, length))
