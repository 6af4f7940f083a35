"""Inclusion in the language of a regular pattern, over a given alphabet.

That language has a finite automaton, and a value matters only through what it does to the automaton's states.
So finitely many values for each variable decide whether some member of another language is rejected.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

from hypolog.deadline import Deadline
from hypolog.errors import OutOfMemory
from hypolog.text.pattern import Pattern, spell

_MOST_STATES = 200_000

_State = TypeVar("_State", bound=Hashable)
_Letters = tuple[str, ...]


def rejected_member(
    pattern: Pattern, regular: Pattern, alphabet: Sequence[str], deadline: Deadline
) -> str | None:
    """A member of `pattern` that is not one of `regular`, or None if there is none."""
    automaton = _Automaton(regular, alphabet, deadline)
    repeated_values = [] if pattern.is_regular else automaton.distinct_values(pattern.erasing)
    last = {symbol: position for position, symbol in enumerate(pattern.symbols)}
    # What has been read, by the state that it leads to and the values that are needed again.
    reached: dict[tuple[int, tuple[tuple[str, _Letters], ...]], _Letters] = {(automaton.start, ()): ()}
    for position, symbol in enumerate(pattern.symbols):
        before, reached = reached, {}
        for (state, bound), read in before.items():
            values = dict(bound)
            if isinstance(symbol, str):
                choices: list[_Letters] = [(symbol,)]
            elif symbol.name in values:
                choices = [values.pop(symbol.name)]
            elif last[symbol] > position:
                choices = repeated_values
            else:
                choices = automaton.values_from(state, pattern.erasing)
            for value in choices:
                if not isinstance(symbol, str) and last[symbol] > position:
                    values[symbol.name] = value
                reached.setdefault((automaton.run(state, value), tuple(values.items())), read + value)
                _check(len(reached), deadline)
    rejected = (read for (state, _), read in reached.items() if not state & automaton.accepting)
    return min((spell(read, pattern.tokens) for read in rejected), key=len, default=None)


class _Automaton:
    """A state is the set of the numbers of symbols that may have been matched so far, as bits."""

    def __init__(self, regular: Pattern, alphabet: Sequence[str], deadline: Deadline) -> None:
        self._alphabet, self._deadline, self._erasing = alphabet, deadline, regular.erasing
        self._constants = dict.fromkeys(alphabet, 0)
        self._variables = 0
        for position, symbol in enumerate(regular.symbols):
            if isinstance(symbol, str):
                self._constants[symbol] |= 1 << position
            else:
                self._variables |= 1 << position
        self.start = self._tidied(1)
        self.accepting = 1 << len(regular.symbols)

    def run(self, state: int, letters: _Letters) -> int:
        for letter in letters:
            advanced = (state & (self._constants[letter] | self._variables)) << 1
            state = self._tidied(advanced | state & self._variables << 1)
        return state

    def _tidied(self, state: int) -> int:
        while self._erasing and (skipped := (state & self._variables) << 1) & ~state:
            state |= skipped
        # Once inside a variable, being further back accepts nothing more.
        behind = max((state & self._variables << 1).bit_length() - 1, 0)
        return state >> behind << behind

    def values_from(self, state: int, erasing: bool) -> list[_Letters]:
        """A value for each state that can be reached from `state`."""
        return [value for _, value in self._explore(state, self.run, erasing)]

    def distinct_values(self, erasing: bool) -> list[_Letters]:
        """A value for each effect that a string can have on all states together."""
        states = tuple(state for state, _ in self._explore(self.start, self.run, True))

        def run_all(states: tuple[int, ...], letters: _Letters) -> tuple[int, ...]:
            return tuple(self.run(state, letters) for state in states)

        return [value for _, value in self._explore(states, run_all, erasing)]

    def _explore(
        self, start: _State, run: Callable[[_State, _Letters], _State], erasing: bool
    ) -> Iterator[tuple[_State, _Letters]]:
        queue: list[tuple[_State, _Letters]] = [(start, ())]
        seen = {start} if erasing else set()
        for state, value in queue:
            _check(len(queue), self._deadline)
            if value or erasing:
                yield state, value
            for letter in self._alphabet:
                if (following := run(state, (letter,))) not in seen:
                    seen.add(following)
                    queue.append((following, (*value, letter)))


def _check(states: int, deadline: Deadline) -> None:
    deadline.check()
    if states > _MOST_STATES:
        raise OutOfMemory(f"the automaton has more than {_MOST_STATES:,} states")
