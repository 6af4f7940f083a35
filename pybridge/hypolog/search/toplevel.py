"""What `hypolog repl` has loaded, and the evidence added since."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hypolog.errors import InputError, Place
from hypolog.task.model import Bias, Relation, Signature, Task
from hypolog.text.source import Source, read_source
from hypolog.text.terms import struct, term_text

if TYPE_CHECKING:
    from hypolog.search.spaces.version_space import VersionSpace
    from hypolog.task.document import Document
    from hypolog.text.syntax import Statement

_PROLOG_SUFFIXES = (".pl", ".pro", ".prolog", ".qlf")
_TABLE_SUFFIXES = (".csv", ".tsv")


class Evidence:
    """Some .hyp statements, in steps. It is a value: a step more or less makes another."""

    def __init__(self, name: str, steps: "Sequence[list[Statement]]") -> None:
        from hypolog.task.hyp_reader import build_document

        self.name, self.steps = name, list(steps)
        self.document: Document = build_document(name, chain.from_iterable(steps), mixed_labels=True)

    @classmethod
    def read(cls, paths: Sequence[str]) -> "Evidence":
        return cls(paths[0], [[statement for path in paths for statement in _statements(_hyp_source(path))]])

    def with_step(self, text: str) -> "Evidence":
        larger = Evidence(self.name, [*self.steps, _statements(Source("<evidence>", text))])
        if larger.has_space:
            _ = larger.space  # it refuses a value that the space does not allow
        return larger

    def without_last_step(self) -> "Evidence":
        if len(self.steps) == 1:
            raise InputError("There is nothing to undo.")
        return Evidence(self.name, self.steps[:-1])

    @property
    def has_space(self) -> bool:
        document = self.document
        defined = {hypothesis.definition.head.name for hypothesis in document.hypotheses}
        return len(defined) == 1 or any(extension.heads() for extension in document.extensions)

    @cached_property
    def space(self) -> "VersionSpace":
        from hypolog.search.spaces.version_space import VersionSpace
        from hypolog.task.space import SpaceTask

        return VersionSpace(SpaceTask.of(self.name, self.steps))

    @cached_property
    def clauses(self) -> str:
        """The background, the examples and the hypotheses, as a Prolog clause to a line."""
        from hypolog.task.background import background_text

        return "".join([background_text(self.document), *self._examples(), *self._hypotheses()])

    def _examples(self) -> Iterator[str]:
        from hypolog.task.background import fact_lines

        document = self.document
        for label, facts in (("pos", document.stated), ("neg", document.denied)):
            yield from (
                fact_lines(t.name, facts[t], f"{label}(", ")") for t in document.targets if t in facts
            )

    def _hypotheses(self) -> Iterator[str]:
        from hypolog.text.definition_terms import definition_term

        if self.document.hypotheses:
            yield ":- style_check(-singleton).\n"
        for hypothesis in self.document.hypotheses:
            fact = struct("hypothesis", hypothesis.name, definition_term(hypothesis.definition))
            yield f"{term_text(fact)}.\n"


class Workspace:
    """Prolog files, and beside them either .hyp files and tables, or one task of another format."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.prolog_files = [path for path in paths if _suffix(path) in _PROLOG_SUFFIXES]
        documents = [path for path in paths if _suffix(path) in (".hyp", *_TABLE_SUFFIXES)]
        others = [path for path in paths if path not in self.prolog_files and path not in documents]
        for path in self.prolog_files:
            if _suffix(path) != ".qlf":
                read_source(path)
        if others and len(others) + bool(documents) > 1:
            fix = "Load one task, or .hyp files that belong together, and any Prolog files."
            raise InputError("this is a second task", Place(others[-1]), fix)
        self.evidence = Evidence.read(documents) if documents else None
        self._task = _read_task(others[0]) if others else None

    @property
    def sources(self) -> list[Source]:
        """What Prolog is to load before its own files."""
        if self.evidence:
            return [Source(f"{self.evidence.name} (as Prolog)", self.evidence.clauses)]
        return [self._task.background, self._task.examples] if self._task else []

    @property
    def relations(self) -> tuple[Sequence[Relation], Sequence[Relation]]:
        """The targets, and what a rule for them may hold."""
        if self.evidence:
            from hypolog.task.background import background_relations

            document = self.evidence.document
            names = {relation.name for relation in document.usable}
            return document.targets, [
                r for r in background_relations(document) if not names or r.name in names
            ]
        bias = self._task.bias if self._task else Bias((), ())
        return [s.relation for s in bias.targets], list(dict.fromkeys(s.relation for s in bias.body))

    def task(
        self, changes: str, examples: str, targets: list[Relation], body: list[Relation], **bounds: Any
    ) -> Task:
        """The loaded task, with Prolog's examples and with `changes` made to its background."""
        task = self._loaded_task()
        heads, usable = (_declared(some, (*task.bias.targets, *task.bias.body)) for some in (targets, body))
        background = Source(task.background.name, f"{task.background.text}\n{changes}")
        bias = replace(task.bias, targets=heads, body=usable, **bounds)
        return replace(task, background=background, examples=Source("pos/1 and neg/1", examples), bias=bias)

    def _loaded_task(self) -> Task:
        if self.evidence and self.evidence.document.targets:
            from hypolog.task.hyp import document_task

            return document_task(self.evidence.document)
        empty = Source("the toplevel", "")
        return self._task or Task(empty.name, (self.sources or [empty])[0], empty, Bias((), ()))


def _declared(relations: Sequence[Relation], known: Sequence[Signature]) -> tuple[Signature, ...]:
    """Every way in which each relation is declared, or else an open one."""
    ways = ([s for s in known if s.relation == relation] or [Signature(relation)] for relation in relations)
    return tuple(signature for own in ways for signature in own)


def _suffix(path: str) -> str:
    return "" if Path(path).is_dir() else Path(path).suffix.lower()


def _read_task(path: str) -> Task:
    from hypolog.task.reader import read_task

    return read_task(path)


def _statements(source: Source) -> "list[Statement]":
    from hypolog.task.hyp_reader import read_statements

    return list(read_statements(source))


def _hyp_source(path: str) -> Source:
    """A table is read as `hypolog space` reads it."""
    if _suffix(path) not in _TABLE_SUFFIXES:
        return read_source(path)
    from hypolog.task.space_file import open_space
    from hypolog.task.space_table import TableOptions
    from hypolog.text.printer import statement_text

    task = open_space(path, TableOptions())
    lines = [*map(statement_text, task.statements), *map(task.example_text, task.examples)]
    return Source(f"{path} (as .hyp)", "\n".join(lines))
