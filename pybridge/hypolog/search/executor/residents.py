"""What a worker keeps between calls, such as a Prolog engine with a task loaded."""

import os
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from hypolog.deadline import Deadline
from hypolog.errors import WorkerFailed

#: How often a call is tried when the process that runs it, or its Prolog, dies.
ATTEMPTS = 3
_MOST_KEPT = 4

State = TypeVar("State")


class Resident(Generic[State]):
    """The recipe for a state: each worker gets it once, and calls `build(*arguments, deadline)`.

    The state is built again after a call has raised an error, and its `close`, if it has one, is called.
    So a call's result must not depend on the calls before it.
    """

    def __init__(self, build: Callable[..., State], *arguments: Any) -> None:
        self.key = os.urandom(16)
        self.build, self.arguments = build, arguments


class Residents:
    """The states of one worker, for the recipes that it has used last."""

    def __init__(self) -> None:
        self.recipes: dict[bytes, Resident[Any]] = {}
        self._states: dict[bytes, Any] = {}

    def call(
        self, function: Callable[..., Any], item: Any, deadline: Deadline, resident: Resident[Any] | None
    ) -> Any:
        if resident is None:
            return function(item, deadline)
        self._admit(resident)
        for _ in range(ATTEMPTS - 1):
            try:
                return self._call_with(resident, function, item, deadline)
            except WorkerFailed:
                deadline.check()
        return self._call_with(resident, function, item, deadline)

    def close(self) -> None:
        for key in list(self._states):
            self._drop(key)

    def _admit(self, resident: Resident[Any]) -> None:
        self.recipes.pop(resident.key, None)
        self.recipes[resident.key] = resident
        if len(self.recipes) > _MOST_KEPT:
            self._drop(oldest := next(iter(self.recipes)))
            del self.recipes[oldest]

    def _call_with(
        self, resident: Resident[Any], function: Callable[..., Any], item: Any, deadline: Deadline
    ) -> Any:
        try:
            if resident.key not in self._states:
                self._states[resident.key] = resident.build(*resident.arguments, deadline)
            return function(self._states[resident.key], item, deadline)
        except BaseException:
            self._drop(resident.key)
            raise

    def _drop(self, key: bytes) -> None:
        if close := getattr(self._states.pop(key, None), "close", None):
            close()
