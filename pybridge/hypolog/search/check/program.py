"""Asks Prolog about built-ins, and about rules that recurse or compute."""

from collections.abc import Callable, Collection
from typing import Any

from hypolog.bridge.client import Prolog
from hypolog.search.check.tables import Positions
from hypolog.search.check.values import Row, Value
from hypolog.task.background import background_text, value_relation
from hypolog.task.document import Document
from hypolog.task.model import Relation
from hypolog.text.terms import String, Struct, Var, struct


class Program:
    """It starts no worker, and loads nothing, until it is asked."""

    def __init__(self, document: Document, relations: list[Relation], prolog: Callable[[], Prolog]) -> None:
        self._document, self._relations, self._prolog = document, relations, prolog
        self._is_loaded = False
        self._answers: dict[tuple[Relation, Positions, Row], list[Row] | None] = {}
        self._results: dict[Relation, list[Value]] = {}

    def answers(self, relation: Relation, known: Positions, key: Row) -> list[Row] | None:
        """The rows with `key` at the positions `known`. None if the proof was cut off, or went wrong."""
        if (relation, known, key) not in self._answers:
            given = dict(zip(known, key, strict=True))
            goal = struct(relation.name, *(given.get(index, Var("_")) for index in range(relation.arity)))
            self._load()
            reply = self._prolog().call("check_service", Struct("answers", (goal,)))
            self._answers[relation, known, key] = (
                [tuple(map(_value, row)) for row in reply[0]] if reply else None
            )
        return self._answers[relation, known, key]

    def proves(self, relation: Relation, row: Row) -> bool | None:
        rows = self.answers(relation, tuple(range(len(row))), row)
        return None if rows is None else bool(rows)

    def results(self, relation: Relation, objects: Collection[Value]) -> list[Value]:
        """The last arguments of a relation, where its other arguments are among `objects`."""
        if relation not in self._results:
            self._load()
            goal = Struct("results", (relation.name, relation.arity, tuple(objects)))
            self._results[relation] = list(map(_value, self._prolog().call("check_service", goal)))
        return self._results[relation]

    def _load(self) -> None:
        if self._is_loaded:
            return
        document = self._document
        needed = document.dependencies.below(self._relations)
        relations = [relation for relation in document.relations if relation in needed]
        relations += [value_relation(function) for function in document.functions]
        text = background_text(document, relations, guard="hypolog_check_service:or_false")
        self._prolog().call("check_service", Struct("load_rules", (String(text),)))
        self._is_loaded = True


def _value(reply: Any) -> Value:
    match reply:
        case ["string", text]:
            return String(text)
        case ["list", items]:
            return tuple(map(_value, items))
        case ["compound", name, args]:
            return Struct(name, tuple(map(_value, args)))
    return reply
