"""Progress on standard error, for runs that take long enough to need it."""

import sys
import threading
import time
from typing import Self

_QUIET_SECONDS = 1.0
_LOG_SECONDS = 5.0


class Status:
    """A live line on a terminal. Elsewhere, a plain line now and then when the text has changed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._show, daemon=True)
        self._start = time.monotonic()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def _line(self) -> str:
        return f"{time.monotonic() - self._start:.0f} s: {self.text}"

    def _show(self) -> None:
        if not sys.stderr.isatty():
            self._log()
        elif not self._done.wait(_QUIET_SECONDS):
            self._animate()

    def _log(self) -> None:
        shown = ""
        while not self._done.wait(_LOG_SECONDS):
            if self.text != shown:
                shown = self.text
                print(self._line(), file=sys.stderr)

    def _animate(self) -> None:
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status(Text(self._line())) as status:
            while not self._done.wait(0.25):
                status.update(Text(self._line()))
