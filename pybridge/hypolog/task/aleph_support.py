"""What a background may take for granted while Aleph is loaded: its operators and its helpers."""

import re
from collections.abc import Iterator, Mapping

from hypolog.task.aleph_program import ALEPH_OPERATORS
from hypolog.text.prolog_scanner import SYMBOL, statements, without_comments_and_quotes
from hypolog.text.source import Source
from hypolog.text.terms import Term, struct, term_text

#: Each calls libraries by module, as the background may have its own member/2 or append/3.
_HELPERS = {
    "aleph_member": "aleph_member(X, List) :- lists:member(X, List).",
    "aleph_member1": "aleph_member1(X, List) :- once(lists:member(X, List)).",
    "aleph_delete": "aleph_delete(X, List, Rest) :- lists:select(X, List, Rest).",
    "aleph_delete1": "aleph_delete1(X, List, Rest) :- once(lists:select(X, List, Rest)).",
    "aleph_append": "aleph_append(Back, Front, List) :- once(lists:append(Front, Back, List)).",
    "aleph_reverse": "aleph_reverse(List, Reversed) :- lists:reverse(List, Reversed).",
    "aleph_random": "aleph_random(X) :- X is random_float.",
    "clause_to_list": "clause_to_list(Clause, [Head|Goals]) :- "
    "( Clause = (Head :- Body) -> goals_to_list(Body, Goals) ; Head = Clause, Goals = [] ).",
    "goals_to_list": "goals_to_list(Body, Goals) :- "
    "once(prolog_code:comma_list(Body, All)), apply:exclude(==(true), All, Goals).",
}
_LIBRARIES = {"lists": "lists:", "apply": "apply:", "prolog_code": "prolog_code:"}
_OPERATOR_USE = rf"#(?<!{SYMBOL}#)(?!{SYMBOL})|because(?<!\wbecause)\b"


def with_support(background: Source, settings: Mapping[str, Term]) -> Source:
    """Adds only what is used, as an operator's declaration makes loading slower."""
    text = _with_operators(background)
    helpers = "\n".join(_helpers(background, settings))
    if helpers:
        loads = [
            f":- use_module(library({name}), []).\n" for name, use in _LIBRARIES.items() if use in helpers
        ]
        text += f"\n% As in Aleph.\n{''.join(loads)}{helpers}\n"
    return Source(background.name, text)


def _with_operators(background: Source) -> str:
    text = background.text
    use = re.search(_OPERATOR_USE, text) and re.search(_OPERATOR_USE, without_comments_and_quotes(text))
    if not use:
        return text
    start = next((each.start for each in statements(background) if each.end > use.start()), len(text))
    declared = "".join(f":- op({level}, {kind}, {name}). " for level, kind, name in ALEPH_OPERATORS)
    return text[:start] + declared + text[start:]


def _helpers(background: Source, settings: Mapping[str, Term]) -> Iterator[str]:
    calls = background.text
    for name, definition in _HELPERS.items():
        if f"{name}(" in calls and not defines(background, name):
            calls += definition
            yield definition
    for name in ("setting", "aleph_setting"):
        if f"{name}(" in calls and re.search(rf"\b{name}\(", calls) and not defines(background, name):
            yield from (f"{term_text(struct(name, *setting))}." for setting in settings.items())


def defines(background: Source, name: str) -> bool:
    return any(statements(background, rf"{name}\("))
