"""The bundled programs as plain Python, to judge what sessions learn and to play the person."""

import random
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hypolog.text.terms import Struct, Var, term_text

EXAMPLES = Path(__file__).parents[2] / "examples" / "sessions"


@dataclass(frozen=True)
class Function:
    """A relation that lists its last argument, given the others."""

    outputs: Callable
    #: Makes all the arguments at random, from a generator and a size.
    arguments: Callable

    def holds(self, *args):
        return args[-1] in self.outputs(*args[:-1])


@dataclass(frozen=True)
class Property:
    holds: Callable
    arguments: Callable
    outputs = None


def numeral(number):
    term = 0
    for _ in range(number):
        term = Struct("s", (term,))
    return term


def value(term):
    number = 0
    while term != 0:
        term, number = term.args[0], number + 1
    return number


def _lists(count):
    return lambda rng, size: tuple(_list(rng, size) for _ in range(count))


def _list(rng, size):
    return tuple(rng.randrange(2 + 3 * size) for _ in range(rng.randint(0, size)))


def _item_and_lists(count):
    return lambda rng, size: (rng.randrange(2 + 3 * size), *_lists(count)(rng, size))


def _numerals(count):
    return lambda rng, size: tuple(numeral(rng.randint(0, size)) for _ in range(count))


def _insert(item, items):
    at = next((index for index, other in enumerate(items) if item <= other), len(items))
    return [(*items[:at], item, *items[at:])]


_RULES = {
    "sentence": ["noun_phrase verb_phrase"],
    "noun_phrase": ["ann", "determiner nominal"],
    "nominal": ["cat", "dog", "old nominal"],
    "verb_phrase": ["sleeps", "sees noun_phrase", "says sentence"],
    "determiner": ["the", "a"],
}
_WORDS = sorted({word for rules in _RULES.values() for rule in rules for word in rule.split()} - set(_RULES))


def _rests(symbol, words):
    if symbol not in _RULES:
        return [words[1:]] if words[:1] == (symbol,) else []
    found = []
    for rule in _RULES[symbol]:
        rests = [words]
        for part in rule.split():
            rests = [later for rest in rests for later in _rests(part, rest)]
        found += rests
    return found


def _phrase(rng, symbol):
    if symbol not in _RULES:
        return [symbol]
    return [word for part in rng.choice(_RULES[symbol]).split() for word in _phrase(rng, part)]


def _category(symbol):
    def arguments(rng, size):
        words = _phrase(rng, symbol if rng.random() < 0.8 else rng.choice(list(_RULES)))
        if rng.random() < 0.4:
            at = rng.randrange(len(words))
            words[at : at + rng.randint(0, 1)] = rng.sample(_WORDS, rng.randint(0, 1))
        rest = tuple(rng.choices(_WORDS, k=rng.randint(0, min(size, 2))))
        return (*words, *rest), rest

    return Function(lambda words: _rests(symbol, words), arguments)


_APPEND = Function(lambda front, back: [front + back], _lists(3))
_PLUS = Function(lambda m, n: [numeral(value(m) + value(n))], _numerals(3))

MODELS = {
    "member": {"member": Property(lambda item, items: item in items, _item_and_lists(1))},
    "append": {"append": _APPEND},
    "reverse": {"append": _APPEND, "reverse": Function(lambda items: [items[::-1]], _lists(2))},
    "plus": {"plus": _PLUS},
    "times": {"plus": _PLUS, "times": Function(lambda m, n: [numeral(value(m) * value(n))], _numerals(3))},
    "even_odd": {
        "even": Property(lambda n: value(n) % 2 == 0, _numerals(1)),
        "odd": Property(lambda n: value(n) % 2 == 1, _numerals(1)),
    },
    "isort": {
        "insert": Function(_insert, _item_and_lists(2)),
        "isort": Function(lambda items: [tuple(sorted(items))], _lists(2)),
    },
    "grammar": {symbol: _category(symbol) for symbol in reversed(_RULES)},
}
BACKGROUND = "at_most(X, Y) :- X =< Y.\ngreater(X, Y) :- X > Y.\n"


def holds(model, goal):
    return model[goal.name].holds(*goal.args)


def instances(model, goal):
    """None, unless just the last argument is open."""
    outputs = model[goal.name].outputs
    if not outputs or [isinstance(arg, Var) for arg in goal.args] != [*[False] * (len(goal.args) - 1), True]:
        return None
    return [Struct(goal.name, (*goal.args[:-1], output)) for output in outputs(*goal.args[:-1])]


def cases(model, count, seed, largest=12):
    """Ground atoms with their truth, growing in size. About half of those of a function are true."""
    rng = random.Random(seed)
    for number in range(count):
        name = list(model)[number % len(model)]
        args = model[name].arguments(rng, 1 + largest * number // count)
        if model[name].outputs and rng.random() < 0.5 and (outputs := model[name].outputs(*args[:-1])):
            args = (*args[:-1], rng.choice(outputs))
        yield Struct(name, args), model[name].holds(*args)


def mistakes(model, program, folder, seed=2027):
    """On how many of 1,000 fresh cases plain SWI-Prolog goes wrong with `program`, open outputs included."""
    lines = [program, BACKGROUND]
    for atom, truth in cases(model, 1000, seed):
        opened = Struct(atom.name, (*atom.args[:-1], Var("X")))
        check = f"{'' if truth else 'not'}({term_text(atom)})"
        if (found := instances(model, opened)) is not None:
            wanted = term_text(tuple(instance.args[-1] for instance in found))
            check += f", findall(X, {term_text(opened)}, L), sort(L, S), sort({wanted}, S)"
        lines.append(f"case(({check})).")
    lines.append(
        "right(G) :- catch(call_with_inference_limit(G, 1000000, R), _, fail), memberchk(R, [!, true])."
    )
    file = Path(folder) / "check.pl"
    file.write_text("\n".join(lines) + "\n")
    goal = "findall(x, (case(G), \\+ right(G)), L), length(L, N), write(N)"
    done = subprocess.run(
        ["swipl", "-q", "-f", "none", "-g", goal, "-t", "halt", file],
        capture_output=True,
        text=True,
        check=True,
    )
    return int(done.stdout)


def teach(session, model, seed=0, timed=lambda call: call()):
    """Play a person, who answers each question and states the small cases that the theory gets wrong."""
    trials = sorted(cases(model, 600, seed, largest=6), key=lambda case: len(term_text(case[0])))
    turn, stated = timed(session.run), set()
    while True:
        if question := turn.question:
            answer = (holds if question.is_ground else instances)(model, question.goal)
            turn = timed(partial(session.answer, answer))
            continue
        facts = (fact for atom, truth in trials for fact in _corrections(session, model, atom, truth))
        if not (fact := next((fact for fact in facts if fact not in stated), None)):
            return
        turn = timed(partial(session.tell, *fact))
        if not (turn.changes or turn.question):
            stated.add(fact)


def _corrections(session, model, atom, truth):
    if session.say(f"?- {term_text(atom)}").lines != (f"{truth}.".lower(),):
        yield term_text(atom), truth
    opened = Struct(atom.name, (*atom.args[:-1], Var("X")))
    if (found := instances(model, opened)) is not None:
        right = {f"{term_text(instance)}." for instance in found}
        for line in session.say(f"?- {term_text(opened)}").lines:
            if line.startswith(atom.name) and line not in right and not re.search(r"\b[A-Z_]", line):
                yield line, False
