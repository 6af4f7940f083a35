"""The interface, and the executor that starts nothing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import Any, Self, TypeVar

from hypolog.deadline import Deadline
from hypolog.search.executor.residents import Resident, Residents

Result = TypeVar("Result")


class Executor(ABC):
    """Calls `function(item, deadline)` or, with a resident, `function(state, item, deadline)`.

    The function stands at the top of a module, and items and results can be pickled. A call may be made
    twice if a worker dies. Once the deadline has passed no call starts; those that are running have a moment
    to return their best answer, and then OutOfTime is raised if any item is left. Of several errors, that
    of the earliest item is raised. Leaving a loop early ends the running calls. Run one loop at a time.
    """

    #: How many calls run at once.
    jobs = 1

    def map(
        self,
        function: Callable[..., Result],
        items: Iterable[Any],
        deadline: Deadline | None = None,
        resident: Resident[Any] | None = None,
    ) -> Generator[Result, None, None]:
        """The results in the order of the items, which are read only a few ahead."""
        early: dict[int, Result] = {}
        wanted = 0
        with closing(self._run(function, items, deadline or Deadline(), resident, True)) as results:
            for index, result in results:
                early[index] = result
                while wanted in early:
                    yield early.pop(wanted)
                    wanted += 1

    def completed(
        self,
        function: Callable[..., Result],
        items: Iterable[Any],
        deadline: Deadline | None = None,
        resident: Resident[Any] | None = None,
    ) -> Generator[tuple[int, Result], None, None]:
        """Each result with the index of its item, as soon as it is there. A slow call holds up no other."""
        return self._run(function, items, deadline or Deadline(), resident, False)

    @abstractmethod
    def close(self) -> None:
        """End every process that was started."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def _run(
        self,
        function: Callable[..., Result],
        items: Iterable[Any],
        deadline: Deadline,
        resident: Resident[Any] | None,
        in_step: bool,
    ) -> Generator[tuple[int, Result], None, None]: ...


class InProcess(Executor):
    def __init__(self) -> None:
        self._residents = Residents()

    def close(self) -> None:
        self._residents.close()

    def _run(
        self,
        function: Callable[..., Result],
        items: Iterable[Any],
        deadline: Deadline,
        resident: Resident[Any] | None,
        in_step: bool,
    ) -> Generator[tuple[int, Result], None, None]:
        for index, item in enumerate(items):
            deadline.check()
            yield index, self._residents.call(function, item, deadline, resident)
