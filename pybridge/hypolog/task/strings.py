"""Example strings for the pattern learners, and the files that hold them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place
from hypolog.text.lines import Lines

_BLOCK = 4096
_LABELS = {"+": True, "-": False}
_QUOTED_ROW = re.compile(r'"([+-])"\t"((?:[^"]|"")*+)"\t*')


class Labelled(NamedTuple):
    """One datum of an informant. In a text, all are positive."""

    text: str
    positive: bool = True

    def __str__(self) -> str:
        return ("+" if self.positive else "-") + (" " if "\t" in self.text else "\t") + self.text


class Examples:
    """Strings from a file, one on each line, or from any iterable. They can be walked once."""

    def __init__(self, source: Lines | Iterable[str]) -> None:
        if isinstance(source, str):
            raise InputError("the examples are one string, not a list of strings", fix="Put it in a list.")
        self._source = source
        self.place = Place(source.name) if isinstance(source, Lines) else None
        self.blank = 0
        """The number of blank lines skipped so far."""

    def blocks(self, deadline: Deadline) -> Iterator[list[str]]:
        """In a file, lines that are empty or only white space are no examples."""
        if isinstance(self._source, Lines):
            for block in self._source.blocks(deadline):
                filled = list(filter(str.strip, block))
                self.blank += len(block) - len(filled)
                yield filled
            return
        strings = iter(self._source)
        while block := list(islice(strings, _BLOCK)):
            deadline.check()
            yield block


def read_presentation(
    lines: Lines, informant: bool, tokens: bool, most: int | None, deadline: Deadline
) -> list[Labelled]:
    """A text has a string on each line. An informant has + or -, then a tab or a space, then the string."""
    texts = (line for block in Examples(lines).blocks(deadline) for line in block)
    data = list(islice(_labelled(lines, deadline) if informant else map(Labelled, texts), most))
    if not data:
        raise no_examples(Place(lines.name))
    return [Labelled(" ".join(text.split()), positive) for text, positive in data] if tokens else data


def no_examples(place: Place | None) -> InputError:
    return InputError(
        "there are no example strings: the input is empty or blank", place, "Give one on each line."
    )


def _labelled(lines: Lines, deadline: Deadline) -> Iterator[Labelled]:
    for number, line in enumerate((line for block in lines.blocks(deadline) for line in block), 1):
        if not line.strip():
            continue
        if quoted := _QUOTED_ROW.fullmatch(line):
            yield Labelled(quoted[2].replace('""', '"'), _LABELS[quoted[1]])
            continue
        if line[0] not in _LABELS or line[1:2] not in ("", " ", "\t"):
            fix = "Begin each line with + or -, then a tab or a space, then the string."
            raise InputError("this line has no label", Place(lines.name, number, 1, line), fix)
        text = line[2:].rstrip("\t") if line[1:2] == "\t" else line[2:]  # a spreadsheet's empty cells
        if line[1:2] == "\t" and "\t" in text:
            fix = "Remove it. If the tab is part of the string, put a space after the label, not a tab."
            place = Place(lines.name, number, line.index("\t", 2) + 1, line)
            raise InputError("this line has a third column", place, fix)
        yield Labelled(text, _LABELS[line[0]])
