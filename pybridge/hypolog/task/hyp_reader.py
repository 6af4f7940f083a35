"""Reads a .hyp file, and the files that it includes, into a Document."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from hypolog.deadline import Deadline
from hypolog.errors import did_you_mean
from hypolog.task.builtins import PURE, is_reserved
from hypolog.task.dependencies import relation_of
from hypolog.task.document import Document, Rows
from hypolog.task.hyp_checks import check_evidence, check_rules
from hypolog.task.model import Relation
from hypolog.text.facts import Fact
from hypolog.text.formulas import At, Atom, Formula, Located, atoms
from hypolog.text.parser import parse_statements
from hypolog.text.source import Source, read_source
from hypolog.text.syntax import (
    MAX_RELATION_ARITY,
    BackgroundRule,
    Declaration,
    Extension,
    FunctionValue,
    Hypothesis,
    Include,
    Pattern,
    Setting,
    Statement,
)

MAX_INCLUDE_DEPTH = 50


def read_document(
    source: Source, deadline: Deadline | None = None, *, mixed_labels: bool = False
) -> Document:
    return build_document(source.name, read_statements(source, deadline), mixed_labels=mixed_labels)


def read_statements(source: Source, deadline: Deadline | None = None) -> Iterator[Statement]:
    """With each `include` replaced by the statements of its file. No file is read twice."""
    return _expanded(source, deadline, {Path(source.name).resolve()}, 0)


def build_document(name: str, statements: Iterable[Statement], *, mixed_labels: bool = False) -> Document:
    """`mixed_labels` lets an example be both positive and negative."""
    sorter = _Sorter()
    sorter.add_all(statements)
    document = sorter.document(name)
    check_rules(document)
    check_evidence(document, mixed_labels)
    return document


def _expanded(source: Source, deadline: Deadline | None, seen: set[Path], depth: int) -> Iterator[Statement]:
    for statement in parse_statements(source, deadline):
        if not isinstance(statement, Include):
            yield statement
        elif (path := _included_path(statement, depth)).resolve() not in seen:
            seen.add(path.resolve())
            yield from _expanded(read_source(path), deadline, seen, depth + 1)


def _included_path(statement: Include, depth: int) -> Path:
    path = Path(statement.at.source.name).parent / statement.path
    if path.suffix.lower() != ".hyp":
        raise statement.at.error("only a .hyp file can be included", "Give the file's name with its .hyp.")
    if depth >= MAX_INCLUDE_DEPTH:
        raise statement.at.error(f"includes are nested more deeply than the limit of {MAX_INCLUDE_DEPTH}")
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise statement.at.error(f"there is no file {path}", "The path starts from this file's folder.")
    return path


class _Sorter:
    def __init__(self) -> None:
        self.names: dict[str, tuple[Relation, At]] = {}
        self.facts: tuple[dict[Relation, Rows], ...] = ({}, {})
        self.declared: dict[str, dict[Relation, At]] = defaultdict(dict)
        self.patterns: dict[str, dict[Relation, Atom]] = defaultdict(dict)
        self.complete: dict[Relation, list[Atom]] = defaultdict(list)
        self.hypotheses: dict[str, Hypothesis] = {}
        self.settings: dict[str, Setting] = {}
        self.rules: list[BackgroundRule] = []
        self.values: list[FunctionValue] = []
        self.extensions: list[Extension] = []

    def add_all(self, statements: Iterable[Statement]) -> None:
        tables: dict[tuple[str, int, bool], dict[str, At]] = {}
        for statement in statements:
            if isinstance(statement, Fact):
                name, arity, text, positive, at = statement
                if (table := tables.get((name, arity, positive))) is None:
                    relation = self._mention(Relation(name, arity), at)
                    table = tables[name, arity, positive] = (
                        self.facts[positive].setdefault(relation, Rows()).places
                    )
                table.setdefault(text, at)
            else:
                self._add(statement)

    def _add(self, statement: Statement) -> None:
        match statement:
            case BackgroundRule(head):
                self._mention(relation_of(head), head.at)
                self.rules.append(statement)
            case Hypothesis(name, definition):
                _add_once(self.hypotheses, name, statement, f"the hypothesis {name}")
                self._declare("target", relation_of(definition.head), definition.head.at)
            case FunctionValue(term):
                self._declare("function", relation_of(term), statement.at)
                self.values.append(statement)
            case Declaration(keyword, name, arity):
                self._declare(keyword, Relation(name, arity), statement.at)
            case Pattern("complete", atom):
                self.complete[self._mention(relation_of(atom), atom.at)].append(atom)
            case Pattern(keyword, atom):
                relation = self._mention(relation_of(atom), atom.at)
                _add_once(self.patterns[keyword], relation, atom, f"the {keyword} of {relation}")
            case Setting(name):
                _add_once(self.settings, name, statement, f"the setting {name}")
            case Extension():
                self.extensions.append(statement)
                for head in statement.heads():
                    self._declare("target", relation_of(head), head.at)

    def _declare(self, keyword: str, relation: Relation, at: At) -> None:
        if keyword not in ("use", "function"):
            self._mention(relation, at)
        self.declared[keyword].setdefault(relation, at)

    def _mention(self, relation: Relation, at: At) -> Relation:
        first, first_at = self.names.setdefault(relation.name, (relation, at))
        if first != relation:
            cause = f"{relation} clashes with {first} on {first_at.seen_from(at)}"
            raise at.error(cause, "A name has one number of arguments: correct it, or rename one of the two.")
        if is_reserved(relation):
            raise at.error(
                f"{relation} belongs to Prolog and cannot be a relation here", "Choose another name."
            )
        if relation.arity > MAX_RELATION_ARITY:
            raise at.error(f"this has more than the limit of {MAX_RELATION_ARITY} arguments")
        return relation

    def _mention_all(self, formulas: list[Formula]) -> list[str]:
        """Take in the relations that only definitions use. Return a remark on each."""
        known, remarks = list(self.names), []
        for atom in (atom for formula in formulas for atom in atoms(formula)):
            relation = relation_of(atom)
            if relation in PURE and relation.name not in self.names:
                continue
            if relation.name not in self.names:
                remark = f"{atom.at.place}: {relation} is closed and has no facts, so it is always false."
                remarks.append(f"{remark} {did_you_mean(atom.name, known)}".rstrip())
            self._mention(relation, atom.at)
        return remarks

    def _check_names(self) -> None:
        functions: dict[str, tuple[Relation, At]] = {}
        for function, at in self.declared["function"].items():
            other, other_at = self.names.get(function.name) or functions.setdefault(
                function.name, (function, at)
            )
            if other_at is not at:
                kind = "relation" if function.name in self.names else "function"
                cause = f"the function {function} clashes with the {kind} {other} on {other_at.seen_from(at)}"
                raise at.error(cause, "Rename one of the two.")
            if function.arity == 0 or is_reserved(Relation(function.name, function.arity + 1)):
                raise at.error(f"{function} cannot be a function", "Choose a name, and give it arguments.")
        for atom in (atom for rule in self.rules for atom in atoms(rule.body)):
            if atom.name in self.names and relation_of(atom) not in PURE:
                self._mention(relation_of(atom), atom.at)

    def document(self, name: str) -> Document:
        formulas = [hypothesis.definition.body for hypothesis in self.hypotheses.values()]
        remarks = self._mention_all(
            formulas + [f for extension in self.extensions for f in extension.formulas()]
        )
        self._check_names()
        return Document(
            name=name,
            relations=dict(self.names.values()),
            targets=tuple(self.declared["target"]),
            stated=self.facts[True],
            denied=self.facts[False],
            rules=tuple(self.rules),
            hypotheses=tuple(self.hypotheses.values()),
            open=frozenset(self.declared["open"]).difference(self.declared["target"]),
            complete={relation: tuple(patterns) for relation, patterns in self.complete.items()},
            functions=self.declared["function"],
            values=tuple(self.values),
            types=self.patterns["type"],
            modes=self.patterns["mode"],
            usable=self.declared["use"],
            settings=self.settings,
            extensions=tuple(self.extensions),
            remarks=tuple(remarks),
        )


_Key = TypeVar("_Key")
_Item = TypeVar("_Item", bound=Located)


def _add_once(table: dict[_Key, _Item], key: _Key, item: _Item, what: str) -> None:
    first = table.setdefault(key, item)
    if first != item:
        raise item.at.error(
            f"{what} is already given on {first.at.seen_from(item.at)}", "Keep one of the two."
        )
