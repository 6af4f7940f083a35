"""Conjunctions of conditions on attributes, ordered by generality (Mitchell's setting)."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, chain, pairwise, product
from typing import TypeAlias

from hypolog.search.spaces.languages.features import Feature
from hypolog.search.spaces.order import Order
from hypolog.task.space import Arguments
from hypolog.text.formulas import conjunction
from hypolog.text.printer import formula_text

#: A condition from each scale.
Conjunction: TypeAlias = tuple[int, ...]

#: The conjunction that covers nothing.
NOTHING: Conjunction = ()


class AttributeOrder(Order[Conjunction]):
    def __init__(self, features: Sequence[Feature]) -> None:
        self.features = features
        self.scales = [scale for feature in features for scale in feature.scales]
        #: For each scale, the position of its attribute; and for each attribute, its scales.
        self.columns = [column for column, feature in enumerate(features) for _ in feature.scales]
        ends = accumulate(len(feature.scales) for feature in features)
        self.spans = [slice(*pair) for pair in pairwise([0, *ends])]
        self.top = (0,) * len(self.scales)
        self._conditions_text = cache(self._write_conditions)

    def of_row(self, row: Arguments) -> Conjunction:
        """The most specific conjunction that covers the row."""
        return tuple(
            [scale.node(row[column]) for scale, column in zip(self.scales, self.columns, strict=True)]
        )

    def join(self, one: Conjunction, other: Conjunction) -> Conjunction:
        return tuple([scale.join(nodes) for scale, *nodes in zip(self.scales, one, other, strict=True)])

    def is_satisfiable(self, hypothesis: Conjunction) -> bool:
        return all(
            f.is_satisfiable(hypothesis[span]) for f, span in zip(self.features, self.spans, strict=True)
        )

    def bottoms(self) -> list[Conjunction]:
        return [NOTHING]

    def tops(self) -> list[Conjunction]:
        return [self.top]

    def above(self, hypothesis: Conjunction) -> Iterator[Conjunction]:
        if hypothesis == NOTHING:
            for parts in product(*(feature.narrowest() for feature in self.features)):
                yield tuple(chain.from_iterable(parts))
        for position, node in enumerate(hypothesis):
            if node:
                yield replaced(hypothesis, position, self.scales[position].parent(node))

    def below(self, hypothesis: Conjunction) -> list[Conjunction]:
        if hypothesis == NOTHING:
            return []
        lower = (
            replaced(hypothesis, position, child)
            for position, node in enumerate(hypothesis)
            for child in self.scales[position].children(node)
        )
        return list(filter(self.is_satisfiable, lower)) or [NOTHING]

    def at_most(self, specific: Conjunction, general: Conjunction) -> bool:
        if not specific or not general:
            return not specific
        return all(s.covers(high, low) for s, high, low in zip(self.scales, general, specific, strict=True))

    def level(self, hypothesis: Conjunction) -> int:
        if hypothesis == NOTHING:
            return -sum(scale.size for scale in self.scales)
        return -sum(scale.depth(node) for scale, node in zip(self.scales, hypothesis, strict=True))

    def body_text(self, hypothesis: Conjunction) -> str:
        if hypothesis == NOTHING:
            return "false"
        texts = (self._conditions_text(column, hypothesis[span]) for column, span in enumerate(self.spans))
        return " & ".join(filter(None, texts)) or "true"

    def _write_conditions(self, column: int, nodes: Conjunction) -> str:
        """As text that can stand in a longer conjunction."""
        conditions = self.features[column].conditions(nodes)
        return formula_text(conjunction(*conditions, conjunction())).removesuffix("true").removesuffix(" & ")

    def label(self, hypothesis: Conjunction) -> str:
        if hypothesis == NOTHING:
            return "false"
        return ", ".join(f.label(hypothesis[span]) for f, span in zip(self.features, self.spans, strict=True))


def replaced(hypothesis: Conjunction, position: int, node: int) -> Conjunction:
    return (*hypothesis[:position], node, *hypothesis[position + 1 :])
