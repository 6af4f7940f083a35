"""Runs the plunit tests, and loads the Prolog library, in plain SWI-Prolog."""

import subprocess
from pathlib import Path

import pytest

from hypolog.resources import PROLOG

PLUNIT_FILES = sorted((Path(__file__).parent / "prolog").glob("test_*.pl"))


def swipl(*arguments):
    options = ["-q", "-f", "none", "--on-error=status", "--on-warning=status", "-p", f"library={PROLOG}"]
    command = ["swipl", *options, "-t", "halt", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=300)


@pytest.mark.parametrize("file", PLUNIT_FILES, ids=lambda file: file.stem)
def test_plunit(file):
    done = swipl("-g", "run_tests", file)
    assert done.returncode == 0, done.stdout + done.stderr


def test_library_loads_without_warnings_or_undefined_calls():
    files = ",".join(f"'{file}'" for file in sorted(PROLOG.rglob("*.pl")))
    done = swipl("-g", f"forall(member(F, [{files}]), use_module(F, [])), list_undefined")
    assert (done.returncode, done.stderr) == (0, "")
