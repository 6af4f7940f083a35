"""Unrestricted boolean concepts: any set of rows (Kelly, section 8).

S is the disjunction of the positive rows, and G the negated disjunction of the negative ones.

The rows are numbered, those of the examples first, and a concept is an integer with a bit for each.
The last row's bit is the sign, so that "all but a few" is a small negative number however many
rows there are.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, compress, islice, product
from math import prod
from typing import TypeAlias, TypeVar

from hypolog.errors import InputError
from hypolog.result.space import Answer, Count
from hypolog.search.bitsets import first
from hypolog.search.spaces.languages.scales import equation
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.order import Order
from hypolog.search.spaces.problem import Case, Fault, Problem, Split
from hypolog.search.spaces.workshop import Workshop
from hypolog.task.attributes import Attribute, Group, Numbers
from hypolog.task.space import Arguments, Labelled, SpaceTask
from hypolog.text.printer import formula_text
from hypolog.text.terms import Term, Var, term_text

Concept: TypeAlias = int
_Item = TypeVar("_Item")

#: With more rows than this, a concept has too many neighbours to walk to.
MAX_WALKED_ROWS = 1024

_TRUTH_VALUES: list[list[Term]] = [[0, 1], ["false", "true"], ["no", "yes"]]


class ConceptOrder(Order[Concept]):
    def __init__(self, rows: int) -> None:
        self.rows = rows

    def with_first(self, count: int) -> Concept:
        """The concept of the first `count` rows."""
        return first(count) if count < self.rows else -1

    def bottoms(self) -> list[Concept]:
        return [0]

    def tops(self) -> list[Concept]:
        return [-1]

    def above(self, hypothesis: Concept) -> list[Concept]:
        return [hypothesis | bit for bit in self._bits if not hypothesis & bit]

    def below(self, hypothesis: Concept) -> list[Concept]:
        return [hypothesis ^ bit for bit in self._bits if hypothesis & bit]

    def at_most(self, specific: Concept, general: Concept) -> bool:
        return not specific & ~general

    def level(self, hypothesis: Concept) -> int:
        return hypothesis.bit_count() if hypothesis >= 0 else self.rows - (~hypothesis).bit_count()

    @cached_property
    def _bits(self) -> list[int]:
        if self.rows > MAX_WALKED_ROWS:
            cause = f"with over {MAX_WALKED_ROWS:,} possible rows, the lattice of concepts cannot be walked"
            raise InputError(cause, fix="Use the direct method, and no drawing.")
        return [*(1 << row for row in range(self.rows - 1)), -1 << self.rows - 1]


class BooleanProblem(Problem[Concept]):
    language = "boolean concepts"

    def __init__(self, workshop: Workshop, task: SpaceTask, examples: Sequence[Labelled]) -> None:
        super().__init__(workshop, examples)
        self._task, self.stages = task, len(examples)
        self._positives = {example.arguments for example in examples if example.positive}
        self._negatives = {example.arguments for example in examples if not example.positive}
        self._seen = self._positives | self._negatives
        columns = list(zip(*self._seen, strict=True)) or [()] * task.target.arity
        self._domains = list(map(_domain, task.attributes, columns))
        self._order = ConceptOrder(prod(map(len, self._domains)))
        self._specific = self.order.with_first(len(self._positives))
        self._general = self._specific | ~self.order.with_first(len(self._seen))
        self._equation_text = cache(self._write_equation)

    @property
    def order(self) -> ConceptOrder:
        return self._order

    @property
    def remarks(self) -> tuple[str, ...]:
        pairs = zip(self._task.attributes, self._domains, strict=True)
        names = [a.name for a, values in pairs if a.domain is None and values not in _TRUTH_VALUES]
        if not names or not self.has_converged():
            return ()
        return (f"One concept is left only if the examples have every value of {', '.join(names)}.",)

    def with_examples(self, examples: Sequence[Labelled]) -> "BooleanProblem":
        return BooleanProblem(self.workshop, self._task, examples)

    @cached_property
    def _numbered(self) -> list[Arguments]:
        """The rows of the examples."""
        return [*_in_order(self._positives), *_in_order(self._negatives - self._positives)]

    @cached_property
    def _numbers(self) -> dict[Arguments, int]:
        return {row: number for number, row in enumerate(self._numbered)}

    def _unseen(self) -> Iterator[Arguments]:
        return (row for row in product(*self._domains) if row not in self._seen)

    def fault(self, hypothesis: Concept, stages: range) -> Fault:
        fault = Fault.NONE
        for row, positive, _ in self.examples[stages.start : stages.stop]:
            if hypothesis >> self._numbers[row] & 1 != positive:
                fault |= Fault.TOO_SPECIFIC if positive else Fault.TOO_GENERAL
        return fault

    def is_empty(self) -> bool:
        return len(self._seen) < len(self._positives) + len(self._negatives)

    def specific(self, meter: Meter) -> Iterator[Concept]:
        meter.examine(self._specific)
        return iter([] if self.is_empty() else [self._specific])

    def general(self, meter: Meter) -> Iterator[Concept]:
        meter.examine(self._general)
        return iter([] if self.is_empty() else [self._general])

    def count(self, budget: int) -> Count:
        return Count(1, doublings=self.order.rows - len(self._seen))

    def has_converged(self) -> bool:
        return self.order.rows == len(self._seen)

    def classify(self, case: Arguments) -> Answer:
        if case in self._seen:
            return Answer.YES if case in self._positives else Answer.NO
        return Answer.UNDETERMINED

    def suspects(self) -> list[Labelled]:
        row = _in_order(self._positives & self._negatives)[0]
        return [example for example in self.examples if example.arguments == row]

    def jury(self, count: Count) -> tuple[list[Concept], bool]:
        """Half of the members cover any row that is not an example, as one of these two does."""
        return [self._specific, self._general], True

    def splits(self, members: Sequence[Concept], cases: Iterable[Case]) -> Iterator[Split]:
        return (Split(case, 1, 1) for case in cases if case.arguments not in self._seen)

    def imagined_cases(self, members: Sequence[Concept]) -> Iterator[Case]:
        return map(Case, self._unseen())

    def definition(self, hypothesis: Concept) -> str:
        return f"{formula_text(self._task.declared.heads()[0])} <-> {self._body_text(hypothesis)}"

    def label(self, hypothesis: Concept) -> str:
        if hypothesis in (0, -1):
            return self._body_text(hypothesis)
        return " | ".join(
            term_text(row, " ")[1:-1] for row in self._rows(hypothesis & first(self.order.rows))
        )

    def _rows(self, bits: int) -> Iterator[Arguments]:
        rows = islice(chain(self._numbered, self._unseen()), bits.bit_length())
        return compress(rows, map("1".__eq__, f"{bits:b}"[::-1]))

    def _body_text(self, hypothesis: Concept) -> str:
        if hypothesis in (0, -1):
            return "true" if hypothesis else "false"
        rows = self._rows(~hypothesis if hypothesis < 0 else hypothesis)
        text = " | ".join(map(self._row_text, rows))
        return f"not ({text})" if hypothesis < 0 else text

    def _row_text(self, row: Arguments) -> str:
        self.deadline.check()
        return " & ".join(map(self._equation_text, range(len(row)), row))

    def _write_equation(self, column: int, value: Term) -> str:
        return formula_text(equation(Var(self._task.attributes[column].name), value))


def _domain(attribute: Attribute, column: Sequence[Term]) -> list[Term]:
    """The values that are declared, and those of the examples. An attribute has at least two."""
    domain = attribute.domain
    if isinstance(domain, Numbers):
        cause = f"a boolean space needs finitely many values, and {attribute.name} may be any number"
        raise InputError(cause, fix="List its values, or write between(Low, High).")
    declared = domain.leaves() if isinstance(domain, Group) else domain if isinstance(domain, range) else None
    values = list(dict.fromkeys([*(declared or ()), *_in_order(set(column))]))
    if declared is None and len(values) < 2:
        others = [name for name in ("other1", "other2") if name not in values]
        return next((pair for pair in _TRUTH_VALUES if values and values[0] in pair), [*values, *others][:2])
    return values


def _in_order(items: set[_Item]) -> list[_Item]:
    try:
        return sorted(items)  # type: ignore[type-var]
    except TypeError:  # names and numbers in one column
        return sorted(items, key=repr)
