"""A worker's process. It is started afresh, so it runs nothing of the user's script."""

import _thread
import gc
import os
import pickle
import shutil
import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from hypolog.deadline import Deadline
from hypolog.errors import HypologError
from hypolog.search.executor.residents import Resident, Residents


class Request(NamedTuple):
    """The reply is ("result", value), ("error", exception), or ("again", None) to ask for the recipe."""

    function: Callable[..., Any]
    item: Any
    #: Clocks differ between machines, so a deadline travels as the time that is left.
    seconds: float
    key: bytes | None
    recipe: Resident[Any] | None


def serve() -> None:
    channel, lifeline = map(int, sys.argv[1:3])
    for descriptor in (channel, lifeline):
        os.set_inheritable(descriptor, False)
    _thread.start_new_thread(_watch_parent, (lifeline, sys.argv[3]))
    gc.set_threshold(200_000, 20, 100)  # as in the command
    connection, residents = Connection(channel), Residents()
    try:
        while True:
            reply = _reply(connection.recv_bytes(), residents)
            connection.send_bytes(pickle.dumps(reply, pickle.HIGHEST_PROTOCOL))
    except (EOFError, ConnectionError):
        _vanish(sys.argv[3])


def _reply(message: bytes, residents: Residents) -> tuple[str, Any]:
    try:
        function, item, seconds, key, recipe = pickle.loads(message)
        resident = residents.recipes.get(key, recipe)
        if key and not resident:
            return "again", None
        return "result", residents.call(function, item, Deadline(seconds), resident)
    except Exception as error:
        if not isinstance(error, HypologError):
            import traceback

            error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return "error", error


def _watch_parent(lifeline: int, scratch: str) -> None:
    """The parent holds the other end and never writes: the read returns when the parent is gone."""
    os.read(lifeline, 1)
    _vanish(scratch)


def _vanish(scratch: str) -> None:
    shutil.rmtree(scratch, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)
