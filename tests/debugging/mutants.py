"""Plants one bug at a time in the programs of programs/, by changing their text.

Each has a clause to a line, and its goal in a first line that starts with `%?`.
"""

import re
from pathlib import Path
from typing import NamedTuple

from hypolog.text.source import Source

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.pl"))

_SWAPS = {
    " =< ": [" < ", " >= "],
    " < ": [" =< ", " > "],
    " > ": [" >= ", " < "],
    " >= ": [" < "],
    " == ": [" \\== "],
    " \\== ": [" == "],
    " =:= ": [" =\\= "],
    " + ": [" - ", " * "],
    " - ": [" + "],
    " * ": [" + "],
    "\\+ ": [""],
}


class Mutant(NamedTuple):
    source: Source
    goal: str
    #: Of the clause that was changed or removed.
    name: str
    line: int
    change: str


def mutants(path: Path) -> list[Mutant]:
    lines = path.read_text().splitlines()
    goal = lines[0].removeprefix("%? ")
    return [
        Mutant(
            Source("mutant.pl", "\n".join([*lines[:index], changed, *lines[index + 1 :], ""])),
            goal,
            clause.partition("(")[0],
            index + 1,
            changed,
        )
        for index, clause in enumerate(lines)
        if index
        for changed in dict.fromkeys(_changes(clause))
    ]


def _changes(clause):
    def replaced(match, new):
        return clause[: match.start()] + new + clause[match.end() :]

    yield ""
    for old, others in _SWAPS.items():
        for match in re.finditer(re.escape(old), clause):
            yield from (replaced(match, new) for new in others)
    for match in re.finditer(r"\b\d+\b", clause):
        yield replaced(match, str(int(match[0]) + 1))
    names = list(dict.fromkeys(re.findall(r"\b[A-Z]\w*", clause)))
    for match in re.finditer(r"\b[A-Z]\w*", clause):
        yield replaced(match, names[(names.index(match[0]) + 1) % len(names)] if len(names) > 1 else "_")
    for match in re.finditer(r"\[\w+\|(\w+)\]", clause):
        yield replaced(match, match[1])
    yield from _without_a_goal(clause)


def _without_a_goal(clause):
    head, neck, body = clause[:-1].partition(" --> " if " --> " in clause else " :- ")
    goals, depth = [""], 0
    for character in body:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and not depth:
            goals.append("")
        else:
            goals[-1] += character
    for index in range(len(goals) if body else 0):
        rest = ", ".join(goal.strip() for goal in goals[:index] + goals[index + 1 :])
        yield f"{head}{neck}{rest or ('[]' if '-->' in neck else 'true')}."
