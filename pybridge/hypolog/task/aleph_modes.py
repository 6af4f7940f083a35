"""Mode declarations, and the signatures that say the same."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hypolog.errors import InputError, Place
from hypolog.task.aleph_program import Declaration
from hypolog.task.model import MAX_ARITY, Mode, Relation, Signature
from hypolog.text.terms import Struct, Term, Var, term_text

_MARKS: dict[str, Mode] = {"+": "in", "-": "out", "#": "constant"}
#: To the search, a type of this name matches every other. To Aleph it is a name like any other.
EVERY_TYPE = "any"


class Slot(NamedTuple):
    """One +type, -type or #type."""

    mode: Mode
    type: str


@dataclass(frozen=True)
class ModeDeclaration:
    relation: Relation
    arguments: tuple[Term, ...]
    recall: float
    place: Place

    def signature(self) -> Signature:
        plain = [slot for argument in self.arguments if (slot := slot_of(argument))]
        if len(plain) == self.relation.arity and self.relation.name[:1].isalpha():
            return _signature(self.relation.name, plain, self.place)
        if self.relation in (("not", 1), ("\\+", 1)):
            return form_signature(Struct("\\+", (_without_outputs(self.arguments[0]),)), self.place)
        goal = Struct(self.relation.name, self.arguments) if self.arguments else self.relation.name
        return form_signature(goal, self.place)


def mode_declarations(declarations: Iterable[Declaration], kind: str) -> list[ModeDeclaration]:
    """Those of `kind`, modeh or modeb. A plain `mode` is both."""
    return [_read(*goal.args, place=at.place) for goal, at in declarations if goal.name in ("mode", kind)]


def slot_of(term: Term) -> Slot | None:
    if not (isinstance(term, Struct) and term.name in _MARKS and len(term.args) == 1):
        return None
    name = term_text(term.args[0])
    return Slot(_MARKS[term.name], f"'{name}'" if name == EVERY_TYPE else name)


def slots(term: Term) -> Iterator[Slot]:
    if slot := slot_of(term):
        yield slot
    elif isinstance(term, Struct | tuple):
        for part in term.args if isinstance(term, Struct) else term:
            yield from slots(part)


def form_signature(goal: Term, place: Place) -> Signature:
    """A literal with an argument for each slot of `goal`, however deep it stands."""
    return _form(goal, list(slots(goal)), place, term_text(goal))


def equation_signature(whole: Slot, term: Term, parts: list[Slot], place: Place) -> Signature:
    """Its first argument equals `term`. `parts` tell how the slots of `term` are used."""
    used = " ".join(f"{mode} {name}" for mode, name in (whole, *parts))
    goal = Struct("=", (Struct("+", ("whole",)), term))
    return _form(goal, [whole, *parts], place, f"{used}: {term_text(term)}")


def _form(goal: Term, used: list[Slot], place: Place, label: str) -> Signature:
    names = tuple(Var(f"A{number}") for number in range(len(used)))
    form = f"{term_text(names)}-({term_text(_filled(goal, iter(names)))})"
    return _signature(f"mode {label}", used, place, form)


def _signature(name: str, used: list[Slot], place: Place, form: str | None = None) -> Signature:
    if len(used) > MAX_ARITY:
        raise InputError(f"this mode has more than the limit of {MAX_ARITY} arguments", place)
    types, modes = tuple(slot.type for slot in used), tuple(slot.mode for slot in used)
    return Signature(Relation(name, len(used)), types, modes, place, form)


def _filled(term: Term, names: Iterator[Var]) -> Term:
    if slot_of(term):
        return next(names)
    if isinstance(term, Var):
        return term if term.name == "_" else Var(f"Own{term.name}")
    if isinstance(term, Struct):
        return Struct(term.name, tuple(_filled(part, names) for part in term.args))
    return tuple(_filled(part, names) for part in term) if isinstance(term, tuple) else term


def _without_outputs(term: Term) -> Term:
    """A negation binds nothing."""
    if slot := slot_of(term):
        return Var("_") if slot.mode == "out" else term
    if isinstance(term, Struct):
        return Struct(term.name, tuple(map(_without_outputs, term.args)))
    return tuple(map(_without_outputs, term)) if isinstance(term, tuple) else term


def _read(*arguments: Term, place: Place) -> ModeDeclaration:
    recall, atom = arguments
    if recall not in ("*", "inf") and not (isinstance(recall, int) and recall > 0):
        raise InputError("a recall is * or a whole number from 1 up", place)
    if not isinstance(atom, str | Struct) or slot_of(atom):
        raise InputError("a mode is a relation with its arguments, such as parent(+person, -person)", place)
    name, parts = (atom.name, atom.args) if isinstance(atom, Struct) else (atom, ())
    most = recall if isinstance(recall, int) else math.inf
    return ModeDeclaration(Relation(name, len(parts)), parts, most, place)
