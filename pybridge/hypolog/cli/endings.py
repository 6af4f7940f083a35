"""However a command is stopped, it ends with one clear message and an exit status."""

import _thread
import errno
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import click

from hypolog.cli.options import WANTS_JSON
from hypolog.cli.streams import has_printed
from hypolog.errors import HypologError, InputError, OutOfMemory, OutOfResources, Place

INTERRUPTED = 130

#: The fields that scripts count on in a command's JSON, as they are when nothing is known.
_BLANK_ANSWERS: dict[str, dict[str, Any]] = {
    "learn": {"program": "", "optimal": False, "size": 0, **dict.fromkeys(("tp", "fn", "tn", "fp"))},
    "evaluate": dict.fromkeys(("accuracy", "tp", "fn", "tn", "fp")),
    "check": {"hypotheses": []},
    "space": {"specific": [], "general": [], "complete": False},
    "session": {"program": "", "questions": None},
    "debug": dict.fromkeys(("kind", "predicate", "line", "questions")),
    "pattern learn": {"pattern": None},
}


class _Interrupted(OutOfResources):
    exit_status, ending = INTERRUPTED, "interrupted"


@contextmanager
def clear_ending(context: click.Context | None = None) -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (click.ClickException, click.exceptions.Exit):
        raise
    except (Exception, KeyboardInterrupt) as error:
        if (cause := _for_the_user(error)) is None:
            raise
        _leave(cause, context.meta.get(WANTS_JSON) if context else None)


def _for_the_user(error: BaseException) -> HypologError | None:
    if isinstance(error, HypologError):
        return error
    if _stems_from_ctrl_c(error):
        return _Interrupted("interrupted")
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return OutOfMemory("out of memory")
    if isinstance(error, RecursionError):
        return InputError("the input is nested too deeply to work on")
    if isinstance(error, OSError):
        return InputError(error.strerror or str(error), Place(str(error.filename or "hypolog")))
    return None


def _stems_from_ctrl_c(error: BaseException | None) -> bool:
    """An import or a class definition that is interrupted may raise an error of its own."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def _leave(cause: HypologError, json_command: str | None) -> NoReturn:
    ignore_ctrl_c()
    if json_command and isinstance(cause, OutOfResources) and not has_printed():
        import json

        blank = {**_BLANK_ANSWERS.get(json_command, {}), "ending": cause.ending, "error": str(cause)}
        with suppress(HypologError):
            print(json.dumps(blank), flush=True)
    click.echo(cause, err=True)
    # A solver that could not be stopped would crash as its library is torn down, and after Ctrl-C
    # there may be output left for a reader who never takes it.
    if threading.active_count() > 1 or isinstance(cause, _Interrupted):
        os._exit(cause.exit_status)
    sys.exit(cause.exit_status)


def ignore_ctrl_c() -> None:
    """For when only the tidying up is left."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def repeat_lost_ctrl_c(unraisable: "sys.UnraisableHookArgs") -> None:
    """A `sys.unraisablehook`: Python would print a Ctrl-C that meets a finaliser, and go on."""
    if unraisable.exc_type is KeyboardInterrupt:
        threading.Timer(0.01, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(unraisable)
