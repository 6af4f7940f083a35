"""The calls of prolog/hypolog/evaluation_service.pl, in Python's types."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from hypolog.bridge.client import Prolog
from hypolog.result.evaluation import Cell, Explanation, Failure, SavedClause, Step
from hypolog.search.encoding import indicator_terms, source_term
from hypolog.search.evaluation.program import SERVICE, no_clause_error
from hypolog.task.model import Relation, Task
from hypolog.text.source import Source
from hypolog.text.terms import String, Term, struct

_MOST_STEPS = 1000


class Answer(NamedTuple):
    #: Empty for a row.
    question: str
    #: The class as Prolog text, or "pos". Empty if there is no proof.
    given: str
    rule: SavedClause | None


class Prover:
    """A worker that holds one background, and one set of cases and one program at a time."""

    def __init__(self, prolog: Prolog, proof_budget: int) -> None:
        self.prolog, self._budget = prolog, proof_budget
        self._clauses: dict[int, SavedClause] = {}
        self._empty: list[str] = []
        self._data = ""

    def load_data(
        self, name: str, background: Source, lender: Source | None = None, own: Iterable[Relation] = ()
    ) -> None:
        """`lender` supplies the rules that the data lacks. No built-in stands in for one of `own`."""
        self._data = name
        lent = source_term(lender) if lender and lender.text != background.text else "none"
        self._empty = self._call(
            "load_data", source_term(background), lent, indicator_terms(own), self._budget
        )

    def load_cases(
        self, examples: Source, targets: Iterable[Relation], kind: Term, seeing: str = "task"
    ) -> dict[str, int]:
        """Returns how many there are of each class. Rules among them see the `task`, or the `lender`."""
        return dict(self._call("load_cases", source_term(examples), seeing, indicator_terms(targets), kind))

    def load_examples(self, task: Task, seeing: str = "task") -> dict[str, int]:
        return self.load_cases(
            task.examples, (s.relation for s in task.bias.targets), task_kind(task), seeing
        )

    def training_part(self, index: int, count: int) -> tuple[str, dict[str, int]]:
        text, counts = self._call("training_part", index, count)
        return text, dict(counts)

    def use(self, program: Source) -> None:
        clauses = self._call("use_program", source_term(program))
        self._clauses = {number: SavedClause(number, *clause) for number, clause in enumerate(clauses, 1)}

    def check_is_about(self, task: Task, program: Source) -> None:
        """A program for something else would pass for one that covers nothing."""
        if not self._call("is_about_a_target", source_term(program)):
            raise no_clause_error(task, program)

    def confusion(self, part: Term, otherwise: str) -> list[Cell]:
        return [Cell(right, given or otherwise, n) for right, given, n in self._call("confusion", part)]

    def answers(self, asked: Term) -> Iterator[Answer]:
        for line in self._call("answers", asked).split("\n")[:-1]:
            number, given, question = line.split("\t")
            yield Answer(question, given, self._clauses.get(int(number)))

    def row_answers(self, rows: Sequence[str]) -> Iterator[Answer]:
        return self.answers(struct("rows", String(f"[{','.join(rows)}]")))

    def explanation(self, example: str, fallback: str | None) -> Explanation:
        shown, asked, labels, given, steps, failures = self._call("explanation", String(example))
        predicted = given or fallback
        return Explanation(
            shown,
            covered=predicted == asked,
            labels=tuple(dict.fromkeys(labels)),
            proof=tuple(
                Step(depth, goal, ground, self._clauses.get(n))
                for depth, goal, ground, n in steps[:_MOST_STEPS]
            ),
            failures=tuple(map(self._failure, failures)),
            predicted=predicted if fallback else None,
            proof_is_whole=len(steps) <= _MOST_STEPS,
        )

    def _failure(self, sent: list[Any]) -> Failure:
        number, kind, error, held, literal, bindings, counterexample, instead, below = sent
        return Failure(
            self._clauses[number],
            kind,
            error,
            tuple(held),
            literal,
            tuple(map(tuple, bindings)),
            tuple(counterexample),
            tuple(instead),
            tuple(map(self._failure, below)),
        )

    def difficulties(self) -> tuple[int, list[str]]:
        """How many proofs by this program were undecided, and what the user should know."""
        absent, undecided, first = self._call("difficulties")
        remarks = [
            f"{name} has no facts or rules in {self._data}, so it is false." for name in self._empty + absent
        ]
        if first:
            question, kind, detail = first
            others = f" So do {undecided - 1} more that throw or do not end." if undecided > 1 else ""
            how = f"throws an error ({detail})" if kind == "error" else "does not end within the budget"
            remarks.append(f"The proof of {question} {how}, and counts as not proved.{others}")
        return undecided, remarks

    def _call(self, name: str, *arguments: Term) -> Any:
        return self.prolog.call(SERVICE, struct(name, *arguments))


def task_kind(task: Task) -> Term:
    """See prolog/hypolog/scoring.pl."""
    if task.fallback is None:
        return "labels"
    return struct("classes", other_class(task))


def other_class(task: Task) -> tuple[Term, ...]:
    """Of a table with two classes, the one that has no rules; its rows are the negative examples."""
    target = task.schema.target if task.schema else None
    if target is None or target.positive is None or target.fallback is None:
        return ()
    return (target.fallback,)
