import click


@click.command("repl", short_help="Explore in SWI-Prolog's toplevel, with the library and a task loaded.")
@click.argument("files", nargs=-1, metavar="[FILE]...")
def command(files: tuple[str, ...]) -> None:
    """Start SWI-Prolog's own toplevel with library(hypolog) and each FILE loaded.

    A FILE is a Prolog program, a .hyp file, a table, or a Popper or Aleph task. `hypolog_help.` lists the
    predicates. Queries may be piped in; each then shows its first answer.

    \b
    Examples:
      hypolog repl examples/definitions/arch.hyp
      echo 'learn.' | hypolog repl examples/trains.hyp
    """
    from hypolog.bridge.toplevel import run_toplevel
    from hypolog.cli.repl_desk import Desk
    from hypolog.search.toplevel import Workspace

    raise click.exceptions.Exit(run_toplevel(Desk(Workspace(files))))
