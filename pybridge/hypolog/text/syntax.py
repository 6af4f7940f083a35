"""The statements of a .hyp file. Facts are in facts.py, and those about spaces in space_syntax.py."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from hypolog.text.facts import Fact
from hypolog.text.formulas import Atom, Formula, Located
from hypolog.text.terms import Struct, Term

MAX_RELATION_ARITY = 1000


@dataclass(frozen=True)
class Definition(Located):
    """`head <-> body`. The head's arguments are distinct variables, the only free ones of the body."""

    head: Atom
    body: Formula


@dataclass(frozen=True)
class Hypothesis(Located):
    name: str
    definition: Definition


@dataclass(frozen=True)
class BackgroundRule(Located):
    """`head :- body`. A fact with variables has the body `true`."""

    head: Atom
    body: Formula


@dataclass(frozen=True)
class FunctionValue(Located):
    """`term = value`, or if it is not positive, `term != value`."""

    term: Struct
    value: Term
    positive: bool = True


@dataclass(frozen=True)
class Declaration(Located):
    """`keyword name/arity`."""

    keyword: Literal["target", "open", "function", "use"]
    name: str
    arity: int


@dataclass(frozen=True)
class Pattern(Located):
    """`complete part_of(_, a)`, `type parent(person, person)` or `mode parent(in, out)`."""

    keyword: Literal["complete", "type", "mode"]
    atom: Atom


@dataclass(frozen=True)
class Setting(Located):
    name: str
    value: Term


@dataclass(frozen=True)
class Include(Located):
    path: str


@dataclass(frozen=True)
class Extension(Located):
    """The base of statements that another grammar file adds. A document keeps them in order."""

    def heads(self) -> tuple[Atom, ...]:
        """Atoms whose relations this statement makes targets."""
        return ()

    def formulas(self) -> tuple[Formula, ...]:
        """The other formulas in it, whose arities must agree with the rest of the file."""
        return ()

    def text(self) -> str:
        """The statement, without its full stop."""
        raise NotImplementedError


Statement: TypeAlias = (
    Fact | Hypothesis | BackgroundRule | FunctionValue | Declaration | Pattern | Setting | Include | Extension
)
