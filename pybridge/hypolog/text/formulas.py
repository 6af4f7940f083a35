"""First-order formulas. Two formulas are equal if they say the same, wherever they were written."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from hypolog.errors import InputError, Place
from hypolog.text.source import Source
from hypolog.text.terms import Struct, Term, Var, struct, variables

#: A slot of a template, which stands for any quantified variable.
SLOT = Var("#")
ANONYMOUS = Var("_")


class At(NamedTuple):
    """Where something was written. The line is worked out only when it is needed."""

    source: Source
    offset: int

    @property
    def place(self) -> Place:
        return self.source.place_at(self.offset)

    def error(self, cause: str, fix: str = "") -> InputError:
        return InputError(cause, self.place if self.source.name else None, fix)

    def seen_from(self, other: "At") -> str:
        """'line 3', with the file if `other` is in another."""
        place = self.place
        return f"line {place.line}" + ("" if self.source is other.source else f" of {place.file}")


NOWHERE = At(Source("", ""), 0)


@dataclass(frozen=True)
class Located:
    at: At = field(default=NOWHERE, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Atom(Located):
    """A relation applied to terms. `true` and `false` are atoms too."""

    name: str
    args: tuple[Term, ...] = ()

    @property
    def term(self) -> Struct | str:
        return struct(self.name, *self.args)


@dataclass(frozen=True)
class Compare(Located):
    """`left operator right`, where the operator is one of Prolog's comparisons, `is`, `=` or `!=`."""

    operator: str
    left: Term
    right: Term

    @property
    def args(self) -> tuple[Term, Term]:
        return self.left, self.right


@dataclass(frozen=True)
class Not(Located):
    body: "Formula"


@dataclass(frozen=True)
class Connective(Located):
    """`&` and `|` have two or more parts, `->` and `<->` two."""

    operator: Literal["&", "|", "->", "<->"]
    parts: tuple["Formula", ...]


@dataclass(frozen=True)
class Quantified(Located):
    quantifier: Literal["exists", "forall"]
    variables: tuple[Var, ...]
    body: "Formula"


@dataclass(frozen=True)
class IfThenElse(Located):
    """Prolog's `(If -> Then ; Else)`. Only rules have it."""

    parts: tuple["Formula", "Formula", "Formula"]


@dataclass(frozen=True)
class Collect(Located):
    """Prolog's findall/3 or aggregate_all/3. Only rules have it."""

    name: str
    template: Term
    body: "Formula"
    result: Term

    @property
    def args(self) -> tuple[Term, Term]:
        return self.template, self.result


Formula: TypeAlias = Atom | Compare | Not | Connective | Quantified | IfThenElse | Collect

TRUE = Atom("true")
FALSE = Atom("false")


def conjunction(*parts: Formula) -> Formula:
    return Connective("&", parts) if len(parts) > 1 else parts[0] if parts else TRUE


def disjunction(*parts: Formula) -> Formula:
    return Connective("|", parts) if len(parts) > 1 else parts[0] if parts else FALSE


def quantify(quantifier: Literal["exists", "forall"], bound: tuple[Var, ...], body: Formula) -> Formula:
    return Quantified(quantifier, bound, body) if bound else body


def parts_of(formula: Formula) -> tuple[Formula, ...]:
    if isinstance(formula, Atom | Compare):
        return ()
    return formula.parts if isinstance(formula, Connective | IfThenElse) else (formula.body,)


def subformulas(formula: Formula) -> Iterator[Formula]:
    """The formula and all that it holds, from left to right."""
    waiting = [formula]
    while waiting:
        yield (current := waiting.pop())
        waiting.extend(reversed(parts_of(current)))


def atoms(formula: Formula) -> Iterator[Atom]:
    return (part for part in subformulas(formula) if isinstance(part, Atom))


def arguments(formula: Formula) -> Iterator[tuple[Term, At]]:
    """Each term that is an argument of an atom or a comparison, with the place of that."""
    for part in subformulas(formula):
        if isinstance(part, Atom | Compare | Collect):
            yield from ((term, part.at) for term in part.args)


def free_occurrences(formula: Formula, bound: frozenset[Var] = frozenset()) -> Iterator[tuple[Var, At]]:
    if isinstance(formula, Atom | Compare | Collect):
        yield from ((variable, formula.at) for variable in variables(formula.args) if variable not in bound)
    elif isinstance(formula, Quantified):
        bound = bound.union(formula.variables)
    for part in parts_of(formula):
        yield from free_occurrences(part, bound)


def free_variables(formula: Formula) -> tuple[Var, ...]:
    """In order of first occurrence."""
    return tuple(dict.fromkeys(variable for variable, _ in free_occurrences(formula)))
