"""What a version space is made from: a hypothesis language, and evidence in steps."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from numbers import Integral, Real
from typing import NamedTuple, Self, TypeAlias

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place, did_you_mean
from hypolog.task.attributes import MISSING, Attribute, domain_of, spelling_key
from hypolog.task.dependencies import relation_of
from hypolog.task.document import Document
from hypolog.task.hyp_reader import build_document, read_statements
from hypolog.task.model import Relation
from hypolog.text.english import counted
from hypolog.text.facts import Fact, arguments_of
from hypolog.text.formulas import NOWHERE, At, Atom
from hypolog.text.printer import expression_text, formula_text, name_text, statement_text
from hypolog.text.source import Source
from hypolog.text.space_syntax import AttributeValues, RowSpace, TemplateSpace, VocabularySpace
from hypolog.text.syntax import Hypothesis, Statement
from hypolog.text.terms import Term, Var

Arguments: TypeAlias = tuple[Term, ...]


class Labelled(NamedTuple):
    """An example of the target. A table makes very many, so it is a plain tuple."""

    arguments: Arguments
    positive: bool
    at: At = NOWHERE


@dataclass(frozen=True)
class ListedSpace:
    hypotheses: tuple[Hypothesis, ...]

    def heads(self) -> tuple[Atom, ...]:
        return (self.hypotheses[0].definition.head,)


Declared: TypeAlias = TemplateSpace | VocabularySpace | RowSpace | ListedSpace


@dataclass(frozen=True)
class Step:
    """What was added at one time, and is undone at one time."""

    #: All but the examples.
    statements: tuple[Statement, ...] = ()
    examples: tuple[Labelled, ...] = ()
    #: Rows of a table that have no label.
    cases: tuple[Arguments, ...] = ()


@dataclass(frozen=True)
class SpaceTask:
    name: str
    #: The first holds the declaration.
    steps: tuple[Step, ...]
    #: The statements of all steps, and so no examples.
    document: Document
    declared: Declared

    @cached_property
    def target(self) -> Relation:
        return relation_of(self.declared.heads()[0])

    @cached_property
    def statements(self) -> list[Statement]:
        return list(chain.from_iterable(step.statements for step in self.steps))

    @cached_property
    def examples(self) -> list[Labelled]:
        return list(chain.from_iterable(step.examples for step in self.steps))

    @cached_property
    def cases(self) -> list[Arguments]:
        return list(chain.from_iterable(step.cases for step in self.steps))

    @cached_property
    def names(self) -> set[Term]:
        """Every word of the statements, and so every object that they name."""
        return {word for text in map(statement_text, self.statements) for word in re.findall(r"\w+", text)}

    @cached_property
    def attributes(self) -> tuple[Attribute, ...]:
        """Those of a space of rows."""
        head = self.declared.heads()[0].args if isinstance(self.declared, RowSpace) else ()
        attributes = {name.name: Attribute(name.name) for name in head if isinstance(name, Var)}
        for statement in self.document.extensions:
            if not isinstance(statement, AttributeValues):
                continue
            if (known := attributes.get(statement.name)) is None:
                fix = did_you_mean(statement.name, attributes) or "Name it in 'space attributes t(...)'."
                raise statement.at.error(f"the space has no attribute {statement.name}", fix)
            if known.domain not in (None, domain := domain_of(statement)):
                raise statement.at.error(f"the values of {known.name} are already given", "Keep one list.")
            attributes[known.name] = Attribute(known.name, domain)
        return tuple(attributes.values())

    @cached_property
    def _spellings(self) -> dict[int, tuple[set[Term], dict[str, Term]]]:
        """For each attribute that is not declared: the values of the examples, also by `spelling_key`."""
        undeclared = (at for at, attribute in enumerate(self.attributes) if attribute.domain is None)
        columns = {at: {example.arguments[at] for example in self.examples} for at in undeclared}
        return {
            at: (values, {spelling_key(value): value for value in values if isinstance(value, str)})
            for at, values in columns.items()
        }

    def check_spellings(self, rows: Sequence[Labelled]) -> None:
        """Refuse `sunny` where the examples have 'Sunny': it would count as a value that they lack."""
        for position, (values, names) in self._spellings.items():
            for value in dict.fromkeys(row.arguments[position] for row in rows) if names else ():
                if value not in values and (known := names.get(spelling_key(value))) is not None:
                    at = next(row.at for row in rows if row.arguments[position] == value)
                    cause = f"the examples spell this value of {self.attributes[position].name} otherwise"
                    raise at.error(f"{expression_text(value)}: {cause}", f"Write {expression_text(known)}.")

    @property
    def remarks(self) -> tuple[str, ...]:
        document = self.document
        unused = {*document.stated, *document.denied} if isinstance(self.declared, RowSpace) else set()
        return document.remarks + tuple(
            f"{at.place}: a space of rows uses only examples of {self.target}, so {relation} has no effect."
            for relation, at in document.relations.items()
            if relation in unused
        )

    def atom(self, arguments: Arguments) -> Atom:
        return Atom(self.target.name, arguments)

    def example(self, values: Sequence[object], positive: bool) -> Labelled:
        """An example made of Python's strings, numbers and booleans. None and NaN are missing values."""
        if isinstance(values, str) or len(values) != self.target.arity:
            raise InputError(f"{values!r} is not {self.target.arity} values for {self.target}")
        if positive not in (True, False):
            raise InputError(f"a label is True or False, not {positive!r}")
        example = Labelled(tuple(map(_value, values)), bool(positive))
        self._check_values([example])
        return example

    def example_text(self, example: Labelled) -> str:
        return f"{'' if example.positive else 'not '}{formula_text(self.atom(example.arguments))}."

    def step(self, source: Source, deadline: Deadline | None = None) -> Step:
        """The evidence in some .hyp text."""
        return _step(read_statements(source, deadline), self.target)

    def case(self, source: Source) -> Arguments:
        """From one atom of the target, or from its bare arguments."""
        text = source.text.strip().removesuffix(".")
        if self.target.arity and "(" not in text:
            text = f"{name_text(self.target.name)}({text})"
        step = self.step(Source(source.name, f"{text}."))
        if step.statements or [example.positive for example in step.examples] != [True]:
            head = formula_text(self.declared.heads()[0])
            fix = f"Write {head} with a value for each variable. Quote one that has a capital, as 'Red'."
            raise At(source, 0).error(f"a case is one atom of {self.target}", fix)
        self._check_values(step.examples)
        self.check_spellings(step.examples)
        return step.examples[0].arguments

    def with_step(self, step: Step) -> "SpaceTask":
        task = self._with_steps((*self.steps, step), step)
        task._check_values(task.examples if step.statements else step.examples)
        task._check_values([Labelled(case, True) for case in step.cases])
        return task

    def without_last_step(self) -> "SpaceTask":
        return self._with_steps(self.steps[:-1], self.steps[-1])

    def _with_steps(self, steps: tuple[Step, ...], changed: Step) -> "SpaceTask":
        if not changed.statements:
            return replace(self, steps=steps)
        statements = list(chain.from_iterable(step.statements for step in steps))
        declared = _declared(self.name, statements, self.target.name)
        if relation_of(declared.heads()[0]) != self.target:
            raise declared.heads()[0].at.error(f"the target of this space is {self.target}")
        return SpaceTask(self.name, steps, build_document(self.name, statements), declared)

    def _check_values(self, examples: Sequence[Labelled]) -> None:
        for position, attribute in enumerate(self.attributes):
            if attribute.domain is None:
                continue
            if strangers := attribute.strangers({example.arguments[position] for example in examples}):
                example = next(each for each in examples if each.arguments[position] in strangers)
                value = expression_text(example.arguments[position])
                fix = f"Correct it, or allow it in the statement 'attribute {attribute.name}: ...'."
                raise example.at.error(f"{value} is not a value of {attribute.name}", fix)

    @classmethod
    def of(cls, name: str, parts: list[list[Statement]], target: str | None = None) -> Self:
        """Each part is a step. `target` chooses among the hypotheses of a file that declares no space."""
        declared = _declared(name, list(chain.from_iterable(parts)), target)
        steps = tuple(_step(part, relation_of(declared.heads()[0])) for part in parts)
        document = build_document(name, chain.from_iterable(step.statements for step in steps))
        task = cls(name, steps, document, declared)
        task._check_values(task.examples)
        return task


def _value(value: object) -> Term:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Integral):
        return int(value)
    if value is None or (isinstance(value, Real) and math.isnan(value)):
        return MISSING
    if isinstance(value, Real) and math.isfinite(value):
        return float(value)
    raise InputError(f"{value!r} cannot be a value", fix="Give strings, finite numbers, booleans or None.")


def _step(statements: Iterable[Statement], target: Relation) -> Step:
    others, examples = [], []
    for statement in statements:
        if not isinstance(statement, Fact) or statement.name != target.name:
            others.append(statement)
        elif statement.arity == target.arity:
            examples.append(Labelled(arguments_of(statement.text), statement.positive, statement.at))
        else:
            cause = f"{target.name}/{statement.arity} clashes with the target {target}"
            raise statement.at.error(cause, f"Give it {counted(target.arity, 'argument')}.")
    return Step(tuple(others), tuple(examples))


def _declared(name: str, statements: list[Statement], target: str | None) -> Declared:
    rest = [each for each in statements if not isinstance(each, Fact)]
    spaces = list(dict.fromkeys(s for s in rest if isinstance(s, TemplateSpace | VocabularySpace | RowSpace)))
    if len(spaces) > 1:
        cause = f"a space is already declared on {spaces[0].at.seen_from(spaces[1].at)}"
        raise spaces[1].at.error(cause, "Keep one space to a file.")
    hypotheses = dict.fromkeys(each for each in rest if isinstance(each, Hypothesis))
    return spaces[0] if spaces else _listed(list(hypotheses), target, Place(name))


def _listed(hypotheses: list[Hypothesis], target: str | None, place: Place) -> ListedSpace:
    names = list(dict.fromkeys(hypothesis.definition.head.name for hypothesis in hypotheses))
    if not names:
        fix = "Add a line such as 'space t(Y) <-> forall #: p(Y, #, #).', or some hypotheses."
        raise InputError("this declares no space", place, fix)
    if target is None and len(names) > 1:
        raise InputError(f"the hypotheses define {' and '.join(names)}", place, "Choose one with --target.")
    if target not in (None, *names):
        raise InputError(f"no hypothesis defines {target}", place, f"They define {' and '.join(names)}.")
    chosen = target or names[0]
    return ListedSpace(tuple(each for each in hypotheses if each.definition.head.name == chosen))
