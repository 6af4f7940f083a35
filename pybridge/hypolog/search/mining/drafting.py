"""From a summary to patterns that cover every line in it."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from hypolog.deadline import Deadline
from hypolog.search.mining import naming
from hypolog.search.mining.alignment import Blank, Piece, pieces_of
from hypolog.search.mining.families import families, is_column
from hypolog.search.mining.forms import Form, forms_of
from hypolog.search.mining.grouping import Group, grouped
from hypolog.search.mining.masking import HOLE, have_words
from hypolog.search.mining.summary import Summary
from hypolog.task.log_templates import Template
from hypolog.text.pattern import Pattern, Variable

# Each character that two values share by chance is about a one-in-ten event.
_REPEATED_CHARACTERS = 8
_MOST_REPEATS = 3
_FEW = 1000


class Draft(NamedTuple):
    pattern: Pattern
    optional: frozenset[str]
    lines: int
    example: str
    wordless: frozenset[str]

    def template(self, number: int, pinned: bool = False) -> Template:
        return Template(number, self.pattern, self.optional, pinned, self.example, self.wordless)


def drafts(summary: Summary, deadline: Deadline, singles: bool = True) -> list[Draft]:
    """The most frequent first. Without `singles`, none for a message that was seen once."""
    forms = forms_of(summary)
    column = is_column(forms)
    groups = sorted((_column_groups if column else grouped)(forms, deadline), key=lambda group: -group.lines)
    recurring = sum(group.lines > 1 for group in groups)
    if summary.dropped and 2 * (len(groups) - recurring) > sum(group.lines for group in groups):
        del groups[recurring + _FEW :]  # a sample of unrelated lines says nothing of the others
    found: list[Draft] = []
    for group in groups:
        if (group.lines == 1 and not singles) or (len(found) >= _FEW and deadline.passed):
            break
        draft = _draft(group)
        if column or not _takes_any_line(draft):
            found.append(draft)
    return sorted(found, key=lambda draft: (-draft.lines, str(draft.pattern)))


def _takes_any_line(draft: Draft) -> bool:
    """Once saved, it would hide all that is new."""
    return len(draft.pattern.parts) == len(draft.pattern.variables) == 1 and not draft.wordless


def _column_groups(forms: Sequence[Form], deadline: Deadline) -> list[Group]:
    others = grouped([form for form in forms if not form.is_identifier], deadline)
    return [*families([form for form in forms if form.is_identifier]), *others]


def _draft(group: Group) -> Draft:
    pieces = _tidied(pieces_of(group))
    owners = _owners(pieces)
    firsts = list(dict.fromkeys(owners.values()))
    names = dict(zip(firsts, naming.distinct(_suggestions(pieces, firsts)), strict=True))
    parts = (p if isinstance(p, str) else Variable(names[owners[at]]) for at, p in enumerate(pieces))
    optional = (names[at] for at, p in enumerate(pieces) if isinstance(p, Blank) and p.optional)
    form = group.members[0].form
    wordless = map(names.__getitem__, _wordless(group, pieces, firsts))
    example = form.samples(0, len(form.tokens))[0].replace(HOLE, "...")
    return Draft(Pattern(tuple(parts)), frozenset(optional), group.lines, example, frozenset(wordless))


def _wordless(group: Group, pieces: list[Piece], positions: list[int]) -> Iterable[int]:
    """Where the constants are too few to keep other lines out, the variables must."""
    if all(form.is_identifier and "@" not in form.tokens for form, _ in group.members):
        # After a variable that takes words, a match may put the numbers elsewhere.
        return takewhile(lambda at: _is_wordless(pieces[at]), positions)
    return () if group.words else (at for at in positions if _is_wordless(pieces[at]))


def _is_wordless(piece: Piece) -> bool:
    if isinstance(piece, str) or piece.has_words:
        return False
    return not any(have_words(piece.samples)) and HOLE not in "".join(piece.samples)


def _tidied(pieces: Iterable[Piece]) -> list[Piece]:
    """Constants, which may be empty, and blanks by turns: nothing could divide two blanks that touch."""
    tidy: list[Piece] = [""]
    for piece in pieces:
        last = tidy[-1]
        assert isinstance(last, str)
        if isinstance(piece, str):
            tidy[-1] = last + piece
        elif not last and len(tidy) > 1 and isinstance(other := tidy[-2], Blank):
            samples = [a + b for a, b in zip(other.samples, piece.samples, strict=True)]
            tidy[-2] = replace(
                other,
                samples=samples,
                identity=None,
                has_words=True,
                optional=other.optional and piece.optional,
            )
        else:
            tidy += [piece, ""]
    return tidy


def _owners(pieces: list[Piece]) -> dict[int, int]:
    """For the position of each blank, that of the first one with the same variable."""
    firsts: dict[Hashable, int] = {}
    owners: dict[int, int] = {}
    repeats = 0
    for at, piece in enumerate(pieces):
        if isinstance(piece, Blank):
            owners[at] = at
            if piece.identity and repeats < _MOST_REPEATS and _is_beyond_chance(piece.samples):
                owners[at] = firsts.setdefault(piece.identity, at)
                repeats += owners[at] != at
    return owners


def _is_beyond_chance(samples: Sequence[str]) -> bool:
    """One value that never changes shows nothing, so the longest is left out."""
    return sum(sorted(map(len, set(samples)))[:-1]) >= _REPEATED_CHARACTERS


def _suggestions(pieces: list[Piece], positions: list[int]) -> Iterable[str]:
    name = ""
    for at in positions:
        before, blank, after = pieces[at - 1 : at + 2]
        assert isinstance(before, str) and isinstance(blank, Blank) and isinstance(after, str)
        name = naming.suggested(before, after, blank.samples, name)
        yield name
