"""The dialogue of `hypolog space --ask`. It speaks on standard error, which leaves the result alone."""

from collections.abc import Iterable

from hypolog.cli.prompt import Prompt, say
from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfResources
from hypolog.presentation.space import conflict_lines, members_text, question_lines
from hypolog.result.space import Question
from hypolog.search.spaces.version_space import VersionSpace

_HELP = """Answer y (yes), n (no) or ? (don't know), or type evidence such as `not t(c).`
show lists S and G, undo takes back the last step, quit ends."""
_SHOWN = 10


class Dialogue:
    def __init__(self, space: VersionSpace, save: str | None) -> None:
        self._space, self._save = space, save
        self._prompt = Prompt(["yes", "no", "show", "undo", "quit", space.task.target.name])
        self._skipped: set[Question] = set()

    def run(self) -> bool:
        """Ask until nothing is left to ask, the space is empty or the input ends. Ctrl-C gives False."""
        _say([_HELP])
        try:
            while self._turn():
                pass
        except EOFError:
            pass
        except KeyboardInterrupt:
            return False
        except OutOfResources as error:
            _say([f"No more questions: {error}."])
        finally:
            self._restart_clock()
        return True

    def _restart_clock(self) -> None:
        self._space.deadline = Deadline(self._space.deadline.seconds)

    def _turn(self) -> bool:
        space = self._space
        self._restart_clock()
        if conflict := space.conflict():
            _say(["", *conflict_lines(conflict)])
            return len(space.task.steps) > 1 and self._listen(None)
        question = None if space.has_converged() else space.question(self._skipped)
        _say(["", f"{members_text(space.count()).capitalize()} left."])
        if question is None:
            _say(["Converged." if space.has_converged() else "No question was found that would narrow them."])
            return False
        _say(question_lines(question))
        return self._listen(question)

    def _listen(self, question: Question | None) -> bool:
        """Read lines until one moves the dialogue on (True) or ends it."""
        while True:
            line = self._prompt.line("y/n/?> " if question else "undo/quit> ")
            self._restart_clock()
            if line.rstrip(".").lower() in ("q", "quit"):
                return False
            try:
                is_obeyed = self._obey(line, question)
            except InputError as error:
                _say([str(error)])
                continue
            if is_obeyed:
                if self._save:
                    self._space.save(self._save)
                return True

    def _obey(self, line: str, question: Question | None) -> bool:
        match line.rstrip(".").lower():
            case "y" | "yes" | "n" | "no" as word if question:
                self._space.answer(question, word.startswith("y"))
            case "?" if question:
                self._skipped.add(question)
            case "u" | "undo":
                self._space.undo()
            case "s" | "show":
                self._show()
                return False
            case _ if "(" in line and question:
                self._space.add(line.rstrip(".") + ".")
            case _:
                _say([_HELP])
                return False
        return True

    def _show(self) -> None:
        for name, boundary in zip("SG", self._space.boundaries(["specific", "general"], _SHOWN), strict=True):
            _say(f"{name}: {definition}" for definition in boundary)
            _say([f"{name}: ..."] * (not boundary.complete))


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        say(line)
