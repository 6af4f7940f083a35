"""What the problems of one space share: the time limit, Prolog, and the evidence arranged for testing."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TYPE_CHECKING

from hypolog.deadline import Deadline
from hypolog.task.hyp_reader import build_document
from hypolog.task.space import SpaceTask
from hypolog.text.facts import fact_of

if TYPE_CHECKING:
    from hypolog.bridge.client import Prolog
    from hypolog.search.check.world import World


class Workshop:
    """Its tools are made on first use. One that is stopped in the middle of its work is replaced."""

    def __init__(self, deadline: Deadline | None = None) -> None:
        self.deadline = deadline or Deadline()
        self._prolog: Prolog | None = None
        self._world: tuple[SpaceTask, World] | None = None

    @contextmanager
    def prolog(self) -> Iterator["Prolog"]:
        from hypolog.bridge.client import Prolog

        self._prolog = self._prolog or Prolog()
        self._prolog.deadline = self.deadline
        with self._closed_on_error():
            yield self._prolog

    @contextmanager
    def world(self, task: SpaceTask) -> Iterator["World"]:
        with self._closed_on_error():
            if not self._world or self._world[0] is not task or self._world[1].deadline is not self.deadline:
                self._close_world()
                self._world = task, self._new_world(task)
            yield self._world[1]

    def _new_world(self, task: SpaceTask) -> "World":
        from hypolog.search.check.verdicts import check_denials
        from hypolog.search.check.world import World

        # The examples name objects too, and quantifiers range over them whichever are under test.
        examples = (fact_of(task.atom(each.arguments), each.positive) for each in task.examples)
        document = build_document(task.name, chain(task.statements, examples), mixed_labels=True)
        check_denials(world := World(document, self.deadline))
        return world

    @contextmanager
    def _closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._close_world()
        if self._prolog:
            self._prolog.close()
        self._prolog = None

    def _close_world(self) -> None:
        if self._world:
            self._world[1].__exit__()
        self._world = None
