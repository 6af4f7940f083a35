"""Decides whether the phrases that fill one place of a message are values or wording.

A program has few wordings for one sentence frame and may have any number of values, so the evidence is the
number of different phrases that read as names. The less the place itself suggests a name, the more it takes.
"""

from collections.abc import Collection, Set
from typing import NamedTuple, TypeAlias

from hypolog.search.mining import lexicon

Phrase: TypeAlias = tuple[str, ...]

LONGEST_PHRASE = 4

_QUOTES = ('""', "''", "`'", "``")
_LEADING = lexicon.PREPOSITIONS | lexicon.THINGS | lexicon.SORTS
_WHEN_ANNOUNCED = 2
_WHEN_LIKELY = 3
_ANYWHERE = 5
_WHEN_UNLIKELY = 9
_WITHOUT_CONTEXT = 50


class Place(NamedTuple):
    previous: str
    """The word before, if there is one."""
    left: str
    right: str
    """The punctuation and values on either side, without spaces."""
    context: int
    """How many words the lines share."""
    is_last: bool
    """Whether no word follows."""

    @property
    def is_enclosed(self) -> bool:
        return self.left[-1:] + self.right[:1] in ("()", "[]", "<>", "{}") or self.is_quoted

    @property
    def is_quoted(self) -> bool:
        """The quotes of `msg="..."` are round the message itself."""
        return self.left[-1:] + self.right[:1] in _QUOTES and self.previous.lower() not in lexicon.SAYING

    @property
    def ends_field(self) -> bool:
        return self.right.startswith((",", ";", ")", "]", "}", '"')) or (
            self.is_last and self.right in ("", ".")
        )

    @property
    def is_field(self) -> bool:
        """Whether it is all that follows `key:`."""
        return bool(self.previous) and self.left.endswith(":") and self.ends_field

    @property
    def is_sort(self) -> bool:
        return self._follows(lexicon.SORTS)

    @property
    def is_announced(self) -> bool:
        return self._follows(lexicon.NAMING)

    def _follows(self, words: Set[str]) -> bool:
        return self.previous.lower() in words and self.left.strip("\"'([<") in ("", ":")

    @property
    def is_first(self) -> bool:
        return not self.previous and not self.is_enclosed

    def needed(self) -> int:
        if not self.context:
            return _ANYWHERE if self.is_enclosed else _WITHOUT_CONTEXT
        if self.is_announced:
            return _WHEN_ANNOUNCED
        if self.context == 1 or self.is_first:
            return _ANYWHERE if self.is_enclosed else _WHEN_UNLIKELY
        if self.is_field or self.is_quoted or (self.is_sort and self.ends_field):
            return _WHEN_ANNOUNCED
        return _WHEN_LIKELY if self.is_enclosed or self._follows(_LEADING) else _ANYWHERE


def is_name(place: Place, phrase: Phrase, values: Set[str]) -> bool:
    """`values` are the words that have been found to be values elsewhere."""
    if not any(lexicon.is_prose(word) and word not in values for word in phrase):
        return True
    if len(phrase) > 1:
        return False
    if lexicon.is_function_word(phrase[0]):
        return place.is_field and phrase[0].lower() in lexicon.SWITCHES
    return (place.is_sort and place.left == ":") or (_is_symbol(place, phrase) and place.context > 1)


def _is_symbol(place: Place, phrase: Phrase) -> bool:
    """Whether it is in capitals amid other text, as the members of an enumeration are."""
    return len(phrase) == 1 and phrase[0].isupper() and bool(place.previous) and not place.previous.isupper()


def weight(place: Place, phrases: Collection[Phrase], values: Set[str]) -> float:
    """At least 1 if the phrases are values."""
    if not place.is_enclosed and any(len({phrase[at] for phrase in phrases}) == 1 for at in (0, -1)):
        return 0  # the shared word is no part of a value
    names = [phrase for phrase in phrases if is_name(place, phrase, values)]
    if 2 * len(names) <= len(phrases):
        return 0
    if not place.context and not place.is_enclosed and any(len(phrase) > 1 for phrase in phrases):
        return 0
    count = sum(1 if place.is_enclosed or len(name) == 1 or _is_title(name) else 0.5 for name in names)
    familiar = sum(set(name) <= values for name in names) if place.context else 0
    needed = place.needed()
    if place.context > 1 and all(_is_symbol(place, phrase) for phrase in phrases):
        needed = min(needed, _WHEN_LIKELY)
    return max(count / needed, familiar / _WHEN_ANNOUNCED if 2 * familiar > len(phrases) else 0)


def may_join(place: Place, phrase: Phrase, values: Set[str], proved: bool) -> bool:
    """Whether it is one more value of a place that has some. `proved` says that words are among them."""
    if place.is_enclosed and proved:
        return True
    if place.is_enclosed and place.context > 1:
        return is_name(place, phrase, values)
    if len(phrase) == 1 and (place.is_announced or (proved and not lexicon.is_function_word(phrase[0]))):
        return True
    if len(phrase) == 1 and phrase[0] in lexicon.PLACEHOLDERS and not place.is_first:
        return True
    if not is_name(place, phrase, values):
        return False
    if proved:
        return len(phrase) == 1 or (place.context > 0 and (place.context >= len(phrase) or _is_title(phrase)))
    if place.is_first:
        return place.context > 1 and len(phrase) == 1 and not phrase[0].istitle()
    return place.needed() <= _ANYWHERE and (len(phrase) == 1 or _is_title(phrase))


def _is_title(phrase: Phrase) -> bool:
    return all(word.istitle() for word in phrase)
