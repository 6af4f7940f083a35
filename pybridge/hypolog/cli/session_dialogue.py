"""The dialogue of `hypolog session`. It speaks on standard error, which leaves the result alone."""

import re

from hypolog.cli.endings import INTERRUPTED
from hypolog.cli.prompt import Prompt, question_prefix, say
from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfMemory, OutOfTime, did_you_mean
from hypolog.result.session import Theory
from hypolog.search.sessions.session import Session

_GREETING = "State facts as ATOM. or not ATOM. Type help for the commands."
_SUMMARY_SECONDS = 10


def hold(session: Session, deadline: Deadline, is_dialogue: bool) -> tuple[Theory, int]:
    """The theory at the end of the session, however that comes, and the exit status."""
    session.timeout = deadline.seconds if is_dialogue else deadline.remaining
    ending = None
    try:
        if is_dialogue:
            _converse(session)
        else:
            session.run()
    except KeyboardInterrupt:
        say("interrupted")
        ending = INTERRUPTED
    except OutOfTime:
        say(f"out of time after {deadline.seconds:g} s")
        ending = OutOfTime.exit_status
    session.timeout = _SUMMARY_SECONDS
    theory = session.theory()
    if ending is None and not is_dialogue and not (theory.facts or theory.clauses):
        say("No true atom was found to start from. Give the task an example.")
        ending = 1
    if ending == OutOfTime.exit_status and theory.fits and theory.clauses:
        ending = 0
    return theory, int(not theory.fits) if ending is None else ending


def _converse(session: Session) -> None:
    """Go on until `quit` or the end of the input. Ctrl-C stops a search, and at the prompt the dialogue."""
    prompt = Prompt(session.words)
    say(_GREETING)
    line = "go"
    while _obey(session, line):
        if session.question:
            say(str(session.question))
        try:
            line = prompt.line(question_prefix(session.question) if session.question else "fact> ")
        except EOFError:
            return


def _obey(session: Session, line: str) -> bool:
    try:
        return not session.say(line).quit
    except InputError as error:
        say(_complaint(error, line, session.words))
    except (OutOfTime, OutOfMemory) as error:
        say(f"Stopped: {error}. Nothing is lost: type go to try again, or undo.")
    except KeyboardInterrupt:
        say("Stopped. Nothing is lost: type go to try again, or undo.")
    return True


def _complaint(error: InputError, line: str, words: list[str]) -> str:
    """The line has just been typed, so it needs no place."""
    text = (
        str(error).removeprefix(f"{error.place}: ") if error.place and error.place.line == 1 else str(error)
    )
    first = re.split(r"[ (.]", line, maxsplit=1)[0]
    return text if first in words else f"{text} {did_you_mean(first, words)}".rstrip()
