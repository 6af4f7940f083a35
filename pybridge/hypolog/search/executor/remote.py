"""Keeps workers in other processes busy, and repeats the calls of those that die."""

import pickle
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from typing import Any

from hypolog.deadline import Deadline
from hypolog.errors import WorkerFailed
from hypolog.search.executor.base import Executor, Result
from hypolog.search.executor.residents import ATTEMPTS, Resident
from hypolog.search.executor.worker import Request

#: How long after the deadline a call may take to return its best answer.
GRACE_SECONDS = 1.0
POLL_SECONDS = 0.1
#: For each job, how far the items may run ahead of the oldest one that is unfinished.
_LEAD = 4


class Remote(Executor):
    @abstractmethod
    def start(self, index: int, request: bytes) -> None: ...

    @abstractmethod
    def replies(self) -> list[tuple[int, bytes | None]]:
        """Waits a moment for calls to end. None says that the worker has died."""

    @abstractmethod
    def cancel(self) -> None:
        """End the calls that are running."""

    def _run(
        self,
        function: Callable[..., Result],
        items: Iterable[Any],
        deadline: Deadline,
        resident: Resident[Any] | None,
        in_step: bool,
    ) -> Generator[tuple[int, Result], None, None]:
        batch = _Batch(self, function, items, deadline, resident, in_step)
        try:
            batch.fill()
            while batch.is_waiting:
                results = batch.collect()
                batch.fill()
                yield from results
            batch.raise_first_error()
        finally:
            self.cancel()


class _Batch:
    def __init__(
        self,
        workers: Remote,
        function: Callable[..., Any],
        items: Iterable[Any],
        deadline: Deadline,
        resident: Resident[Any] | None,
        in_step: bool,
    ) -> None:
        self._workers, self._function, self._deadline = workers, function, deadline
        self._resident, self._in_step = resident, in_step
        self._items, self._next = iter(items), 0
        self._running: dict[int, Any] = {}
        self._deaths: Counter[int] = Counter()
        self._errors: dict[int, BaseException] = {}

    @property
    def is_waiting(self) -> bool:
        """After an error, only the items before it still count."""
        return min(self._running, default=self._next) < min(self._errors, default=self._next)

    def fill(self) -> None:
        while not self._errors and self._has_room():
            try:
                item = next(self._items)
                self._deadline.check()
            except StopIteration:
                return
            except Exception as error:  # it takes its turn, as it would with one job
                self._errors[self._next] = error
                return
            self._running[self._next] = item
            self._start(self._next)
            self._next += 1

    def collect(self) -> list[tuple[int, Any]]:
        replies, results = self._workers.replies(), []
        if not replies and self._deadline.elapsed > self._deadline.seconds + GRACE_SECONDS:
            self._deadline.check()
        for index, reply in replies:
            kind, value = pickle.loads(reply) if reply else self._death(index)
            if kind == "again":
                self._start(index, with_recipe=True)
                continue
            del self._running[index]
            if kind == "error":
                self._errors[index] = value
            else:
                results.append((index, value))
        return results

    def raise_first_error(self) -> None:
        if self._errors:
            raise self._errors[min(self._errors)]

    def _has_room(self) -> bool:
        jobs, lead = self._workers.jobs, self._next - min(self._running, default=self._next)
        return len(self._running) < jobs and not (self._in_step and lead >= _LEAD * jobs)

    def _start(self, index: int, with_recipe: bool = False) -> None:
        """The recipe may be large, so it goes only to a worker that has said that it lacks it."""
        key = self._resident.key if self._resident else None
        recipe = self._resident if with_recipe else None
        request = Request(self._function, self._running[index], self._deadline.remaining, key, recipe)
        self._workers.start(index, pickle.dumps(request, pickle.HIGHEST_PROTOCOL))

    def _death(self, index: int) -> tuple[str, WorkerFailed]:
        self._deaths[index] += 1
        cause = WorkerFailed(f"{ATTEMPTS} workers in a row died on the same work; memory may have run out")
        return "again" if self._deaths[index] < ATTEMPTS else "error", cause
