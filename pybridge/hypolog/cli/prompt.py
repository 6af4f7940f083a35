"""Reads a person's lines. It speaks on standard error, which leaves the result alone."""

import sys
from collections.abc import Callable, Iterable

from hypolog.result.question import Question


class Prompt:
    """On a terminal lines can be edited, with history and completion of `words`.

    The end of the input raises EOFError, and Ctrl-C on an empty line KeyboardInterrupt.
    """

    def __init__(self, words: Iterable[str] = ()) -> None:
        is_terminal = sys.stdin.isatty() and sys.stderr.isatty()
        self._read = _editor(sorted(set(words))) if is_terminal else _plain_line

    def line(self, prefix: str) -> str:
        return self._read(prefix).strip()

    def answer(self, question: Question) -> str:
        """Put `question`, and return the line typed."""
        say(question.complaint or str(question))
        return self.line(question_prefix(question))


def question_prefix(question: Question) -> str:
    return "y/n/?> " if question.is_ground else "instances> "


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _plain_line(prefix: str) -> str:
    print(prefix, end="", file=sys.stderr, flush=True)
    data = sys.stdin.buffer.readline()
    line = data.decode("utf-8-sig", errors="replace")
    if not (data and sys.stdin.isatty()):  # a terminal has shown the line itself
        say(line.rstrip())
    if not data:
        raise EOFError
    return line


def _editor(words: list[str]) -> Callable[[str], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.output import create_output
    from prompt_toolkit.shortcuts import CompleteStyle

    session: PromptSession[str] = PromptSession(
        completer=WordCompleter(words),
        complete_style=CompleteStyle.READLINE_LIKE,
        output=create_output(sys.stderr),
    )

    def read(prefix: str) -> str:
        while True:
            try:
                return session.prompt(prefix)
            except KeyboardInterrupt:
                if not session.default_buffer.text:
                    raise

    return read
