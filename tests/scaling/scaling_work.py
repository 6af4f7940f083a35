"""Calls for the workers of the tests. They leave files to show how far they have come."""

import os
import signal
import time
from pathlib import Path

from hypolog.bridge.client import Prolog
from hypolog.errors import InputError
from hypolog.text.terms import struct


def after(item, deadline):
    seconds, value = item
    time.sleep(seconds)
    if isinstance(value, str):
        raise InputError(value)
    return value


def until_the_deadline(item, deadline):
    time.sleep(deadline.remaining)
    return item


def hang(folder, deadline):
    with Prolog():
        (Path(folder) / str(os.getpid())).touch()
        time.sleep(600)


def die(marker, deadline):
    """Only the first time, if there is a marker."""
    if marker and Path(marker).exists():
        return "survived"
    if marker:
        Path(marker).touch()
    return os.kill(os.getpid(), signal.SIGKILL)


class Engine:
    def __init__(self, base, deadline):
        self.base, self.name, self.prolog = base, os.urandom(8), Prolog(deadline)

    def close(self):
        self.prolog.close()


def use_engine(engine, item, deadline):
    if isinstance(item, Path) and not item.exists():
        item.touch()
        engine.prolog.close()
    engine.prolog.call("collapse_service", struct("match_tables", struct("-", (), ()), "[]", ()))
    return engine.base, engine.name
