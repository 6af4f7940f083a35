"""clingo cannot be stopped while it grounds, so a bias that might not end is tried in a process first."""

import contextlib
import json
import os
import pkgutil
import subprocess
import sys
import threading
from collections.abc import Callable

from clingo import ast

from hypolog import process
from hypolog.deadline import Deadline
from hypolog.errors import WorkerFailed
from hypolog.text.source import Source

_POLL_SECONDS = 0.05
_SERVE = "from hypolog.task.popper_rehearsal import serve; serve()"


def is_tame(statement: ast.AST) -> bool:
    """Without a join, a range or a choice, the work is bounded by the ground rules, which are counted."""
    if statement.ast_type in (ast.ASTType.Program, ast.ASTType.Comment):
        return True
    if statement.ast_type != ast.ASTType.Rule or len(statement.body) > 1:
        return False
    text = str(statement)
    is_plain = all(
        part.ast_type == ast.ASTType.Literal and part.atom.ast_type == ast.ASTType.SymbolicAtom
        for part in (statement.head, *statement.body)
    )
    return is_plain and ".." not in text and ";" not in text


def rehearse(read: Callable[[Source, Deadline], object], source: Source, deadline: Deadline) -> None:
    """Returns once `read`, a function of a module, is known to end on `source`, even if with an error."""
    # -P keeps the user's folder off the path; its own session keeps Ctrl-C for us.
    with subprocess.Popen(
        [sys.executable, "-P", "-c", _SERVE, f"{read.__module__}:{read.__name__}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        start_new_session=True,
    ) as child:
        try:
            with contextlib.suppress(BrokenPipeError):  # the status tells why
                assert child.stdin
                child.stdin.write(f"{json.dumps(source.text)}\n".encode())
            while child.poll() is None:
                deadline.check()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    child.wait(_POLL_SECONDS)
        finally:
            child.kill()
            child.wait()  # after Ctrl-C, leaving the block does not wait
    if child.returncode < 0:
        raise WorkerFailed(f"{source.name}: clingo died while it grounded this")


def serve() -> None:
    read = pkgutil.resolve_name(sys.argv[1])
    process.is_disposable = True
    text = json.loads(sys.stdin.readline())
    threading.Thread(target=_die_with_parent, daemon=True).start()
    try:
        read(Source("", text), Deadline())
    finally:
        os._exit(0)


def _die_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)
