"""The `hypolog` command, which finds its subcommands."""

import gc
import os
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from hypolog import process
from hypolog.cli import commands
from hypolog.cli.endings import clear_ending, ignore_ctrl_c, repeat_lost_ctrl_c
from hypolog.cli.streams import prepare_streams


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    # click has its own way with Ctrl-C, so ours stands inside it.
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with clear_ending():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with clear_ending(ctx):
            return super().invoke(ctx)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="hypolog")
def hypolog() -> None:
    """Learn logical definitions and string patterns from examples.

    \b
    Example:
      hypolog examples
      hypolog learn examples/trains.hyp
    """


def main() -> None:
    prepare_streams()
    sys.unraisablehook = repeat_lost_ctrl_c
    # Large inputs make many objects and no cycles, so frequent collections would be wasted.
    gc.set_threshold(200_000, 20, 100)
    process.is_disposable = True
    if "_HYPOLOG_COMPLETE" in os.environ:
        from hypolog.cli.completion import offer_files

        offer_files()
    try:
        hypolog(prog_name="hypolog")
    finally:
        ignore_ctrl_c()
        # Otherwise Python would search all objects for cycles, several times, as it exits.
        gc.freeze()
