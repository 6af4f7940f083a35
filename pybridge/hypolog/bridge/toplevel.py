"""SWI-Prolog's own toplevel in the foreground, with this process behind it to answer requests.

Requests and replies are those of a worker's questions; see prolog/hypolog/toplevel_link.pl.
"""

import contextlib
import os
import select
import shutil
import signal
import subprocess
import sys
from ast import literal_eval
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from hypolog.bridge.client import INSTALL_ADVICE, process_ended
from hypolog.errors import HypologError, PrologUnavailable
from hypolog.resources import PROLOG
from hypolog.text.terms import String, Term, struct, term_text

_POLL_SECONDS = 0.2

#: Gets a request's name and arguments, and returns the value and some warnings.
Server = Callable[..., tuple["Term", tuple[str, ...]]]


def run_toplevel(serve: Server) -> int:
    """Returns Prolog's exit status."""
    requests, their_requests = os.pipe()
    their_replies, replies = os.pipe()
    theirs = (their_requests, their_replies)
    # Ctrl-C reaches both processes, and is Prolog's unless a request is being served.
    with _handling(signal.SIGINT, lambda *_: None), _handling(signal.SIGTERM, lambda *_: sys.exit(143)):
        prolog = subprocess.Popen(_command(*theirs), pass_fds=theirs)
        for descriptor in theirs:
            os.close(descriptor)
        try:
            with (
                contextlib.suppress(BrokenPipeError),
                os.fdopen(requests, "rb") as inbox,
                os.fdopen(replies, "wb") as outbox,
            ):
                for line in _lines(inbox, prolog):
                    _, *request = literal_eval(line.decode())
                    reply = struct("answer", _reply(serve, request))
                    outbox.write(f"{term_text(reply, ',')} .\n".encode(errors="replace"))
                    outbox.flush()
            status = prolog.wait()
        finally:
            prolog.terminate()
    if status == -signal.SIGINT:
        raise KeyboardInterrupt
    if status < 0:
        killed = process_ended(status)
        killed.exit_status = 128 - status  # as a shell would give it
        raise killed
    return status


def _command(requests: int, replies: int) -> list[str]:
    if (swipl := shutil.which("swipl")) is None:
        raise PrologUnavailable(INSTALL_ADVICE)
    load = struct("use_module", str(PROLOG / "hypolog" / "toplevel.pl"), ())
    start = f"hypolog_toplevel:start('/dev/fd/{requests}', '/dev/fd/{replies}')"
    return [swipl, "-q", "-f", "none", "-p", f"library={PROLOG}", "-g", term_text(load), "-g", start]


def _lines(inbox: BinaryIO, prolog: "subprocess.Popen[bytes]") -> Iterator[bytes]:
    """A program that Prolog has started may keep the pipe open after Prolog has ended."""
    while prolog.poll() is None:
        if select.select([inbox], [], [], _POLL_SECONDS)[0]:
            if not (line := inbox.readline()).endswith(b"\n"):
                return
            yield line


def _reply(serve: Server, request: list[Any]) -> Term:
    try:
        with _handling(signal.SIGINT, signal.default_int_handler):
            value, remarks = serve(*request)
    except HypologError as error:
        return struct("error", String(str(error)))
    except OSError as error:
        return struct("error", String(f"{error.filename}: {error.strerror}"))
    except KeyboardInterrupt:
        return struct("error", String("interrupted"))
    return struct("reply", value, tuple(map(String, remarks)))


@contextlib.contextmanager
def _handling(number: signal.Signals, handler: Callable[..., Any]) -> Iterator[None]:
    previous = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, previous)
