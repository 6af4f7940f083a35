"""Worker processes: each is a fresh Python that leads a process group."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence

DEFAULT_MEMORY_MB = 4096


def start_child(
    arguments: Sequence[object], descriptors: Sequence[int], environment: Mapping[str, str] | None = None
) -> "subprocess.Popen[bytes]":
    # -P keeps the user's folder off the path; its own session keeps Ctrl-C for us.
    return subprocess.Popen(
        [sys.executable, "-P", *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=None if os.environ.get("HYPOLOG_DEBUG") else subprocess.DEVNULL,
        pass_fds=descriptors,
        env=environment,
        start_new_session=True,
    )


def end_child(child: "subprocess.Popen[bytes]") -> None:
    # The whole group, for a background may have started programs of its own.
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
    child.wait()
