"""The top-level package."""

import subprocess
import sys

import hypolog


def test_every_exported_name_exists():
    assert all(callable(getattr(hypolog, name)) for name in hypolog.__all__)


def test_help_imports_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "hypolog", "--help"], capture_output=True, text=True
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"clingo", "lark", "matplotlib", "numpy", "prompt_toolkit", "pyswip", "rich"}
