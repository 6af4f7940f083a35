"""A rule as Prolog text, with variables named after their types."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import count
from string import ascii_uppercase

from hypolog.task.model import Atom, Relation, Rule
from hypolog.text.terms import Var, struct, term_text

_LINE_WIDTH = 100


def rule_text(
    rule: Rule, type_words: Mapping[Relation, tuple[str, ...]], indirect: Collection[Relation]
) -> str:
    """`indirect` relations are written as call(Name, ...)."""
    names = _variable_names(rule, type_words)

    def text(atom: Atom, through_call: bool = False) -> str:
        arguments = [Var(names[variable]) for variable in atom.variables]
        return term_text(
            struct("call", atom.name, *arguments) if through_call else struct(atom.name, *arguments)
        )

    return clause_text(text(rule.head), [text(atom, atom.relation in indirect) for atom in rule.body])


def clause_text(head: str, body: list[str]) -> str:
    if not body:
        return f"{head}."
    line = f"{head} :- {', '.join(body)}."
    return line if len(line) <= _LINE_WIDTH else f"{head} :-\n    " + ",\n    ".join(body) + "."


def _variable_names(rule: Rule, type_words: Mapping[Relation, tuple[str, ...]]) -> dict[int, str]:
    atoms = (rule.head, *rule.body)
    occurrences = Counter(variable for atom in atoms for variable in atom.variables)
    words: dict[int, str] = {}
    for atom in atoms:
        for variable, word in zip(atom.variables, type_words[atom.relation], strict=True):
            if occurrences[variable] > 1 and not words.get(variable):
                words[variable] = "".join(part.capitalize() for part in re.findall("[A-Za-z]+", word))
    shared, numbered = Counter(words.values()), Counter[str]()
    letters = (
        f"{letter}{'_' * turn}" for turn in count() for letter in ascii_uppercase if letter not in shared
    )
    names = dict.fromkeys(occurrences, "_")
    for variable, word in words.items():
        numbered[word] += 1
        names[variable] = (
            next(letters) if not word else word if shared[word] == 1 else f"{word}{numbered[word]}"
        )
    return names
