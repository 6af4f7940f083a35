import signal
import subprocess
import sys

import pytest

# A shell starts background jobs with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def hypolog():
    """Run the command in a process of its own, as a user would. No run may end in a traceback."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "hypolog", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
