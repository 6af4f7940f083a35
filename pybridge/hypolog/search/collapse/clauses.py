"""Compares, reduces and generalises clauses that are given as Prolog text."""

import re
from collections.abc import Sequence
from typing import Any

from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.result.collapse import Collapse, Equivalence
from hypolog.search.collapse.engine import call_engine, readable
from hypolog.text.source import Source
from hypolog.text.terms import Struct, Term

_FULL_STOP = re.compile(r"\.(?:\s++|%[^\n]*+|/\*(?s:.*?)\*/)*+\Z")


def collapse(general: str | Source, specific: str | Source, deadline: Deadline | None = None) -> Collapse:
    """Whether a substitution makes every literal of `general` one of `specific`."""
    sources = _source("GENERAL", general), _source("SPECIFIC", specific)
    with Prolog(deadline) as prolog, readable(sources, _missing_stop) as (first, second):
        return _collapse(prolog, first, second)


def equivalent(first: str | Source, second: str | Source, deadline: Deadline | None = None) -> Equivalence:
    """Whether each clause collapses into the other."""
    sources = _source("FIRST", first), _source("SECOND", second)
    with Prolog(deadline) as prolog, readable(sources, _missing_stop) as (one, other):
        return Equivalence(_collapse(prolog, one, other), _collapse(prolog, other, one))


def reduce_clause(clause: str | Source, deadline: Deadline | None = None) -> str:
    """A smallest clause that is equivalent to `clause`. Raises OutOfTime at the deadline."""
    with Prolog(deadline) as prolog, readable([_source("CLAUSE", clause)], _missing_stop) as (source,):
        return f"{call_engine(prolog, Struct('reduce_text', (source,)))}."


def lgg(clauses: Sequence[str | Source], deadline: Deadline | None = None) -> str:
    """The least general generalisation of the clauses, reduced. Raises OutOfTime at the deadline."""
    if not clauses or isinstance(clauses, str):
        raise ValueError("lgg takes a list of one or more clauses")
    sources = [_source(f"CLAUSE{number}", clause) for number, clause in enumerate(clauses, 1)]
    with Prolog(deadline) as prolog, readable(sources, _missing_stop) as terms:
        return f"{call_engine(prolog, Struct('lgg_texts', (tuple(terms),)))}."


def _collapse(prolog: Prolog, general: Term, specific: Term) -> Collapse:
    try:
        answer: list[Any] = call_engine(prolog, Struct("collapse_texts", (general, specific)))
    except OutOfTime:
        return Collapse(None)
    decides, verdict, substitution = answer
    if verdict == "yes":
        return Collapse(True, dict(substitution), entails=True)
    return Collapse(False, entails=False if decides else None)


def _source(name: str, clause: str | Source) -> Source:
    return Source(name, clause) if isinstance(clause, str) else clause


def _missing_stop(text: str) -> str:
    return "" if _FULL_STOP.search(text) or not text.strip() else "\n."
