"""Sorts forms into groups that one template can describe.

A group is known by its constant words alone, so values may differ in number and length. Generalising means
striking out words that prove to be values, which makes groups coincide.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from hypolog.deadline import Deadline
from hypolog.search.mining.evidence import LONGEST_PHRASE, Phrase, Place, may_join, weight
from hypolog.search.mining.forms import Form
from hypolog.search.mining.masking import HOLE

_MOST_ROUNDS = 8
_MOST_WORDS = 100
_CLOSERS = {'"': '"', "(": ")", "[": "]", "{": "}"}
_ENCLOSED = re.compile(r""""[^"]*"|[`'][^`']*[`']|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}""")
_WORD = "w"  # no gap has a letter


class Member(NamedTuple):
    form: Form
    positions: Sequence[int]
    """Where the group's words stand among the form's tokens."""


@dataclass(eq=False)
class Group:
    words: Phrase
    gaps: tuple[str, ...]
    """What stands around the words, without spaces and with HOLE for a value."""
    members: list[Member]
    worded: set[int] = field(default_factory=set)
    """The gaps in which words have been found to be values."""

    @property
    def lines(self) -> int:
        return sum(form.sketch.lines for form, _ in self.members)

    def place(self, start: int, stop: int, context: int) -> Place:
        previous = self.words[start - 1] if start else ""
        return Place(previous, self.gaps[start], self.gaps[stop], context, stop == len(self.words))

    def without(self, start: int, stop: int) -> "Group":
        gaps = (*self.gaps[:start], self.gaps[start] + HOLE + self.gaps[stop], *self.gaps[stop + 1 :])
        members = [Member(form, [*kept[:start], *kept[stop:]]) for form, kept in self.members]
        worded = {at if at < start else max(at - stop + start, start) for at in self.worded}
        return Group(self.words[:start] + self.words[stop:], gaps, members, worded | {start})


class _Span(NamedTuple):
    """A place in a sentence frame."""

    before: Phrase
    left: str
    right: str
    after: Phrase


def grouped(forms: Iterable[Form], deadline: Deadline) -> list[Group]:
    """If the deadline passes, the groups are less general than they might be."""
    grouping = _Grouping(map(_group_of, forms))
    for _ in range(_MOST_ROUNDS):
        before = len(grouping.groups)
        for step in (grouping.strike_repeats, grouping.strike_columns, grouping.strike_spans):
            if not deadline.passed:
                step()
        if len(grouping.groups) == before:
            break
    return list(grouping.groups.values())


def _group_of(form: Form) -> Group:
    tokens, positions = form.tokens, form.word_positions()
    marks = tokens[::2]
    if form.message > 1:
        opening = tokens[form.message - 1][-1:]
        marks[form.message // 2] = opening * (opening in _CLOSERS)
    bounds = pairwise([form.message // 2, *[at // 2 + 1 for at in positions], len(marks)])
    gaps = tuple([_unspaced(HOLE.join(marks[low:high])) for low, high in bounds])
    return Group(tuple([tokens[at] for at in positions]), gaps, [Member(form, positions)])


def _unspaced(gap: str) -> str:
    return "" if gap == " " else "".join(gap.split())


class _Grouping:
    def __init__(self, groups: Iterable[Group]) -> None:
        self.groups: dict[Phrase, Group] = {}
        self._values: set[str] = set()
        for group in groups:
            self._add(group)

    def _add(self, group: Group) -> None:
        known = self.groups.setdefault(_key(group), group)
        if known is not group:
            known.members += group.members
            known.worded |= group.worded
            if known.gaps != group.gaps:
                pairs = zip(known.gaps, group.gaps, strict=True)
                known.gaps = tuple(old if HOLE in old or HOLE not in new else new for old, new in pairs)

    def _strike(self, group: Group, spans: Sequence[tuple[int, int]]) -> Group:
        del self.groups[_key(group)]
        for start, stop in reversed(spans):
            self._values.update(group.words[start:stop])
            group = group.without(start, stop)
        return group

    def strike_repeats(self) -> None:
        """Among groups that differ only in the length of a list, whose items all have the same words."""
        lists = defaultdict(list)
        for group in self.groups.values():
            if span := _repeats(group):
                lists[group.words[: span[0]] + group.words[span[1] :]].append((group, span))
        for words, found in lists.items():
            if len(found) + (words in self.groups) > 1:
                for group, span in found:
                    self._add(self.groups.pop(group.words).without(*span))

    def strike_columns(self) -> None:
        """Top down among groups of one layout, which finds several values though no two lines share any."""
        layouts: defaultdict[tuple[str, ...], list[Group]] = defaultdict(list)
        for group in self.groups.values():
            layouts[group.gaps].append(group)
        waiting, struck = list(layouts.values()), []
        while waiting:
            if len(groups := waiting.pop()) < 3:
                continue
            sizes = [len(set(column)) for column in zip(*(group.words for group in groups), strict=True)]
            spans = _runs([size > 1 for size in sizes])
            if spans and self._are_values(groups, spans, sizes.count(1)):
                struck += [self._strike(group, spans) for group in groups]
            elif spans:
                waiting += _split(groups, sizes.index(min(size for size in sizes if size > 1)))
        for group in struck:
            self._add(group)

    def _are_values(self, groups: list[Group], spans: list[tuple[int, int]], context: int) -> bool:
        if len(spans) < 2 or context < len(spans):
            return False
        return all(
            stop - start <= LONGEST_PHRASE
            and HOLE not in "".join(groups[0].gaps[start + 1 : stop])
            and weight(
                groups[0].place(start, stop, context), {g.words[start:stop] for g in groups}, self._values
            )
            >= 1
            for start, stop in spans
        )

    def strike_spans(self) -> None:
        """Bottom up among groups that differ in one place, where their phrases may differ in length."""
        frames = self._frames()
        weights = {span: self._weight(span, groups) for span, groups in frames.items() if len(groups) > 1}
        hosted = [span for span in frames if span.before + span.after in self.groups]
        hopeful = [*(span for span, found in weights.items() if found >= 1), *hosted]
        for span in sorted(hopeful, key=lambda span: (-len(span.before + span.after), -weights.get(span, 0))):
            groups = [group for group in frames[span] if self.groups.get(group.words) is group]
            self._strike_span(span, groups)

    def _strike_span(self, span: _Span, groups: list[Group]) -> None:
        start, place = len(span.before), _place(span)
        host = self.groups.get(span.before + span.after) if place.context else None
        hosted = host is not None and _has_value_between(host.gaps[start], span.left, span.right)
        proved = (host is not None and hosted and start in host.worded) or self._weight(span, groups) >= 1
        if proved or hosted:
            for group in [g for g in groups if may_join(place, _phrase(span, g), self._values, proved)]:
                general = self._strike(group, [(start, len(group.words) - len(span.after))])
                if not proved:
                    general.worded.discard(start)
                self._add(general)

    def _weight(self, span: _Span, groups: list[Group]) -> float:
        return weight(_place(span), [_phrase(span, group) for group in groups], self._values)

    def _frames(self) -> dict[_Span, list[Group]]:
        uses = Counter(chain.from_iterable(set(group.words) for group in self.groups.values()))
        frames: defaultdict[_Span, list[Group]] = defaultdict(list)
        for group in self.groups.values():
            words, gaps = group.words, group.gaps
            for start, stop in _spans(group, [at for at, word in enumerate(words) if uses[word] == 1]):
                frames[_Span(words[:start], gaps[start], gaps[stop], words[stop:])].append(group)
            for span in _enclosures(group):
                if group not in frames[span][-1:]:
                    frames[span].append(group)
        return frames


def _key(group: Group) -> Phrase:
    """Without words, the punctuation is all that there is to go by."""
    return group.words or (HOLE, group.gaps[0] or "".join(group.members[0].form.tokens))


def _repeats(group: Group) -> tuple[int, int] | None:
    """The items of a list after its first. Each has a few words and a value."""
    words = group.words
    if len(set(words)) == len(words) or len(words) > _MOST_WORDS:
        return None
    for size in range(1, LONGEST_PHRASE + 1):
        for start in range(size, len(words) - size + 1):
            item, stop = words[start - size : start], start
            while words[stop : stop + size] == item:
                stop += size
            if stop > start and HOLE in "".join(group.gaps[start - size + 1 : start + 1]):
                return start, stop
    return None


def _spans(group: Group, unique: list[int]) -> Iterator[tuple[int, int]]:
    """Runs of words with no value between them. Words that no other group has must lie inside."""
    size = len(group.words)
    if size > _MOST_WORDS:
        return
    first, last = (unique[0], unique[-1]) if unique else (size - 1, 0)
    for start in range(max(last + 1 - LONGEST_PHRASE, 0), first + 1):
        for stop in range(start + 1, min(start + LONGEST_PHRASE, size) + 1):
            if stop > last and (stop - start < size or size == 1):
                yield start, stop
            if HOLE in group.gaps[stop]:
                break


def _enclosures(group: Group) -> Iterator[_Span]:
    """What stands between quotes or brackets may be one value, however long and mixed it is."""
    words, text = group.words, _WORD.join(group.gaps)
    for found in _ENCLOSED.finditer(text) if len(words) <= _MOST_WORDS else ():
        if inside := found[0].count(_WORD):
            before, after = text[: found.start() + 1], text[found.end() - 1 :]
            start = before.count(_WORD)
            yield _Span(
                words[:start], before.rpartition(_WORD)[2], after.partition(_WORD)[0], words[start + inside :]
            )


def _place(span: _Span) -> Place:
    previous = span.before[-1] if span.before else ""
    return Place(previous, span.left, span.right, len(span.before) + len(span.after), not span.after)


def _phrase(span: _Span, group: Group) -> Phrase:
    return group.words[len(span.before) : len(group.words) - len(span.after)]


def _has_value_between(gap: str, left: str, right: str) -> bool:
    if left.endswith("=" + HOLE) and right.startswith((",", ";", ")", "}", "]")):
        return gap == left + right  # the words go on with a value, up to the end of its field
    inside = gap[len(left) : len(gap) - len(right)]
    return gap.startswith(left) and gap.endswith(right) and inside[:1] == inside[-1:] == HOLE


def _runs(flags: Sequence[bool]) -> list[tuple[int, int]]:
    runs = (list(run) for flag, run in groupby(range(len(flags)), flags.__getitem__) if flag)
    return [(run[0], run[-1] + 1) for run in runs]


def _split(groups: list[Group], column: int) -> Iterable[list[Group]]:
    parts = defaultdict(list)
    for group in groups:
        parts[group.words[column]].append(group)
    return parts.values()
