"""What a worker does with one block of a log. The results add up to those of the whole log."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from hypolog.deadline import Deadline
from hypolog.result.mining import ParsedBlock
from hypolog.search.mining.catalogue import Catalogue
from hypolog.search.mining.masking import Layout
from hypolog.search.mining.summary import Sampling, Summariser, Summary
from hypolog.search.mining.tally import Tally
from hypolog.task.log import Block
from hypolog.task.log_templates import Template


def sift(block: Block, catalogue: Catalogue, summariser: Summariser, deadline: Deadline) -> Layout | None:
    """Summarises the lines that no template explains. If that is all of them, returns their layout."""
    layout = summariser.add(catalogue.unexplained(block.entries, deadline))
    return None if catalogue.templates else layout


def parsed(
    block: Block, layout: Layout | None, catalogue: Catalogue, given: frozenset[int], deadline: Deadline
) -> ParsedBlock:
    matches = catalogue.match(block.entries, deadline, layout)
    return ParsedBlock(*block, [found._replace(is_new=found.template.id not in given) for found in matches])


class Sifter:
    def __init__(self, templates: Iterable[Template], sampling: Sampling, _: Deadline) -> None:
        self._catalogue, self._sampling = Catalogue(templates), sampling

    def summary(self, block: Block, deadline: Deadline) -> tuple[Summary, Layout | None]:
        summariser = Summariser(self._sampling)
        layout = sift(block, self._catalogue, summariser, deadline)
        return summariser.summary(), layout and {key: array("I", places) for key, places in layout.items()}


class Parser:
    """Sends back only a tally and a digest, as sending every value would cost more than finding it."""

    def __init__(
        self,
        templates: Sequence[Template],
        given: frozenset[int],
        fixed: frozenset[int],
        details: bool,
        digest: Callable[[ParsedBlock], Any],
        _: Deadline,
    ) -> None:
        self._catalogue = Catalogue(templates, fixed)
        self._given, self._details, self._digest = given, details, digest

    def parse(self, work: tuple[Block, Layout | None], deadline: Deadline) -> tuple[Tally, Any]:
        found, tally = parsed(*work, self._catalogue, self._given, deadline), Tally(self._details)
        tally.add(found)
        return tally, self._digest(found)
