"""Workers on this machine.

A pool from a library will not do: it gives up all its work when one worker dies, and cannot end one call.
"""

import contextlib
import os
import shutil
import subprocess
import tempfile
import weakref
from multiprocessing.connection import Connection, Pipe, wait

from hypolog.children import end_child, start_child
from hypolog.search.executor.remote import POLL_SECONDS, Remote

_SERVE = "from hypolog.search.executor.worker import serve; serve()"


class Worker:
    """One process, which takes one request at a time. It ends when this object or this process does."""

    def __init__(self) -> None:
        self._connection, theirs = Pipe()
        their_lifeline, lifeline = os.pipe()
        # A worker that is killed cannot remove its temporary files, so they get a folder.
        scratch = tempfile.mkdtemp(prefix="hypolog-")
        passed = (theirs.fileno(), their_lifeline)
        process = start_child(["-c", _SERVE, *passed, scratch], passed, {**os.environ, "TMPDIR": scratch})
        theirs.close()
        os.close(their_lifeline)
        self.close = weakref.finalize(self, _end, process, self._connection, lifeline, scratch)

    def fileno(self) -> int:
        return self._connection.fileno()

    def send(self, request: bytes) -> None:
        with contextlib.suppress(ConnectionError):  # `receive` will tell
            self._connection.send_bytes(request)

    def has_reply(self) -> bool:
        return self._connection.poll(POLL_SECONDS)

    def receive(self) -> bytes | None:
        """None if the process has died."""
        try:
            return self._connection.recv_bytes()
        except (EOFError, OSError):
            self.close()
            return None


class LocalWorkers(Remote):
    """Each is started when there is work for it."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._idle: list[Worker] = []
        self._busy: dict[Worker, int] = {}

    def start(self, index: int, request: bytes) -> None:
        worker = self._idle.pop() if self._idle else Worker()
        self._busy[worker] = index
        worker.send(request)

    def replies(self) -> list[tuple[int, bytes | None]]:
        workers = {worker.fileno(): worker for worker in self._busy}
        ready, replies = wait(list(workers), POLL_SECONDS), []
        for worker in (worker for descriptor, worker in workers.items() if descriptor in ready):
            reply = worker.receive()
            replies.append((self._busy.pop(worker), reply))
            self._idle += [worker] if reply else []
        return replies

    def cancel(self) -> None:
        while self._busy:
            self._busy.popitem()[0].close()

    def close(self) -> None:
        self.cancel()
        while self._idle:
            self._idle.pop().close()


def _end(process: "subprocess.Popen[bytes]", connection: Connection, lifeline: int, scratch: str) -> None:
    end_child(process)
    connection.close()
    os.close(lifeline)
    shutil.rmtree(scratch, ignore_errors=True)
