"""The worker process: `python -m hypolog.bridge.worker REQUESTS REPLIES LIFELINE`, three descriptors.

It starts SWI-Prolog and hands it the first two. From then on Prolog alone reads and writes
them (prolog/hypolog/worker.pl), so no term passes through pyswip's lossy decoding.
"""

import _thread
import os
import signal
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType

from hypolog.cache import cache_folder
from hypolog.resources import PROLOG

#: The exit status that tells the parent that there is no usable SWI-Prolog.
NO_PROLOG = 69


def load_pyswip_core() -> ModuleType:
    """pyswip's bindings without its `__init__`, which would start Prolog with the user's init file."""
    spec = find_spec("pyswip")
    if spec is None:
        raise ImportError("pyswip")
    sys.modules["pyswip"] = module_from_spec(spec)
    return import_module("pyswip.core")


def die_with_parent(lifeline: int) -> None:
    """The parent holds the other end and never writes: the read returns when the parent is gone."""
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


def main() -> None:
    requests, replies, lifeline = map(int, sys.argv[1:])
    for descriptor in (requests, replies, lifeline):
        os.set_inheritable(descriptor, False)
    _thread.start_new_thread(die_with_parent, (lifeline,))
    try:
        core = load_pyswip_core()
    except Exception:  # pyswip raises plain Exception for a version that is too old
        os._exit(NO_PROLOG)
    home = [f"--home={core.SWI_HOME_DIR}"] if core.SWI_HOME_DIR else []
    options = ["-q", "-f", "none", "--no-packs", "--no-tty", *home]
    scripts = ["-s", str(PROLOG / "hypolog" / "worker.pl")]
    if folder := cache_folder():
        os.environ["HYPOLOG_COMPILED"] = str(folder)
        scripts += ["-s", str(PROLOG / "hypolog" / "quick_load.pl")]
    arguments = ["hypolog", *options, *scripts]
    if not core.PL_initialise(len(arguments), arguments):
        os._exit(NO_PROLOG)
    goal = core.PL_new_term_ref()
    core.PL_chars_to_term(f"hypolog_worker:serve('/dev/fd/{requests}', '/dev/fd/{replies}')", goal)
    core.PL_call(goal, None)
    os._exit(0)


if __name__ == "__main__":
    main()
