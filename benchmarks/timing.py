"""Whole-process measurements, shared by the benchmarks."""

import compileall
import contextlib
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass

import psutil

import hypolog

HYPOLOG = (sys.executable, "-m", "hypolog")


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mb: float
    status: int
    output: str
    cpu_seconds: float


def use_one_core() -> None:
    """Confine this process and all that it starts to one core, where the system allows it.

    The package is compiled first, as an installed one is.
    """
    compileall.compile_dir(hypolog.__path__[0], quiet=2)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: Sequence[str], limit: float = 600, with_stderr: bool = False) -> Run:
    """Run `command`, killing it after `limit` seconds. Memory is summed over its processes."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        errors = output if with_stderr else subprocess.DEVNULL
        start, cpu_start = time.perf_counter(), children_cpu_seconds()
        process = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        samples, ended = [0], threading.Event()

        def watch() -> None:
            while not ended.wait(0.2):
                with contextlib.suppress(psutil.Error):
                    family = [process, *process.children(recursive=True)]
                    samples.append(sum(member.memory_info().rss for member in family))
                    if time.perf_counter() - start > limit:
                        process.kill()

        threading.Thread(target=watch, daemon=True).start()
        status = process.wait()
        seconds = time.perf_counter() - start
        ended.set()
        output.seek(0)
        return Run(seconds, max(samples) / 2**20, status, output.read(), children_cpu_seconds() - cpu_start)
