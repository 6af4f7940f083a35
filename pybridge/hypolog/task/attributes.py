"""The attributes of a space of rows, and the values that each may take."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from hypolog.text.cells import text_key
from hypolog.text.formulas import At
from hypolog.text.printer import expression_text
from hypolog.text.space_syntax import AttributeValues
from hypolog.text.terms import String, Struct, Term

#: Stands for a value that was not recorded. It meets no condition.
MISSING = "?"
MAX_RANGE = 100_000


@dataclass(frozen=True)
class Group:
    """Values, and groups of them, that have something in common."""

    name: str
    members: tuple["Group | Term", ...]

    @cached_property
    def values(self) -> frozenset[Term]:
        return frozenset(self.leaves())

    def leaves(self) -> Iterator[Term]:
        for member in self.members:
            yield from member.leaves() if isinstance(member, Group) else (member,)


@dataclass(frozen=True)
class Numbers:
    """Any number, or any whole number."""

    whole: bool


Domain: TypeAlias = Group | Numbers | range


@dataclass(frozen=True)
class Attribute:
    name: str
    #: None leaves it to the examples.
    domain: Domain | None = None

    def strangers(self, values: set[Term]) -> set[Term]:
        """Those of `values` that the attribute cannot take."""
        match self.domain:
            case None:
                return set()
            case Group() as group:
                return values - group.values - {MISSING}
            case Numbers(whole):
                return {value for value in values if not _is_number(value, whole)} - {MISSING}
            case range() as numbers:
                return {v for v in values if not _is_number(v, whole=True) or v not in numbers} - {MISSING}


def spelling(value: Term) -> str:
    return value.text if isinstance(value, String) else str(value)


def spelling_key(value: Term) -> str:
    return text_key(spelling(value))


def _is_number(value: Term, whole: bool) -> bool:
    return isinstance(value, int) or (isinstance(value, float) and (not whole or value.is_integer()))


def domain_of(declaration: AttributeValues) -> Domain:
    at = declaration.at
    match declaration.values:
        case "number" | "integer" as kind:
            return Numbers(whole=kind == "integer")
        case Struct("between", (int(low), int(high))):
            if not 0 <= high - low < MAX_RANGE:
                fix = "Write the lower bound first, or declare the attribute as integer."
                raise at.error(f"a range holds from 1 to {MAX_RANGE:,} numbers", fix)
            return range(low, high + 1)
        case tuple(members) if members:
            group = _group("", members, at)
            _check_distinct(group, at)
            return group
    fix = "Write a list such as [red, dark(navy, black)], or number, integer or between(0, 8)."
    raise at.error(f"these are not the values of an attribute: {expression_text(declaration.values)}", fix)


def _group(name: str, members: tuple[Term, ...], at: At) -> Group:
    return Group(name, tuple(_member(member, at) for member in members))


def _member(term: Term, at: At) -> "Group | Term":
    if isinstance(term, Struct) and term.name.isidentifier():
        group = _group(term.name, term.args, at)
        return group if len(group.members) > 1 else group.members[0]
    if not isinstance(term, str | int | float | String) or term == MISSING:
        fix = (
            "A value is a name in lower case or in quotes, or a number; a group is written dark(navy, black)."
        )
        raise at.error(f"{expression_text(term)} cannot be a value", fix)
    return term


def _check_distinct(group: Group, at: At) -> None:
    seen = set()
    for value in group.leaves():
        if value in seen:
            fix = "A value belongs to one group: the hierarchy is a tree."
            raise at.error(f"the value {expression_text(value)} is listed twice", fix)
        seen.add(value)
