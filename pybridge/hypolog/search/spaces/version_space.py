"""The bookkeeping that every hypothesis language shares."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, Self

from hypolog.deadline import Deadline
from hypolog.errors import HypologError, InputError
from hypolog.result.space import Answer, Boundary, Conflict, Count, Lattice, Question
from hypolog.search.spaces.conflict import find_conflict
from hypolog.search.spaces.drawing import drawable_part
from hypolog.search.spaces.languages.choice import pose
from hypolog.search.spaces.listing import Listing, list_together
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.methods import METHODS, Method, Side, boundary
from hypolog.search.spaces.problem import Problem
from hypolog.search.spaces.questions import best_question
from hypolog.search.spaces.workshop import Workshop
from hypolog.task.space import Arguments, SpaceTask, Step
from hypolog.task.space_file import open_space, open_step, read_space, save_space
from hypolog.task.space_table import TableOptions
from hypolog.text.source import Source

#: The steps that an exact count may take before an estimate is made instead.
COUNT_BUDGET = 300_000


class EmptySpace(HypologError):
    """No hypothesis fits the evidence, so there is none to pick and nothing to classify with."""

    exit_status = 1

    def __init__(self, conflict: Conflict) -> None:
        super().__init__(conflict)
        self.conflict = conflict

    def __str__(self) -> str:
        examples = " ".join(example.text for example in self.conflict.examples)
        return f"no hypothesis of the space fits these examples: {examples}"


class VersionSpace:
    """The hypotheses of a language that fit the evidence so far.

    >>> space = VersionSpace("open p/3. space t(Y) <-> forall #: p(Y, #, #).")
    >>> space.add("t(a). not p(a, b, c).").specific().definitions
    ('t(Y) <-> forall X1: p(Y, X1, X1)',)

    Adding evidence only records it; the work is done when something is asked. Every question is
    bounded by `deadline`, which may be replaced between them.
    """

    def __init__(
        self, text: str | SpaceTask, *, method: Method = "direct", deadline: Deadline | None = None
    ) -> None:
        if method not in METHODS:
            raise InputError(f"there is no method {method}", fix=f"The methods are {', '.join(METHODS)}.")
        self.method = method
        self._workshop = Workshop(deadline)
        self._task = read_space(Source("<space>", text), None, deadline) if isinstance(text, str) else text
        #: The last problem that was posed, and how many steps it had.
        self._posed: tuple[Problem[Any], int] | None = None

    @classmethod
    def load(
        cls,
        path: str | Path,
        *,
        target: str | None = None,
        positive: str | None = None,
        ignore: Sequence[str] = (),
        language: Literal["attributes", "boolean"] = "attributes",
        method: Method = "direct",
        deadline: Deadline | None = None,
    ) -> Self:
        """Open a .hyp file, a saved space or a table. See `TableOptions` for the options."""
        task = open_space(path, TableOptions(target, positive, ignore, language), deadline)
        return cls(task, method=method, deadline=deadline)

    def save(self, path: str | Path) -> None:
        """Write the space and its evidence as a .hyp file, from which `load` goes on."""
        save_space(self._task, path)

    def close(self) -> None:
        """End the Prolog process, if one was needed. It starts again when it is needed again."""
        self._workshop.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<VersionSpace of {self._task.target}, {len(self._task.examples):,} examples>"

    @property
    def deadline(self) -> Deadline:
        return self._workshop.deadline

    @deadline.setter
    def deadline(self, deadline: Deadline) -> None:
        self._workshop.deadline = deadline

    @property
    def task(self) -> SpaceTask:
        """The declaration and the evidence."""
        return self._task

    @property
    def problem(self) -> Problem[Any]:
        """The language with the evidence so far. New examples build on the last one; new facts cannot."""
        steps = self._task.steps
        problem, known = self._posed or (None, 0)
        if problem is None or any(step.statements for step in steps[known:]):
            problem = pose(self._task, self._workshop)
        elif examples := [example for step in steps[known:] for example in step.examples]:
            problem = problem.extended(examples)
        self._posed = problem, len(steps)
        return problem

    def add(self, evidence: str) -> Self:
        """Add .hyp statements, as one step. If they are faulty, nothing is added."""
        return self._with_step(self._task.step(Source("<evidence>", evidence), self.deadline))

    def add_examples(self, examples: Iterable[tuple[Sequence[object], bool]]) -> Self:
        """Add pairs of the target's arguments and a label, as one step. None is a missing value."""
        return self._with_step(Step(examples=tuple(self._task.example(*example) for example in examples)))

    def add_file(
        self,
        path: str | Path,
        *,
        target: str | None = None,
        positive: str | None = None,
        ignore: Sequence[str] = (),
    ) -> Self:
        """Add a .hyp file or a table, as one step."""
        return self._with_step(
            open_step(path, self._task, TableOptions(target, positive, ignore), self.deadline)
        )

    def answer(self, question: Question, yes: bool) -> Self:
        """Add the answer to a question, with the facts that it imagines."""
        return self.add(" ".join([*question.given, f"{'' if yes else 'not '}{question.case}."]))

    def _with_step(self, step: Step) -> Self:
        if step != Step():
            self._task = self._task.with_step(step)
        return self

    def undo(self) -> Self:
        """Take back the last step."""
        if len(self._task.steps) == 1:
            raise InputError("there is nothing to undo")
        self._task, self._posed = self._task.without_last_step(), None
        return self

    def specific(self, limit: int | None = None) -> Boundary:
        """S, the most specific members. If `limit` or the deadline cuts the list, it says so."""
        return self.boundaries(["specific"], limit)[0]

    def general(self, limit: int | None = None) -> Boundary:
        """G, the most general members."""
        return self.boundaries(["general"], limit)[0]

    def boundaries(
        self, sides: Sequence[Side], limit: int | None = None, *, interruptible: bool = False
    ) -> list[Boundary]:
        """The sides share the time. If `interruptible`, Ctrl-C only cuts the lists short."""
        if limit is not None and limit < 0:
            raise InputError(f"a limit cannot be {limit}", fix="Give None to list all members.")
        listings = [Listing(self.problem, side, self.method, limit) for side in sides]
        return list_together(listings, interruptible)

    def iter_specific(self) -> Iterator[str]:
        """S, one definition at a time."""
        return self._definitions("specific", self.method)

    def iter_general(self) -> Iterator[str]:
        return self._definitions("general", self.method)

    def _definitions(self, side: Side, method: Method) -> Iterator[str]:
        problem = self.problem
        return map(problem.definition, boundary(problem, side, method, Meter(self.deadline)))

    def is_empty(self) -> bool:
        return self.problem.is_empty()

    def has_converged(self) -> bool:
        """Whether exactly one hypothesis is left."""
        return not self.is_empty() and self.problem.has_converged()

    def conflict(self) -> Conflict | None:
        """Why the space is empty, if it is."""
        return find_conflict(self._task, self.problem) if self.is_empty() else None

    def count(self, budget: int = COUNT_BUDGET) -> Count:
        """How many members there are: exactly, if `budget` steps suffice, and otherwise as an estimate."""
        return Count(0) if self.is_empty() else self.problem.count(budget)

    def pick(self, side: Side = "specific") -> str:
        """One member of S, or of G. The order of the evidence does not change which."""
        if side not in ("specific", "general"):
            raise InputError(f"there is no boundary {side}", fix="The boundaries are specific and general.")
        self._require_members()
        return next(self._definitions(side, "direct"))

    def classify(self, case: str | Sequence[object], given: str = "") -> Answer:
        """What all members say of a case: an atom such as `t(c)`, or its arguments.

        `given` holds facts about the case, which are not kept.
        """
        arguments = self._case(case)
        space = self._with_facts(given) if given else self
        space._require_members()
        return space.problem.classify(arguments)

    def _case(self, case: str | Sequence[object]) -> Arguments:
        if isinstance(case, str):
            return self._task.case(Source("<case>", case))
        example = self._task.example(case, True)
        self._task.check_spellings([example])
        return example.arguments

    def _with_facts(self, facts: str) -> "VersionSpace":
        space = VersionSpace(self._task)
        space._workshop = self._workshop
        return space.add(facts)

    def question(self, skipping: Collection[Question] = ()) -> Question | None:
        """The case whose answer comes nearest to halving the space, or None if none is found."""
        self._require_members()
        return best_question(self._task, self.problem, self.count(), skipping)

    def lattice(self) -> Lattice:
        """The order by generality, to be drawn. Raises InputError if there are too many members."""
        return drawable_part(self.problem)

    def _require_members(self) -> None:
        if conflict := self.conflict():
            raise EmptySpace(conflict)
