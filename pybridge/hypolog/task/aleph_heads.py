"""The modes of one target as one signature with plain arguments, and equations for the terms in them."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from hypolog.errors import InputError
from hypolog.task.aleph_filter import HeadShape, Use
from hypolog.task.aleph_modes import EVERY_TYPE, ModeDeclaration, Slot, equation_signature, slot_of, slots
from hypolog.task.model import MAX_ARITY, Mode, Signature
from hypolog.text.terms import Struct, Term, term_text


class Head:
    """`heads` are the target's modeh declarations, `calls` those that let a body call it."""

    def __init__(
        self, heads: Sequence[ModeDeclaration], calls: Sequence[ModeDeclaration], positives: list[list[str]]
    ) -> None:
        self._heads, self._calls, self._positives = heads, calls, positives
        self.relation, self._place = heads[0].relation, heads[0].place
        if self.relation.arity > MAX_ARITY:
            raise InputError(f"a target has at most {MAX_ARITY} arguments", self._place)
        self._slots = [Slot(self._mode(n), self._type(n)) for n in range(self.relation.arity)]
        types, modes = tuple(s.type for s in self._slots), tuple(s.mode for s in self._slots)
        self.signature = Signature(self.relation, types, modes, self._place)
        #: Literals that stand for the terms of a modeh.
        self.equations: list[Signature] = []
        self.shapes = tuple(map(self._shape, heads))

    def equalities(self) -> Iterator[Signature]:
        """Aleph's head repeats a variable where its example repeats a value. Here a literal says so."""
        for (i, one), (j, other) in combinations(enumerate(self._slots), 2):
            alike = one.type == other.type and "constant" not in (one.mode, other.mode)
            if alike and any(arguments[i] == arguments[j] for arguments in self._positives):
                second = Slot("out" if "out" in (one.mode, other.mode) else "in", one.type)
                yield equation_signature(Slot("in", one.type), Struct("+", ("same",)), [second], self._place)

    def call_equations(self) -> Iterator[Signature]:
        """Literals that build, or take apart, the terms in a modeb of the target."""
        for call in self._calls:
            for whole, term in zip(self._slots, call.arguments, strict=True):
                if not slot_of(term) and whole.mode != "constant":
                    parts = list(slots(term))
                    mode: Mode = "in" if _has(term, "out") else "out"
                    yield equation_signature(Slot(mode, whole.type), term, parts, call.place)

    def use(self, call: ModeDeclaration) -> Use:
        modes: list[Mode] = [
            "constant" if whole.mode == "constant" else "out" if _has(term, "out") else "in"
            for whole, term in zip(self._slots, call.arguments, strict=True)
        ]
        return Use(self.relation, tuple(modes), call.recall, self.relation)

    def _mode(self, position: int) -> Mode:
        terms = [head.arguments[position] for head in self._heads]
        if not any(_has(term, "in") or _has(term, "out") for term in terms) and self._admit_all(position):
            return "constant"
        returned = any(_has(call.arguments[position], "out") for call in self._calls)
        is_output = any(_has(term, "out") for term in terms) and not any(_has(term, "in") for term in terms)
        return "out" if is_output or (returned and any(_has(term, "out") for term in terms)) else "in"

    def _admit_all(self, position: int) -> bool:
        """Whether the modes allow every constant that a positive has there."""
        terms = [head.arguments[position] for head in self._heads]
        fixed = set(map(term_text, terms))
        return any(map(slot_of, terms)) or all(arguments[position] in fixed for arguments in self._positives)

    def _type(self, position: int) -> str:
        modes = (*self._heads, *self._calls)
        named = {slot.type for mode in modes if (slot := slot_of(mode.arguments[position]))}
        if len(named) > 1:
            return EVERY_TYPE
        # No declared type has a space in it. The word goes into the names of variables.
        term = self._heads[0].arguments[position]
        word = term.name if isinstance(term, Struct) and term.name.isalpha() else "term"
        return named.pop() if named else f"{word} {position + 1}"

    def _shape(self, head: ModeDeclaration) -> HeadShape:
        modes: list[Mode] = []
        equations = []
        for position, (whole, term) in enumerate(zip(self._slots, head.arguments, strict=True)):
            slot = slot_of(term)
            if whole.mode == "constant" or (slot and slot.mode != "constant"):
                modes.append(slot.mode if slot else "constant")
                continue
            parts = list(slots(term))
            flow: Mode = "out" if whole.mode == "in" else "in"
            used = [part if part.mode == "constant" else Slot(flow, part.type) for part in parts]
            self.equations.append(equation := equation_signature(whole, term, used, head.place))
            equations.append((position, equation.relation, tuple(part.mode for part in parts)))
            modes.append("constant")
        return HeadShape(self.relation, tuple(modes), tuple(equations))


def _has(term: Term, mode: Mode) -> bool:
    return any(slot.mode == mode for slot in slots(term))
