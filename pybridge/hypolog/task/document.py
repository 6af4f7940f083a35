"""A .hyp file as a checked value: its statements, sorted by what they say."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from hypolog.task.dependencies import Dependencies
from hypolog.task.model import Relation
from hypolog.text.facts import arguments_of, arguments_text
from hypolog.text.formulas import ANONYMOUS, At, Atom
from hypolog.text.syntax import BackgroundRule, Extension, FunctionValue, Hypothesis, Setting
from hypolog.text.terms import Struct, Term, Var


class Rows:
    """The distinct argument tuples of some facts, in the order of the file."""

    def __init__(self) -> None:
        #: By their canonical text (see text/facts.py), which spares bulk facts from becoming terms.
        self.places: dict[str, At] = {}

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[tuple[Term, ...]]:
        return map(arguments_of, self.places)

    def __contains__(self, args: tuple[Term, ...]) -> bool:
        return arguments_text(args) in self.places


@dataclass(frozen=True)
class Example:
    atom: Atom
    positive: bool


@dataclass(frozen=True)
class Document:
    name: str
    #: Every relation that the file declares, states or uses, with its first mention. Targets included.
    relations: Mapping[Relation, At]
    #: Those declared, and the heads of hypotheses and spaces.
    targets: tuple[Relation, ...]
    #: Facts and `not` facts. Those of a target are its examples.
    stated: Mapping[Relation, Rows]
    denied: Mapping[Relation, Rows]
    rules: tuple[BackgroundRule, ...]
    hypotheses: tuple[Hypothesis, ...]
    #: The relations that are declared open. See `dependencies.open` for those that are derived from them.
    open: frozenset[Relation]
    complete: Mapping[Relation, tuple[Atom, ...]]
    functions: Mapping[Relation, At]
    values: tuple[FunctionValue, ...]
    types: Mapping[Relation, Atom]
    modes: Mapping[Relation, Atom]
    #: The relations that `use` lists, if there is any.
    usable: Mapping[Relation, At]
    settings: Mapping[str, Setting]
    extensions: tuple[Extension, ...]
    remarks: tuple[str, ...]

    @cached_property
    def dependencies(self) -> Dependencies:
        return Dependencies(self.rules, self.open, frozenset(self.functions))

    def examples(self, target: Relation) -> list[Example]:
        """In the order of the file."""
        found = [
            Example(Atom(target.name, arguments_of(text), at=at), positive)
            for positive, facts in ((True, self.stated), (False, self.denied))
            for text, at in facts.get(target, Rows()).places.items()
        ]
        return sorted(found, key=lambda example: (example.atom.at.source.name, example.atom.at.offset))

    def is_complete(self, atom: Atom) -> bool:
        """Whether `complete` says that the ground `atom` is false unless it is stated or derived."""
        patterns = self.complete.get(Relation(atom.name, len(atom.args)), ())
        return any(matches(pattern.args, atom.args, {}) for pattern in patterns)


def matches(pattern: Term, term: Term, bindings: dict[Var, Term]) -> bool:
    """Whether `term` is an instance of `pattern`."""
    match pattern, term:
        case Var() as variable, _:
            return variable == ANONYMOUS or bindings.setdefault(variable, term) == term
        case Struct("[|]", parts), tuple(items) if items:
            return matches(parts, (items[0], items[1:]), bindings)
        case Struct(name, parts), Struct(other, args):
            return name == other and matches(parts, args, bindings)
        case tuple(parts), tuple(items):
            return len(parts) == len(items) and all(
                matches(part, item, bindings) for part, item in zip(parts, items, strict=True)
            )
    return pattern == term and type(pattern) is type(term)
