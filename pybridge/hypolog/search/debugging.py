"""`debug`: Shapiro's diagnosis of a Prolog program; see prolog/hypolog/debugger.pl."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from hypolog.bridge.client import Prolog
from hypolog.deadline import Timeout, started
from hypolog.errors import InputError, OutOfResources, Place, did_you_mean
from hypolog.result.debugging import Diagnosis, Repair, WrittenClause
from hypolog.result.question import Question
from hypolog.search.encoding import source_term
from hypolog.search.oracles import Answerer, oracle_listener
from hypolog.text.source import Source, as_source
from hypolog.text.terms import String, Term, struct

_SERVICE = "debug_service"
_Hinter = Callable[[str], None]


def debug(
    program: str | Path | Source,
    goal: str,
    oracle: str | Path | Source | Answerer,
    *,
    repair: bool = True,
    timeout: Timeout = None,
    max_inferences: int | None = None,
    max_answers: int | None = None,
    on_hint: _Hinter | None = None,
) -> Diagnosis:
    """Find why `goal` gives a wrong answer, misses one or does not end, and look for a repair.

    `program` is a Prolog file. `oracle` is a correct one, a `FunctionOracle`, or a function from a
    `Question` to the line that a person would type. Waiting for such a function is not timed.
    `on_hint` gets what a person should read before the next question.
    """
    limits = {"max_inferences": max_inferences, "max_answers": max_answers}
    options = tuple(struct(name, value) for name, value in limits.items() if value is not None)
    with Prolog(started(timeout)) as prolog:
        case = _Case(prolog, as_source(program), oracle if callable(oracle) else None, on_hint)
        case.load("remote" if callable(oracle) else source_term(as_source(oracle)), goal, options)
        diagnosis = case.fault()
        if not (repair and diagnosis.kind):
            return diagnosis
        try:
            return case.repaired()
        except OutOfResources as cause:
            return replace(diagnosis, remarks=(*diagnosis.remarks, f"no repair was found: {cause}"))
        except KeyboardInterrupt:
            return replace(diagnosis, interrupted=True)


class _Case:
    def __init__(
        self, prolog: Prolog, program: Source, answerer: Answerer | None, on_hint: _Hinter | None
    ) -> None:
        self._prolog, self._program, self._answerer = prolog, program, answerer
        self._remarks: tuple[str, ...] = ()
        self._on_hint = on_hint
        self._is_repairing = self._has_left = False

    def load(self, oracle: Term, goal: str, options: Term) -> None:
        request = struct("load_case", source_term(self._program), oracle, String(goal), options)
        remarks, undefined, defined = self._prolog.call(_SERVICE, request)
        self._remarks = tuple(f"{Place(file, line)}: {text}" for file, line, text in remarks)
        if undefined:
            cause = f"the program does not define {undefined}"
            raise InputError(cause, Place(self._program.name), did_you_mean(undefined, defined))

    def fault(self) -> Diagnosis:
        diagnosis, extent = self._report("find_fault")
        if extent == "refused":
            raise InputError(diagnosis.explanation, fix="Give a goal that the oracle can answer.")
        return replace(diagnosis, extent=extent or None)

    def repaired(self) -> Diagnosis:
        self._is_repairing = True
        diagnosis, change = self._report("find_repair")
        if not change:
            return diagnosis
        removed, added, before, after, tried, failing = change
        repair = Repair(_clause(removed), added, _clause(before), _clause(after), tried, tuple(failing))
        return replace(diagnosis, repair=repair)

    def _report(self, request: str) -> tuple[Diagnosis, Any]:
        kind, predicate, goal, place, lines, questions, detail = self._prolog.call(
            _SERVICE, request, self._listen
        )
        found = None if kind == "none" else kind, predicate or None, goal or None, _clause(place)
        return Diagnosis(*found, questions, "\n".join(lines), self._program, remarks=self._remarks), detail

    def _listen(self, event: str, *content: Any) -> "Term | None":
        if event == "hint":
            if self._on_hint:
                self._on_hint(*content)
            return None
        started, deadline = time.monotonic(), self._prolog.deadline
        try:
            return oracle_listener(self._answer)(event, *content)
        finally:
            deadline.seconds += time.monotonic() - started

    def _answer(self, question: Question) -> str:
        assert self._answerer
        try:
            return "?" if self._has_left else self._answerer(question)
        except EOFError:
            if not self._is_repairing:
                raise
            self._has_left = True
            return "?"


def _clause(place: list[Any]) -> WrittenClause | None:
    return WrittenClause(*place) if place else None
