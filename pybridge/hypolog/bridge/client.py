"""The parent's side of a Prolog worker: calls, events, and limits on time and memory."""

import contextlib
import os
import selectors
import signal
import subprocess
import weakref
from ast import literal_eval
from collections.abc import Callable
from typing import Any, Self

from hypolog.bridge.worker import NO_PROLOG
from hypolog.children import DEFAULT_MEMORY_MB, end_child, start_child
from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfMemory, Place, PrologUnavailable, WorkerFailed
from hypolog.text.terms import Struct, Term, term_text

_POLL_SECONDS = 0.1
INSTALL_ADVICE = """SWI-Prolog 9.0.4 or later was not found. Install it, with `swipl` on PATH, by one of:
    sudo apt-get install swi-prolog-nox
    brew install swi-prolog
    conda install -c conda-forge swi-prolog"""

#: Receives an event's name and arguments. For a question, it returns the answer.
Listener = Callable[..., "Term | None"]


class Prolog:
    """A SWI-Prolog process of its own. Use it as a context manager, from one thread at a time.

    It starts in the background, so make it before reading the input.
    """

    def __init__(self, deadline: Deadline | None = None, memory_mb: int = DEFAULT_MEMORY_MB) -> None:
        self.deadline = deadline or Deadline()
        self._memory_mb = memory_mb
        self._unsent = bytearray()
        self._received = bytearray()
        self._scanned = 0
        self._busy = False
        self._death: Exception | None = None
        self._last_watch = Deadline(2 * _POLL_SECONDS)
        their_requests, self._requests = os.pipe()
        self._replies, their_replies = os.pipe()
        their_lifeline, lifeline = os.pipe()
        theirs = (their_requests, their_replies, their_lifeline)
        self._process = start_child(["-m", "hypolog.bridge.worker", *theirs], theirs)
        for descriptor in theirs:
            os.close(descriptor)
        os.set_blocking(self._requests, False)
        self._close = weakref.finalize(self, _end, self._process, (self._requests, self._replies, lifeline))
        self._send(Struct("stack_limit", (memory_mb << 19,)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._close()

    def call(self, module: str, goal: Term, listener: Listener | None = None) -> Any:
        """Load prolog/hypolog/`module`.pl, call its `goal` with one more argument, and return that.

        The reply is made of lists, numbers and strings. Events from notify/1 and ask/2 go to
        `listener`. After OutOfTime or KeyboardInterrupt the goal is still running: `interrupt` it
        or `close` the worker.
        """
        self._busy = True
        self._send(Struct("call", (module, goal)))
        while True:
            kind, *content = self._receive()
            if kind not in ("event", "question"):
                self._busy = False
                return self._outcome(kind, content)
            answer = listener(*content) if listener else None
            if kind == "question":
                self._send(Struct("answer", ("none" if answer is None else answer,)))

    def interrupt(self, grace: Deadline) -> None:
        """End the running goal, so that the worker can take calls until `grace`, the new deadline."""
        self.deadline = grace
        while self._busy:
            kind, *_ = self._receive(nudge=signal.SIGINT)
            if kind == "question":
                self._send("interrupted")
            self._busy = kind in ("event", "question")

    def _outcome(self, kind: str, content: list[Any]) -> Any:
        if kind == "reply":
            return content[0]
        if kind == "input_error":
            file, line, column, text, cause, fix = content
            raise InputError(cause, Place(file, line, column, text) if file else None, fix)
        if kind == "out_of_memory":
            raise self._out_of_memory()
        raise WorkerFailed(f"Prolog failed: {content[0]}")

    def _send(self, message: Term) -> None:
        self._unsent += f"{term_text(message, ',')} .\n".encode(errors="replace")

    def _receive(self, nudge: signal.Signals | None = None) -> list[Any]:
        while (end := self._received.find(b"\n", self._scanned)) < 0:
            self._scanned = len(self._received)
            if not self._close.alive:
                raise self._death or WorkerFailed("the Prolog process has ended")
            self.deadline.check()
            if nudge:
                self._process.send_signal(nudge)
            self._exchange(min(self.deadline.remaining, _POLL_SECONDS))
            self._watch_memory()
        line = self._received[:end].decode()
        del self._received[: end + 1]
        self._scanned = 0
        # Prolog quotes strings as Python does, which spares the worker a JSON library.
        message: list[Any] = literal_eval(line)
        return message

    def _exchange(self, timeout: float) -> None:
        with selectors.PollSelector() as selector:
            selector.register(self._replies, selectors.EVENT_READ)
            if self._unsent:
                selector.register(self._requests, selectors.EVENT_WRITE)
            ready = {key.fd for key, _ in selector.select(timeout)}
        if self._replies in ready:
            data = os.read(self._replies, 1 << 20)
            if not data:
                self._death = self._cause_of_death()  # for later calls too, if this one's caller goes on
                raise self._death
            self._received += data
        elif self._requests in ready:
            with contextlib.suppress(BrokenPipeError):  # the next read tells why
                del self._unsent[: os.write(self._requests, self._unsent)]

    def _watch_memory(self) -> None:
        if not self._last_watch.passed:
            return
        import psutil

        self._last_watch = Deadline(_POLL_SECONDS / 2)
        with contextlib.suppress(psutil.Error):
            if psutil.Process(self._process.pid).memory_info().rss > self._memory_mb << 20:
                self.close()
                raise self._out_of_memory()

    def _out_of_memory(self) -> OutOfMemory:
        return OutOfMemory(f"out of memory: the limit is {self._memory_mb} MB")

    def _cause_of_death(self) -> Exception:
        self.close()
        status = self._process.returncode
        return PrologUnavailable(INSTALL_ADVICE) if status == NO_PROLOG else process_ended(status)


def process_ended(status: int) -> WorkerFailed:
    """`status` is a `returncode`."""
    names = {-number: number.name for number in signal.Signals}
    how = f"was ended by {names.get(status, 'a signal')}" if status < 0 else f"exited with status {status}"
    return WorkerFailed(f"the Prolog process {how}")


def _end(process: "subprocess.Popen[bytes]", descriptors: tuple[int, ...]) -> None:
    end_child(process)
    for descriptor in descriptors:
        os.close(descriptor)
