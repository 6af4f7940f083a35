"""The hypotheses that a file spells out, ordered by entailment."""

from functools import cached_property

from hypolog.errors import InputError, Place
from hypolog.search.check.order import entails, logic_of
from hypolog.search.spaces.languages.judged import JudgedLanguage
from hypolog.search.spaces.order import Order
from hypolog.search.spaces.tabled_order import TabledOrder
from hypolog.search.spaces.workshop import Workshop
from hypolog.task.space import SpaceTask
from hypolog.text.syntax import Definition, Hypothesis

MAX_HYPOTHESES = 300


class Listed(JudgedLanguage[int]):
    """A hypothesis is its position. Of those that are equivalent, the one whose name sorts first stays."""

    name = "written hypotheses"

    def __init__(self, workshop: Workshop, task: SpaceTask, hypotheses: tuple[Hypothesis, ...]) -> None:
        super().__init__(workshop, task)
        if len(hypotheses) > MAX_HYPOTHESES:
            raise InputError(
                f"this has more than the limit of {MAX_HYPOTHESES:,} hypotheses", Place(task.name)
            )
        self._hypotheses = sorted(hypotheses, key=lambda hypothesis: hypothesis.name)

    def formula(self, hypothesis: int) -> Definition:
        return self._hypotheses[hypothesis].definition

    def label(self, hypothesis: int) -> str:
        return self._hypotheses[hypothesis].name

    @cached_property
    def order(self) -> Order[int]:
        """Each pair is put to the test only if the pairs before it leave it open."""
        count = len(self._hypotheses)
        as_general = [1 << position for position in range(count)]
        with self.workshop.world(self.task) as world, logic_of(world) as logic:
            for lower in range(count):
                for upper in range(count):
                    if not as_general[lower] >> upper & 1:
                        follows = entails(logic, self.formula(lower), self.formula(upper))
                        as_general[lower] |= as_general[upper] if follows else 0
                        if follows is None:
                            self.remarks = (
                                "Some entailments are undecided: S or G may hold more than it must.",
                            )
        for middle in range(count):  # an undecided pair may follow from two decided ones
            for lower in range(count):
                as_general[lower] |= as_general[middle] * (as_general[lower] >> middle & 1)
        return TabledOrder(range(count), as_general)
