"""The declarations of Popper's bias.pl, with the defaults of Popper 5."""

import re
from dataclasses import replace
from typing import cast

import clingo

from hypolog import process
from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place, did_you_mean
from hypolog.task.asp import AspProgram, facts, is_constraint
from hypolog.task.model import MAX_ARITY, MAX_VARIABLES, Bias, Mode, Relation, Signature
from hypolog.task.popper_constraints import apply_constraints, is_common_constraint
from hypolog.task.popper_rehearsal import is_tame, rehearse
from hypolog.text.source import Source

_CLAUSES_WITH_RECURSION = 2
_SETTINGS = ["head_pred", "body_pred", "type", "direction", "max_vars", "max_body", "max_clauses"]
_SETTINGS += ["non_datalog", "enable_recursion", "enable_pi"]


def read_bias(source: Source, deadline: Deadline) -> tuple[Bias, tuple[str, ...]]:
    """The bias, and remarks on what in it may not mean what its author meant."""
    program = AspProgram(source, deadline)
    if not process.is_disposable and not all(
        is_tame(s) or is_common_constraint(s) for s in program.statements
    ):
        rehearse(read_bias, source, deadline)
    reader = _Declarations(source, program.ground(s for s in program.statements if not is_constraint(s)))
    bias, remarks = apply_constraints(reader.bias(), program)
    return bias, (*reader.remarks, *remarks)


class _Declarations:
    def __init__(self, source: Source, control: clingo.Control) -> None:
        self._source, self._control = source, control
        self._types = self._tuples("type")
        self._directions = self._tuples("direction")
        self.remarks: list[str] = []

    def bias(self) -> Bias:
        targets, body = self._signatures("head_pred"), self._signatures("body_pred")
        for name, declared in (("head_pred", targets), ("body_pred", body)):
            if not declared:
                fix = f"Add {name}(name, arity)."
                raise InputError(f"the bias has no {name}", Place(self._source.name), fix)
        self._remark_on_slips()
        heads = {target.relation for target in targets}
        bias = Bias(
            targets,
            tuple(signature for signature in body if signature.relation not in heads),
            max_variables=self._bound("max_vars", Bias.max_variables, MAX_VARIABLES),
            max_body=self._bound("max_body", Bias.max_body, 1000),
            repeated_variables=False,
            required_variables=frozenset(() if self._flag("non_datalog") else range(MAX_ARITY)),
            recursion=self._flag("enable_recursion"),
            linear=True,
            terms=False,
            max_linked_clauses=1,
            invention=self._flag("enable_pi"),
        )
        for target in targets:
            if target.relation.arity > bias.max_variables:
                cause = f"{target.relation} has more arguments than max_vars({bias.max_variables}) allows"
                raise InputError(cause, target.place, "Raise max_vars.")
        if bias.recursion or bias.invention:
            return replace(bias, max_linked_clauses=self._bound("max_clauses", _CLAUSES_WITH_RECURSION, 100))
        return bias

    def _remark_on_slips(self) -> None:
        """A name that is nearly a setting, and that nothing else in the bias uses."""
        for name, _, _ in sorted(self._control.symbolic_atoms.signatures):
            unused = name not in _SETTINGS and len(re.findall(rf"\b{name}\b", self._source.text)) == 1
            if unused and (hint := did_you_mean(name, _SETTINGS)):
                self.remarks.append(f"{self._place(name, name)}: {name} has no effect. {hint}")

    def _flag(self, name: str) -> bool:
        return bool(facts(self._control, name, 0))

    def _bound(self, name: str, default: int, most: int) -> int:
        values = [value for (value,) in facts(self._control, name, 1)]
        if not values:
            return default
        if values[-1].type != clingo.SymbolType.Number or not 1 <= values[-1].number <= most:
            raise InputError(f"{name} must be a number from 1 to {most}", self._place(name, values[-1]))
        if len(values) > 1:
            self.remarks.append(
                f"{self._place(name, values[-1])}: {name} is set twice, and this value counts"
            )
        return values[-1].number

    def _tuples(self, name: str) -> dict[str, list[tuple[str, ...]]]:
        declared: dict[str, list[tuple[str, ...]]] = {}
        for relation, items in facts(self._control, name, 2):
            is_tuple = items.type == clingo.SymbolType.Function and not items.name
            words = tuple(map(str, items.arguments if is_tuple else [items]))
            declared.setdefault(str(relation), []).append(words)
        return declared

    def _signatures(self, declaration: str) -> tuple[Signature, ...]:
        signatures = []
        for name, arity in facts(self._control, declaration, 2):
            place = self._place(declaration, name, arity)
            named = name.type == clingo.SymbolType.Function and name.name and not name.arguments
            if not named or arity.type != clingo.SymbolType.Number or not 0 <= arity.number <= MAX_ARITY:
                raise InputError(f"{declaration} takes a name and an arity from 0 to {MAX_ARITY}", place)
            relation = Relation(name.name, arity.number)
            types = self._declared("type", self._types, relation)
            signatures.append(Signature(relation, types, self._modes(relation), place))
        return tuple(signatures)

    def _modes(self, relation: Relation) -> tuple[Mode, ...] | None:
        words = self._declared("direction", self._directions, relation)
        if words and not set(words) <= {"in", "out"}:
            raise InputError("a direction is `in` or `out`", self._place("direction", relation.name))
        return cast("tuple[Mode, ...] | None", words)

    def _declared(
        self, declaration: str, tuples: dict[str, list[tuple[str, ...]]], relation: Relation
    ) -> tuple[str, ...] | None:
        stated = tuples.get(relation.name, [])
        fitting = [words for words in stated if len(words) == relation.arity]
        if stated and len(fitting) != 1:
            fault = "is declared in several ways" if fitting else "has the wrong number of arguments"
            place = self._place(declaration, relation.name)
            self.remarks.append(f"{place}: the {declaration} of {relation} {fault}, so the data decides it")
        return fitting[0] if len(fitting) == 1 else None

    def _place(self, declaration: str, argument: object, arity: object = "") -> Place:
        """Where the declaration is written out or, if a rule makes it, where its argument first stands."""
        word, count = re.escape(str(argument)), re.escape(str(arity))
        for pattern in (
            rf"{declaration}\(\s*{word}\s*,\s*{count}\b",
            rf"{declaration}\(\s*{word}\b",
            rf"{word}\b",
        ):
            for match in re.finditer(pattern, self._source.text):
                place = self._source.place_at(match.start())
                if not re.search(r"%|\w$", place.text[: place.column - 1]):
                    return place
        return Place(self._source.name)
