"""The `hypolog` command: finds the subcommands, and turns errors into messages and exit statuses."""

import gc
import os
import pkgutil
import sys
import threading
from importlib import import_module
from typing import Any

import click

from hypolog.cli import commands
from hypolog.errors import HypologError

INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except HypologError as error:
            click.echo(error, err=True)
            _exit_now_if_a_thread_is_left(error.exit_status)
            ctx.exit(error.exit_status)
        except KeyboardInterrupt:
            click.echo("interrupted", err=True)
            _exit_now_if_a_thread_is_left(INTERRUPTED)
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            click.echo(f"{error.filename or 'output'}: {error.strerror}", err=True)
            os._exit(HypologError.exit_status)  # at exit Python would retry the write


def _exit_now_if_a_thread_is_left(status: int) -> None:
    """A solver that could not be stopped is still running, and would crash as its library is torn down."""
    if threading.active_count() > 1:
        os._exit(status)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="hypolog")
def hypolog() -> None:
    """Learn logical definitions and string patterns from examples.

    \b
    Example:
      hypolog learn examples/trains.hyp
    """


def main() -> None:
    # Input is UTF-8 whatever the locale, so output is too.
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")  # type: ignore[union-attr]
    # Large inputs make many objects and no cycles, so frequent collections would be wasted.
    gc.set_threshold(200_000, 20, 100)
    hypolog(prog_name="hypolog")
