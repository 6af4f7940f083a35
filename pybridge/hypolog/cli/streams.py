"""The standard streams, which may be closed, full, or a pipe that nobody reads."""

import io
import os
import sys

from hypolog.errors import OutputFailed, PipeClosed


class _Remarks(io.TextIOWrapper):
    """A remark that cannot be written is dropped, for it must not cost the result."""

    is_used = False

    def __init__(self, descriptor: int, errors: str, by_line: bool) -> None:
        buffer = io.BufferedWriter(io.FileIO(descriptor, "w", closefd=False))
        # Input is UTF-8 whatever the locale, so output is too.
        super().__init__(buffer, encoding="utf-8", errors=errors, line_buffering=by_line)

    def write(self, text: str) -> int:
        self.is_used |= bool(text)
        try:
            super().write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        _attach_null(self.fileno(), os.O_WRONLY)  # or Python would try again at exit


class _Results(_Remarks):
    def _give_up(self, error: OSError) -> None:
        super()._give_up(error)
        if isinstance(error, BrokenPipeError):
            raise PipeClosed("standard output: the pipe was closed before everything was written") from None
        raise OutputFailed(f"standard output: {error.strerror}") from None


def prepare_streams() -> None:
    for descriptor, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:  # a file that is opened later must not get this number; writing still fails
            _attach_null(descriptor, os.O_RDONLY)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    by_line = os.isatty(1) or getattr(sys.stdout, "write_through", False)
    sys.stdout = _Results(1, "surrogateescape", by_line)
    sys.stderr = _Remarks(2, "backslashreplace", by_line=True)


def has_printed() -> bool:
    return getattr(sys.stdout, "is_used", True)


def _attach_null(descriptor: int, flags: int) -> None:
    null = os.open(os.devnull, flags)
    if null != descriptor:
        os.dup2(null, descriptor)
        os.close(null)
    os.set_inheritable(descriptor, True)
