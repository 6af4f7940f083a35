"""The learning task that every input format is read into."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Protocol, TypeAlias, get_args

from hypolog.errors import Place
from hypolog.task.schema import Schema
from hypolog.text.source import Source

MAX_ARITY = 12
MAX_VARIABLES = 24

#: "constant" is Aleph's #: the argument is always a value from the data.
Mode: TypeAlias = Literal["in", "out", "constant"]

#: What a rule may hold beyond relations over variables.
Extra: TypeAlias = Literal["constants", "thresholds", "inequality", "negation", "universals"]
EXTRAS: frozenset[Extra] = frozenset(get_args(Extra))


class Relation(NamedTuple):
    name: str
    arity: int

    def __str__(self) -> str:
        return f"{self.name}/{self.arity}"


class Atom(NamedTuple):
    """A literal of a rule. Variables are numbered from 0, those of the head first."""

    name: str
    variables: tuple[int, ...]
    #: For a relation that stands for constants, a comparison or a negation: how many atoms that takes,
    #: and how many symbols beside its variables.
    derived: tuple[int, int] | None = None

    @property
    def size(self) -> int:
        return self.derived[0] if self.derived else 1

    @property
    def relation(self) -> Relation:
        return Relation(self.name, len(self.variables))


class Rule(NamedTuple):
    head: Atom
    body: tuple[Atom, ...]

    @property
    def size(self) -> int:
        return 1 + sum(atom.size for atom in self.body)


@dataclass(frozen=True)
class Signature:
    """One way to use a relation, which may have several. What is None comes from the data."""

    relation: Relation
    types: tuple[str, ...] | None = None
    modes: tuple[Mode, ...] | None = None
    place: Place | None = None
    #: The goal that a literal stands for, after its arguments, as in "[A, B, C]-(A = [B|C])".
    #: The relation's name is then only a label, which the background must not define.
    form: str | None = None
    #: The positions, from 0, that may hold a constant, and those of numbers that thresholds may cut.
    categories: frozenset[int] | None = None
    quantities: frozenset[int] | None = None
    #: What is not proved is false. Otherwise it is unknown, and no rule may rest on its failure.
    closed: bool = True
    #: For one that is not closed: the relation that holds of given arguments unless they are known to fail.
    possibly: str | None = None
    #: It holds the stated values of a function of a .hyp file, the value last.
    function: bool = False


class RuleFilter(Protocol):
    """A condition on rules that the search cannot see into. Constants stand as negative variables."""

    def allows(self, rules: Sequence[Rule]) -> bool: ...


@dataclass(frozen=True)
class Bias:
    """The rules that may be learned."""

    targets: tuple[Signature, ...]
    body: tuple[Signature, ...]
    max_variables: int = 6
    max_body: int = 10
    max_clauses: int | None = None
    #: The most clauses that depend on each other, by recursion or through an invented relation.
    max_linked_clauses: int = 3
    #: A variable may stand twice in one literal, as in likes(X, X).
    repeated_variables: bool = True
    #: These head variables must occur in the body.
    required_variables: frozenset[int] = frozenset()
    #: (type, n): a rule has at most n variables of the type.
    type_limits: tuple[tuple[str, int], ...] = ()
    #: No body has these. Variables that are not in the head are numbered in order of occurrence.
    banned: frozenset[Atom] = frozenset()
    filter: RuleFilter | None = None
    #: None leaves it to the learner, which tries recursion but need not rule it out.
    recursion: bool | None = None
    #: A clause calls its own relation at most once.
    linear: bool = False
    #: Rules may hold the constructors that the examples have, such as [H|T] and s(N).
    terms: bool = True
    invention: bool = False
    extras: frozenset[Extra] = frozenset()

    def over_variables(self) -> "Bias":
        """For a search that knows neither constants nor forms. An argument that was a constant is free."""

        def freed(signature: Signature, mode: Mode) -> Signature:
            modes = signature.modes and tuple(mode if own == "constant" else own for own in signature.modes)
            return replace(signature, modes=modes)

        body = tuple(freed(signature, "out") for signature in self.body if not signature.form)
        return replace(self, targets=tuple(freed(target, "in") for target in self.targets), body=body)


@dataclass(frozen=True)
class Task:
    """Background and examples stay Prolog text, which Prolog reads fastest."""

    name: str
    #: A Prolog program. It is run.
    background: Source
    #: pos(Atom) and neg(Atom) facts.
    examples: Source
    bias: Bias
    #: What the reader wants the user to know.
    remarks: tuple[str, ...] = ()
    #: The source says that some labels are wrong.
    noisy: bool = False
    #: Rules are scored on the positives alone. None leaves it to the learner.
    positives_only: bool | None = None
    #: If the target's last argument is the one class of a row: the class, as Prolog text, of a row that
    #: no rule covers.
    fallback: str | None = None
    #: For a task from tables: which column each relation stands for.
    schema: Schema | None = None
