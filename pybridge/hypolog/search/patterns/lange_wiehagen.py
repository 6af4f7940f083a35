"""The learner of Lange and Wiehagen (1991): it uses only the shortest strings, and tests no membership."""

from collections.abc import Hashable, Sequence
from itertools import chain, compress

from hypolog.deadline import Deadline
from hypolog.search.incremental import Learner
from hypolog.task.strings import Labelled
from hypolog.text.pattern import Pattern, letters_of, numbered


class LangeWiehagen(Learner[Labelled, Pattern]):
    """Its guess covers the shortest positives so far. It may miss longer ones, and may cover negatives."""

    iterative = True

    def __init__(self, tokens: bool = False) -> None:
        self._tokens = tokens
        self._symbols: Sequence[str | int] = ()
        """The guess: letters, and numbers for variables."""
        self._pattern: Pattern | None = None
        self.used = 0
        """How many strings the guess was made from."""

    def observe(self, datum: Labelled) -> None:
        if datum.positive:
            self.observe_positives([datum.text])

    def observe_positives(self, texts: Sequence[str]) -> None:
        """The same as observing each in turn, but column by column. Empty strings are passed over."""
        rows = list(map(str.split, texts)) if self._tokens else texts
        lengths = list(map(len, rows))
        shortest = min(set(lengths) - {0}, default=0)
        if not shortest or 0 < len(self._symbols) < shortest:
            return
        chosen = list(compress(rows, map(shortest.__eq__, lengths)))
        if shortest != len(self._symbols):
            self._symbols, self._pattern, self.used = list(chosen[0]), None, 0
        self.used += len(chosen)
        self._generalise(tuple(chain.from_iterable(chosen)) if self._tokens else "".join(map(str, chosen)))

    def _generalise(self, table: Sequence[str]) -> None:
        """`table` is the rows end to end. Columns that agree with each other throughout share a variable."""
        width = len(self._symbols)
        variables: dict[Hashable, int] = {}
        symbols: list[str | int] = []
        for position, symbol in enumerate(self._symbols):
            column = table[position::width]
            constant = isinstance(symbol, str) and column.count(symbol) == len(column)
            symbols.append(symbol if constant else variables.setdefault((symbol, column), len(variables)))
        if symbols != self._symbols:
            self._symbols, self._pattern = symbols, None

    def guess(self, deadline: Deadline | None = None) -> Pattern | None:
        if self._pattern is None and self._symbols:
            parts = (symbol if isinstance(symbol, str) else numbered(symbol) for symbol in self._symbols)
            self._pattern = Pattern(tuple(parts), tokens=self._tokens)
        return self._pattern

    def keeps_correct_guess(self) -> bool:
        return True


class Finite(LangeWiehagen):
    """Halts at the first string that is longer than its guess: right if the data come in order of length."""

    def observe(self, datum: Labelled) -> None:
        self.halted = self.halted or 0 < len(self._symbols) < len(letters_of(datum.text, self._tokens))
        if not self.halted:
            super().observe(datum)
