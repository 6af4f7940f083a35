"""click's shell completion, with file names wherever it has nothing else to offer."""

import click
from click.shell_completion import (
    BashComplete,
    CompletionItem,
    FishComplete,
    ShellComplete,
    ZshComplete,
    add_completion_class,
)


class _WithFiles(ShellComplete):
    """Paths are plain strings to the commands, whose readers give better messages than click.Path."""

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        words = super().get_completions(args, incomplete)
        if words or not args or incomplete.startswith("-"):
            return words
        return [CompletionItem(incomplete, type="file")]


class _Bash(_WithFiles, BashComplete):
    pass


class _Zsh(_WithFiles, ZshComplete):
    pass


class _Fish(_WithFiles, FishComplete):
    pass


_SHELLS: dict[str, type[ShellComplete]] = {shell.name: shell for shell in (_Bash, _Zsh, _Fish)}


def script(root: click.Command, shell: str) -> str:
    return _SHELLS[shell](root, {}, "hypolog", "_HYPOLOG_COMPLETE").source()


def offer_files() -> None:
    for shell in _SHELLS.values():
        add_completion_class(shell)
