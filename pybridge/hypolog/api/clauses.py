"""Theta-subsumption. Here a string is always a clause, and only a Path is a file."""

from collections.abc import Iterable
from pathlib import Path

from hypolog.api.inputs import Text, source_of
from hypolog.deadline import Deadline, started
from hypolog.errors import InputError
from hypolog.result.collapse import Collapse, Equivalence, Pairs
from hypolog.search.collapse import clauses as engine
from hypolog.text.source import Source, read_source


def collapse(
    general: Text, specific: Text, deadline: Deadline | None = None, *, timeout: float | None = None
) -> Collapse:
    """Whether a substitution makes every literal of `general` one of `specific`."""
    return engine.collapse(_clause(general), _clause(specific), deadline or started(timeout))


def equivalent(
    first: Text, second: Text, deadline: Deadline | None = None, *, timeout: float | None = None
) -> Equivalence:
    """Whether each clause collapses into the other."""
    return engine.equivalent(_clause(first), _clause(second), deadline or started(timeout))


def reduce_clause(clause: Text, deadline: Deadline | None = None, *, timeout: float | None = None) -> str:
    """A smallest clause that is equivalent to `clause`."""
    return engine.reduce_clause(_clause(clause), deadline or started(timeout))


def lgg(clauses: Iterable[Text], deadline: Deadline | None = None, *, timeout: float | None = None) -> str:
    """The least general generalisation of the clauses, reduced."""
    if isinstance(clauses, str):
        raise InputError("the clauses are one string", fix="Give a list, with a string for each.")
    return engine.lgg(list(map(_clause, clauses)), deadline or started(timeout))


def collapse_pairs(
    source: Text,
    deadline: Deadline | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Pairs:
    """Answer each `pair(Name, General, Specific).` of a file or text. Those left at the end are undecided."""
    from hypolog.search.collapse import pairs

    return pairs.collapse_pairs(
        source_of(source), deadline or started(timeout), jobs=jobs, scheduler=scheduler
    )


def _clause(given: Text) -> str | Source:
    return read_source(given) if isinstance(given, Path) else given
