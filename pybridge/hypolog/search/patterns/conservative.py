"""What the pattern learners that keep their data have in common."""

import math
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from heapq import merge
from itertools import chain, groupby, islice

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.incremental import Learner
from hypolog.search.patterns.matcher import Matcher
from hypolog.search.patterns.shapes import Codebook
from hypolog.task.strings import Labelled
from hypolog.text.pattern import Pattern

MAX_SHORTEST_LETTERS = 20_000

# So many strings are searched on at once; from more, the search starts with the shortest.
_FIRST_WORKING_SET = 32
_ADDED_AT_ONCE = 4
_SORTED_AT_ONCE = 1 << 17

_Shapes = Callable[[list[str], list[str], Deadline], Iterator[str]]
_Search = Callable[[list[str], list[str], Deadline], Pattern | None]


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
        return any(errors(guess, self._unchecked, deadline))

    def _search(self, deadline: Deadline) -> Pattern | None:
        return self._search_with(partial(self._search_on, self._shapes), deadline)

    def _search_with(self, search: _Search, deadline: Deadline) -> Pattern | None:
        sides = [
            (self._in_order(self.positives, deadline), True),
            (self._in_order(self.negatives, deadline), False),
        ]
        if self._shortest > MAX_SHORTEST_LETTERS:
            cause = (
                f"even the shortest string is past the limit of {MAX_SHORTEST_LETTERS:,} letters for a search"
            )
            raise InputError(cause, fix="Use the method lange-wiehagen, or take tokens for letters.")
        working = {label: texts[:_FIRST_WORKING_SET] for texts, label in sides}
        while pattern := search(working[True], working[False], deadline):
            rest = (Labelled(text, label) for texts, label in sides for text in texts[_FIRST_WORKING_SET:])
            refuting = list(islice(errors(pattern, rest, deadline), _ADDED_AT_ONCE))
            if not refuting:
                return pattern
            for text, label in refuting:
                working[label].append(text)
        return None

    def _in_order(self, texts: dict[str, None], deadline: Deadline) -> list[str]:
        """By length, then by the alphabet. One sort of them all could not be stopped at the deadline."""
        runs: dict[int, list[list[str]]] = defaultdict(list)
        for batch in deadline.batches(texts, _SORTED_AT_ONCE):
            for length, run in groupby(sorted(sorted(batch), key=self._length), self._length):
                runs[length].append(list(run))
        ordered = chain.from_iterable(merge(*runs[length]) for length in sorted(runs))
        return list(chain.from_iterable(deadline.batches(ordered)))

    def _search_on(
        self, shapes: _Shapes, positives: list[str], negatives: list[str], deadline: Deadline
    ) -> Pattern | None:
        codebook = Codebook(self.tokens)
        positives, negatives = ([codebook.word(text) for text in texts] for texts in (positives, negatives))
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


def errors(pattern: Pattern, data: Iterable[Labelled], deadline: Deadline) -> Iterator[Labelled]:
    matcher = _matcher(pattern)
    for datum in data:
        deadline.check()
        if (matcher.values(datum.text, deadline) is not None) != datum.positive:
            yield datum


_matcher = lru_cache(maxsize=1)(Matcher)
