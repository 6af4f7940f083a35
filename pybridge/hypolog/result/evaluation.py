"""How well a program does, what it says of new data, and why."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple, Self

from hypolog.result.display import displayed


class Cell(NamedTuple):
    """Classes are Prolog text. For a task that is not a table they are "pos" and "neg"."""

    actual: str
    predicted: str
    cases: int


@dataclass(frozen=True)
class Score:
    """A confusion table. A case is an example, or a table's row."""

    cells: tuple[Cell, ...]
    #: The class that counts as negative. A case of any other is a true positive if it gets its own class.
    negative: str = "neg"

    @classmethod
    def of(cls, cells: Iterable[Cell], negative: str) -> Self:
        """Cells of the same classes are added up."""
        counts = Counter[tuple[str, str]]()
        for actual, predicted, cases in cells:
            counts[actual, predicted] += cases
        return cls(tuple(Cell(*pair, cases) for pair, cases in sorted(counts.items())), negative)

    def count(self, actual: str | None = None, predicted: str | None = None) -> int:
        """None stands for any class."""
        return sum(
            c.cases for c in self.cells if actual in (None, c.actual) and predicted in (None, c.predicted)
        )

    @property
    def classes(self) -> tuple[str, ...]:
        """The negative one is last."""
        named = {name for cell in self.cells for name in cell[:2]}
        return (*sorted(named - {self.negative}), *named & {self.negative})

    @property
    def right(self) -> int:
        return sum(cell.cases for cell in self.cells if cell.actual == cell.predicted)

    @property
    def tp(self) -> int:
        return self.right - self.tn

    @property
    def fn(self) -> int:
        return self.count() - self.right - self.fp

    @property
    def tn(self) -> int:
        return self.count(self.negative, self.negative)

    @property
    def fp(self) -> int:
        return self.count(self.negative) - self.tn

    @property
    def accuracy(self) -> float:
        return self.right / self.count()

    def precision_of(self, name: str) -> float | None:
        return _share(self.count(name, name), self.count(predicted=name))

    def recall_of(self, name: str) -> float | None:
        return _share(self.count(name, name), self.count(name))

    @property
    def precision(self) -> float | None:
        """Of the positive class, or the mean over several classes. None if it is 0 of 0."""
        return _mean(map(self.precision_of, self._averaged))

    @property
    def recall(self) -> float | None:
        return _mean(map(self.recall_of, self._averaged))

    @property
    def _averaged(self) -> tuple[str, ...]:
        positive = tuple(name for name in self.classes if name != self.negative)
        return self.classes if len(positive) > 1 else positive


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _mean(shares: Iterable[float | None]) -> float | None:
    """As is usual, a class that is never predicted, or never occurs, counts as 0."""
    listed = list(shares)
    return fmean(share or 0 for share in listed) if any(share is not None for share in listed) else None


@dataclass(frozen=True)
class Trial:
    """One program on one set of cases."""

    score: Score
    #: The most frequent class of the training cases: the baseline gives it to every case.
    majority: str
    #: Proofs that threw or did not end. They count as not proved.
    undecided: int
    program: str
    #: Of a program that was learned here.
    size: int | None = None

    @property
    def baseline(self) -> float:
        return self.score.count(self.majority) / self.score.count()


@displayed
@dataclass(frozen=True)
class Evaluation:
    """The figures are over the cases of all trials together."""

    #: One for each fold that was finished, or the only one.
    trials: tuple[Trial, ...]
    #: How many folds were asked for.
    folds: int | None = None
    is_table: bool = False
    remarks: tuple[str, ...] = ()
    interrupted: bool = False

    @property
    def complete(self) -> bool:
        return len(self.trials) == (self.folds or 1)

    @property
    def score(self) -> Score:
        cells = (cell for trial in self.trials for cell in trial.score.cells)
        return Score.of(cells, self.trials[0].score.negative)

    @property
    def accuracy(self) -> float:
        return self.score.accuracy

    @property
    def baseline(self) -> float:
        return sum(trial.score.count(trial.majority) for trial in self.trials) / self.score.count()


class SavedClause(NamedTuple):
    #: From 1, in the order of the file.
    number: int
    line: int
    text: str


class Prediction(NamedTuple):
    #: An atom, or a row's key.
    subject: str
    #: Whether the atom is proved, or the row's class. None if no rule applies and there is no fallback.
    value: bool | str | int | float | None
    #: The first that applies.
    rule: SavedClause | None


@displayed
@dataclass(frozen=True)
class Predictions:
    items: tuple[Prediction, ...]
    #: For a table: the names of its key column and of the predicted one.
    columns: tuple[str, str] | None = None
    remarks: tuple[str, ...] = ()


class Step(NamedTuple):
    """A goal of a proof. Its premises follow it, one level deeper."""

    depth: int
    goal: str
    #: A clause of the program, a rule or a fact of the background, Prolog itself, or the lack of a proof.
    ground: Literal["clause", "rule", "fact", "builtin", "no_proof"]
    clause: SavedClause | None = None


@dataclass(frozen=True)
class Failure:
    """Why a clause does not prove a goal."""

    clause: SavedClause
    #: Its head does not match; `literal` is false, throws or does not end; or it holds but is never reached.
    kind: Literal["head", "false", "error", "endless", "holds"]
    error: str = ""
    #: The longest front of the body that has a proof, and the literal after it, under `bindings`.
    held: tuple[str, ...] = ()
    literal: str = ""
    bindings: tuple[tuple[str, str], ...] = ()
    #: What holds against a negation or a universal.
    counterexample: tuple[str, ...] = ()
    #: Facts that differ from the literal in the last argument alone.
    instead: tuple[str, ...] = ()
    #: Why the program's clauses for the literal fail in turn.
    below: tuple["Failure", ...] = ()


@displayed
@dataclass(frozen=True)
class Explanation:
    example: str
    #: For a row that is named by its key alone: whether it gets a class.
    covered: bool
    #: What the task says of it, if anything: "pos", "neg" or a class.
    labels: tuple[str, ...]
    proof: tuple[Step, ...]
    #: Of every clause if there is no proof; for a row, of those before the one that applies.
    failures: tuple[Failure, ...]
    #: A row's class, as Prolog text.
    predicted: str | None = None
    proof_is_whole: bool = True
    remarks: tuple[str, ...] = ()
