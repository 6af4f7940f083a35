"""What the names of tables and columns say, and the names of their relations."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TypeVar

from hypolog.task.builtins import PROTECTED, PURE, RESERVED

_Owner = TypeVar("_Owner", bound=Hashable)

#: Beyond those in builtins.py: SWI-Prolog's operators, and its predicates of one word and two arguments.
_SYSTEM_WORDS = """
    abolish apply as assert asserta assertz autoload blob discontiguous div divmod dynamic format freeze
    frozen get get0 getenv initialization instance license meta_predicate mod module module_transparent
    multifile name nonground print profiler prompt public put qcompile rdiv recorda recorded recordz
    reexport rem resource rule setenv shell skip statistics tab table tdiv thread_initialization
    thread_local tnot transaction volatile writeln xor
"""
_TAKEN = {*_SYSTEM_WORDS.split(), *(r.name for r in (*PROTECTED, *PURE, *RESERVED) if r.arity == 2)}
_KEY_WORDS = frozenset(("id", "key", "uuid", "guid", "pk", "fk"))
_CODE_WORDS = _KEY_WORDS | {"code", "zip", "zipcode", "postcode", "phone", "ssn", "isbn", "sku", "ticket"}
_SINGULARS = {
    **{"people": "person", "children": "child", "men": "man", "women": "woman", "movies": "movie"},
    **{"series": "series", "species": "species", "news": "news", "statuses": "status", "buses": "bus"},
}


def words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z][a-z]|ID)|(?<=[a-z]{2})(?=[A-Z])", " ", name)
    text = unicodedata.normalize("NFKC", spaced).lower()
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()


def is_key_name(name: str) -> bool:
    return not _KEY_WORDS.isdisjoint(words(name)[-1:] + words(name)[:1])


def is_code_name(name: str) -> bool:
    """Whether the column's numbers would be labels, whose order means nothing."""
    return is_key_name(name) or not _CODE_WORDS.isdisjoint(words(name)[-1:])


def singular(table: str) -> str:
    """The word for one row: `Order Lines` gives order_line."""
    *start, last = words(table) or ["row"]
    regular = re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<=\w[^sui])s$", "", re.sub(r"(?<=\w\w)ies$", "y", last))
    return "_".join([*start, _SINGULARS.get(last, regular)])


def relation_names(wanted: Mapping[_Owner, tuple[str, str]]) -> dict[_Owner, str]:
    """For each (word of a table, column), the plainest name that nothing else has."""
    choices = {owner: _choices(*names) for owner, names in wanted.items()}
    levels = dict.fromkeys(wanted, 0)
    for _ in range(2):
        counts = Counter(choices[owner][level] for owner, level in levels.items())
        levels = {owner: level + (counts[choices[owner][level]] > 1) for owner, level in levels.items()}
    return distinct_names({owner: choices[owner][level] for owner, level in levels.items()})


def distinct_names(names: Mapping[_Owner, str]) -> dict[_Owner, str]:
    """Later bearers of a name get a number."""
    given: dict[_Owner, str] = {}
    taken: set[str] = set()
    for owner, name in names.items():
        number = 1
        while (candidate := name if number == 1 else f"{name}_{number}") in taken:
            number += 1
        given[owner] = candidate
        taken.add(candidate)
    return given


def _choices(table: str, column: str) -> list[str]:
    spelled_out = "".join(c if c.isalnum() or c in " _" else f" {unicodedata.name(c, '')} " for c in column)
    exact = words(spelled_out) or ["column"]
    plain = words(column) or exact
    prefix = [table] if table else []
    names = ("_".join(parts) for parts in (plain, prefix + plain, prefix + exact))
    return [f"has_{name}" if name in _TAKEN or not name[0].isalpha() else name for name in names]
