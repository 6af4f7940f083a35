"""Calls the collapse engine in a Prolog worker."""

import math
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from hypolog.bridge.client import Prolog
from hypolog.errors import InputError
from hypolog.text.source import Source
from hypolog.text.terms import String, Struct, Term, Var

VERDICTS = {"yes": True, "no": False, "undecided": None}
#: Steps of the search in Prolog that take about as long as one conflict of the SAT solver.
STEPS_PER_CONFLICT = 10


def call_engine(
    prolog: Prolog, goal: Term, on_pair: Callable[..., None] | None = None, conflicts: float = math.inf
) -> Any:
    """Call a goal of collapse_service.pl, and solve the networks that it hands over."""

    def listener(kind: str, *content: Any) -> "Term | None":
        if kind == "solve":
            from hypolog.search.collapse.network import solve_network

            return solve_network(content[0], prolog.deadline, conflicts)
        return on_pair(*content) if on_pair else None

    return prolog.call("collapse_service", goal, listener)


@contextmanager
def readable(sources: Sequence[Source], ending: Callable[[str], str] = lambda _: "") -> Iterator[list[Term]]:
    """The sources as files that Prolog can stream. An error in one gains the text of its line."""
    with ExitStack() as stack:
        terms: list[Term] = []
        for source in sources:
            file = stack.enter_context(tempfile.NamedTemporaryFile("w", encoding="utf-8", errors="replace"))
            file.writelines((source.text, ending(source.text)))
            file.flush()
            terms.append(Struct("source", (String(source.name), String(file.name))))
        try:
            yield terms
        except InputError as error:
            source_at_fault = next((s for s in sources if error.place and s.name == error.place.file), None)
            if not (source_at_fault and error.place and error.place.line):
                raise
            text = source_at_fault.text.rstrip()
            place = source_at_fault.place(error.place.line, error.place.column)
            if place.line > text.count("\n") + 1:
                place = source_at_fault.place_at(len(text))
            raise InputError(error.cause, place, error.fix) from None


def match_tables(
    prolog: Prolog,
    scopes: Sequence[tuple[int, Sequence[int]]],
    tables: Sequence[Sequence[tuple[int, ...]]],
    effort: int | None = None,
) -> tuple[bool | None, dict[int, int]]:
    """Are there values for the numbered variables that make each scope a row of its table, and which?

    A scope is the number of a table, and variables. With an `effort`, the answer may be None.
    """
    numbers = sorted({number for _, scope in scopes for number in scope})
    atoms = tuple(Struct(f"t{table}", tuple(Var(f"V{n}") for n in scope)) for table, scope in scopes)
    facts = ",".join(
        f"t{index}({','.join(map(str, row))})" for index, rows in enumerate(tables) for row in rows
    )
    pattern = Struct("-", (tuple(Var(f"V{n}") for n in numbers), atoms))
    options = (Struct("steps", (effort * STEPS_PER_CONFLICT,)),) if effort else ()
    goal = Struct("match_tables", (pattern, String(f"[{facts}]"), options))
    verdict, values = call_engine(prolog, goal, conflicts=effort or math.inf)
    return VERDICTS[verdict], dict(zip(numbers, values, strict=False))
