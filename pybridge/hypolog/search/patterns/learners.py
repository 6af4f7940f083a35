"""The pattern learners that keep their data, and the table of all methods."""

import math
import operator
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import count, islice

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.incremental import Learner
from hypolog.search.patterns.descriptive import descriptive_shapes
from hypolog.search.patterns.extended_regular import extended_regular_shapes
from hypolog.search.patterns.lange_wiehagen import Finite, LangeWiehagen
from hypolog.search.patterns.matcher import Matcher
from hypolog.search.patterns.one_variable import one_variable_shapes
from hypolog.search.patterns.separation import excludes, last_shape, separating_shape
from hypolog.search.patterns.shapes import ANY, Codebook, mark
from hypolog.search.patterns.solver import fits
from hypolog.search.patterns.template import template_shapes
from hypolog.task.strings import Labelled
from hypolog.text.pattern import Pattern, letters_of

MAX_SHORTEST_LETTERS = 20_000

# So many strings are searched on at once; from more, the search starts with the shortest.
_FIRST_WORKING_SET = 32
_ADDED_AT_ONCE = 4

_Shapes = Callable[[list[str], list[str], Deadline], Iterator[str]]


class Conservative(Learner[Labelled, Pattern]):
    """Keeps its guess until a datum refutes it.

    It searches on a working set of strings, and adds others only when they refute a would-be answer. That
    loses nothing: a pattern that is least for some positives, and covers all, is least for all.
    """

    erasing = False
    uses_negatives = False

    def __init__(self, tokens: bool = False) -> None:
        self.tokens = tokens
        self._length: Callable[[str], int] = (lambda text: len(text.split())) if tokens else len
        self.positives: dict[str, None] = {}
        self.negatives: dict[str, None] = {}
        self.draft: Pattern | None = None
        """The last pattern that the search came by. It covers the working set's positives."""
        self._guess: Pattern | None = None
        self._unchecked: list[Labelled] = []
        self._impossible = False
        self._shortest = math.inf

    def observe(self, datum: Labelled) -> None:
        self.observe_all([datum.text], datum.positive)

    def observe_all(self, texts: Sequence[str], positive: bool) -> None:
        if not positive and not self.uses_negatives:
            return
        usable = texts if self.erasing else list(filter(str.strip if self.tokens else None, texts))
        known = self.positives if positive else self.negatives
        if self._guess is not None:
            self._unchecked += [Labelled(text, positive) for text in usable if text not in known]
        known.update(dict.fromkeys(usable))
        if positive:
            self._shortest = min(self._shortest, min(map(self._length, usable), default=math.inf))

    def guess(self, deadline: Deadline | None = None) -> Pattern | None:
        deadline = deadline or Deadline()
        if self.positives and not self._impossible:
            if self._guess is None or self._is_outdated(self._guess, deadline):
                self._guess = self._search(deadline)
                self._impossible = self._guess is None
            self._unchecked = []
        return self._guess

    def keeps_correct_guess(self) -> bool:
        return True

    def _is_outdated(self, guess: Pattern, deadline: Deadline) -> bool:
        return any(_errors(guess, self._unchecked, deadline))

    def _search(self, deadline: Deadline) -> Pattern | None:
        return self._search_with(self._shapes, deadline)

    def _search_with(self, shapes: _Shapes, deadline: Deadline) -> Pattern | None:
        sides = [(self._in_order(self.positives), True), (self._in_order(self.negatives), False)]
        if self._shortest > MAX_SHORTEST_LETTERS:
            cause = (
                f"even the shortest string is past the limit of {MAX_SHORTEST_LETTERS:,} letters for a search"
            )
            raise InputError(cause, fix="Use the method lange-wiehagen, or take tokens for letters.")
        working = [Labelled(text, label) for texts, label in sides for text in texts[:_FIRST_WORKING_SET]]
        while pattern := self._search_on(shapes, working, deadline):
            rest = (Labelled(text, label) for texts, label in sides for text in texts[_FIRST_WORKING_SET:])
            refuting = list(islice(_errors(pattern, rest, deadline), _ADDED_AT_ONCE))
            if not refuting:
                return pattern
            working += refuting
        return None

    def _in_order(self, texts: dict[str, None]) -> list[str]:
        return sorted(sorted(texts), key=self._length)

    def _search_on(self, shapes: _Shapes, working: list[Labelled], deadline: Deadline) -> Pattern | None:
        codebook = Codebook(self.tokens)
        positives = [codebook.word(text) for text, positive in working if positive]
        negatives = [codebook.word(text) for text, positive in working if not positive]
        shape = None
        try:
            for shape in shapes(positives, negatives, deadline):  # noqa: B007
                pass
        finally:
            self.draft = None if shape is None else codebook.pattern(shape, self.erasing)
        return self.draft

    @abstractmethod
    def _shapes(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Iterator[str]:
        """Ever better shapes, of which the last is the answer."""


def _errors(pattern: Pattern, data: Iterable[Labelled], deadline: Deadline) -> Iterator[Labelled]:
    matcher = _matcher(pattern)
    for datum in data:
        deadline.check()
        if (matcher.values(datum.text, deadline) is not None) != datum.positive:
            yield datum


_matcher = lru_cache(maxsize=1)(Matcher)


class Descriptive(Conservative):
    """Angluin: no pattern with a smaller language covers the positives."""

    def _shapes(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Iterator[str]:
        return descriptive_shapes(positives, deadline)


class OneVariable(Conservative):
    """Angluin: descriptive among patterns with one variable, in polynomial time."""

    def _shapes(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Iterator[str]:
        return one_variable_shapes(positives, deadline)


class Regular(Conservative):
    """Shinohara: descriptive among patterns that repeat no variable, in polynomial time."""

    def _shapes(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Iterator[str]:
        return descriptive_shapes(positives, deadline, regular=True)


class ExtendedRegular(Conservative):
    """Shinohara: as Regular, with variables that may be empty."""

    erasing = True

    def _shapes(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Iterator[str]:
        return extended_regular_shapes(positives, deadline)


class Consistent(Conservative):
    """Covers every positive and no negative, if any pattern does.

    It prefers a descriptive pattern, unless a plain template fits as well and says more.
    """

    uses_negatives = True

    def keeps_correct_guess(self) -> bool:
        return self._guess is not None and self._guess.shortest == self._shortest

    def _is_outdated(self, guess: Pattern, deadline: Deadline) -> bool:
        # No text refutes a template that is too general; but new shortest strings, of which there are only
        # finitely many, may allow better.
        new = [self._length(text) for text, positive in self._unchecked if positive]
        return (bool(new) and guess.shortest < self._shortest == min(new)) or super()._is_outdated(
            guess, deadline
        )

    def _search(self, deadline: Deadline) -> Pattern | None:
        template = self._search_with(partial(_if_separating, template_shapes), deadline)
        if template is None:
            return super()._search(deadline)
        try:
            descriptive = self._search_with(partial(_if_separating, descriptive_shapes), deadline)
        finally:
            self.draft = template
        if descriptive is None:
            return template
        # Strings of one length line up as they are: what a template adds by shifting them is chance.
        shifted = len(set(map(self._length, self.positives))) > 1
        return template if shifted and _says_more(template, descriptive) else descriptive

    def _shapes(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Iterator[str]:
        if shape := separating_shape(positives, negatives, deadline):
            yield shape


def _if_separating(
    shapes: Callable[[Sequence[str], Deadline], Iterator[str]],
    positives: list[str],
    negatives: list[str],
    deadline: Deadline,
) -> Iterator[str]:
    shape = last_shape(shapes, positives, deadline)
    if excludes(shape, negatives, deadline):
        yield shape


def _says_more(first: Pattern, second: Pattern) -> bool:
    """More constants, and more constants and repeats together."""

    def counts(pattern: Pattern) -> tuple[int, int]:
        return len(pattern.symbols) - sum(pattern.occurrences.values()), len(pattern.symbols) - len(
            pattern.variables
        )

    return all(map(operator.gt, counts(first), counts(second)))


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
            if covered and not any(fits(shape, word, deadline) for word in negatives):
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


LEARNERS: dict[str, Callable[[bool], Learner[Labelled, Pattern]]] = {
    "consistent": Consistent,
    "lange-wiehagen": LangeWiehagen,
    "descriptive": Descriptive,
    "one-variable": OneVariable,
    "regular": Regular,
    "extended-regular": ExtendedRegular,
    "enumeration": Enumeration,
    "finite": Finite,
}


def pattern_learner(method: str = "consistent", tokens: bool = False) -> Learner[Labelled, Pattern]:
    """A new learner, by its name in LEARNERS."""
    if method not in LEARNERS:
        raise InputError(f"there is no method {method!r}", fix=f"The methods are {', '.join(LEARNERS)}.")
    return LEARNERS[method](tokens)
