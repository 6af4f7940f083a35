"""The default learner: consistent, and as plain to read as the negatives allow."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, pairwise

from hypolog.deadline import Deadline
from hypolog.search.patterns.conservative import errors
from hypolog.search.patterns.consistent import Consistent
from hypolog.search.patterns.lange_wiehagen import LangeWiehagen
from hypolog.search.patterns.shapes import ANY
from hypolog.search.patterns.wording import worded_pattern
from hypolog.task.strings import Labelled
from hypolog.text.pattern import Pattern, Variable

# Strings over so few letters are formal ones, in which every position may count.
_FEW_LETTERS = 4
# Fewer strings of one length may well repeat a letter by chance.
_ENOUGH_FOR_REPEATS = 5
_ENOUGH_FOR_LETTERS = 20


class Readable(Consistent):
    """Where no plain pattern excludes the negatives, it searches as Consistent does."""

    def _search(self, deadline: Deadline) -> Pattern | None:
        letters = "".join(set(chain.from_iterable(map("".join, deadline.batches(self.positives)))))
        if self.tokens or len(letters) <= _FEW_LETTERS or max(letters) >= ANY:
            return super()._search(deadline)
        if _has_words(letters, len(self.positives)) and (worded := self._search_with(self._worded, deadline)):
            return self._by_columns(worded, deadline) or worded
        pattern = super()._search(deadline)
        return pattern and _merged(pattern, lambda wider: _excludes(wider, self.negatives, deadline))

    def _worded(self, positives: list[str], negatives: list[str], deadline: Deadline) -> Pattern | None:
        self.draft = worded_pattern(positives, deadline)
        return self.draft if _excludes(self.draft, negatives, deadline) else None

    def _by_columns(self, worded: Pattern, deadline: Deadline) -> Pattern | None:
        """The pattern of the shortest strings, if it fits and shows repeats that lie inside words."""
        learner, shortest = LangeWiehagen(), [text for text in self.positives if len(text) == self._shortest]
        learner.observe_positives(shortest)
        guess = learner.guess()
        if guess is None or len(shortest) < _ENOUGH_FOR_REPEATS:
            return None
        pattern = _merged(guess, lambda _: True)
        # Numbers that count up together share digits, but are still values of their own.
        values = (
            letter for symbol, letter in zip(guess.symbols, shortest[0], strict=True) if symbol != letter
        )
        better = _repeats(pattern) > _repeats(worded) and not any(map(str.isdigit, values))
        if not better or any(errors(pattern, map(Labelled, self.positives), deadline)):
            return None
        return pattern if _excludes(pattern, self.negatives, deadline) else None


def _has_words(letters: str, strings: int) -> bool:
    """Without punctuation, changes of case and digits guide the eye, until there are strings enough."""
    one_kind = letters.isdigit() or (letters.isalpha() and letters in (letters.lower(), letters.upper()))
    return not letters.isalnum() or (not one_kind and strings < _ENOUGH_FOR_LETTERS)


def _excludes(pattern: Pattern, negatives: Iterable[str], deadline: Deadline) -> bool:
    return not any(errors(pattern, (Labelled(text, False) for text in negatives), deadline))


def _repeats(pattern: Pattern) -> int:
    return sum(pattern.occurrences.values()) - len(pattern.variables)


def _merged(pattern: Pattern, allowed: Callable[[Pattern], bool]) -> Pattern:
    """Two variables that only ever stand side by side become one, which covers no less."""
    counts = pattern.occurrences
    inseparable = [
        right.name
        for (left, right), times in Counter(pairwise(pattern.parts)).items()
        if isinstance(left, Variable) and isinstance(right, Variable)
        if times == counts[left.name] == counts[right.name]
    ]
    if allowed(wider := pattern.substitute(dict.fromkeys(inseparable, ""))):
        return wider.canonical()
    for name in inseparable:
        if allowed(wider := pattern.substitute({name: ""})):
            pattern = wider
    return pattern.canonical()
