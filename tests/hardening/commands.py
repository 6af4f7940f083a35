"""A short run of every command, and the means to disturb it."""

import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

EXAMPLES = Path(__file__).parents[2] / "examples"
#: Multiplies the number of random cases.
ROUNDS = int(os.environ.get("HYPOLOG_TEST_ROUNDS", "1"))

_BOXES = "@/evaluation/boxes.hyp --program @/evaluation/safe.pl"
WITH_PROLOG = {
    "learn": "@/trains.hyp",
    "collapse": "'p(X) :- q(X, Y)' 'p(a) :- q(a, b)'",
    "session": "@/sessions/member.hyp --oracle @/sessions/member.pl --quiet --tests 10 --save kept.session",
    "debug": "@/debugging/sort.pl isort([2,3,1],S) --oracle @/debugging/sort_right.pl --repaired kept.pl",
    "evaluate": _BOXES,
    "explain": f"{_BOXES} safe(box1)",
    "predict": _BOXES,
    "export": f"{_BOXES} --as hyp",
    "repl": "@/sessions/append.pl",
}
COMMANDS = {
    **WITH_PROLOG,
    "completion": "zsh",
    "examples": "copied",
    "check": "@/definitions/minimal.hyp",
    "space": "@/spaces/sport.csv --save kept.hyp",
    "pattern match": "order{x} @/patterns/orders.txt",
    "pattern learn": "@/patterns/orders.txt",
    "pattern mine": "@/templates/shop.log --save kept.toml",
    "pattern edit": "@/templates/names.tsv @/templates/names.txt",
    "pattern show": "a{x}",
    "pattern compare": "a{x} {x}",
    "pattern generate": "a{x}{y}b{x} --order shortest",
    "limit pattern": "a{x} --steps 3",
    "limit function": "x --steps 3",
    "limit adversary": "--changes 1",
    "limit thesis": "--timeout 0.2",
}

# Before this point a signal is the interpreter's to handle, not ours.
_LAUNCH = """import os, sys
from hypolog.__main__ import main
try:
    os.close(int(sys.argv.pop(1)))
    main()
except KeyboardInterrupt:
    print("interrupted", file=sys.stderr)
    sys.exit(130)
"""


def start(name, folder, arguments=None, **options):
    """Returns once the command's own code is running."""
    words = shlex.split(f"{name} {COMMANDS[name] if arguments is None else arguments}")
    waiting, ready = os.pipe()
    queries = subprocess.Popen(["echo", "append([a], [b], X)."], stdout=subprocess.PIPE)
    process = psutil.Popen(
        [sys.executable, "-c", _LAUNCH, str(ready), *(word.replace("@", str(EXAMPLES)) for word in words)],
        **{"stdin": queries.stdout, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        cwd=folder,
        env={**os.environ, "TMPDIR": str(folder)},
        pass_fds=[ready],
        start_new_session=True,
        encoding="utf-8",
    )
    os.close(ready)
    os.read(waiting, 1)
    os.close(waiting)
    queries.stdout.close()
    queries.wait()
    return process


def finish(process, folder):
    """The status, the output and the messages of a run that has left nothing behind."""
    try:
        output, errors = process.communicate(timeout=60)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    assert "Traceback" not in (errors or "") and "Exception ignored" not in (errors or ""), errors
    for _ in range(200):
        if not (strays := _processes_in(folder)):
            break
        time.sleep(0.05)
    assert not strays
    assert not [
        path.name for path in folder.iterdir() if path.name.startswith((".hypolog", "hypolog", "tmp"))
    ]
    return process.returncode, output, errors


def _processes_in(folder):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            found += [process] * (process.cwd() == str(folder.resolve()))
    return found
