import click

from hypolog.cli.options import json_option


@click.command("examples", short_help="Copy the bundled examples to a folder.")
@click.argument("folder", default="examples")
@json_option
def command(folder: str, as_json: bool) -> None:
    """Copy the examples to FOLDER, by default ./examples, where the help texts and the manual expect them.

    A file that is there already is never replaced.

    \b
    Example:
      hypolog examples
      hypolog learn examples/trains.hyp
    """
    import json
    import shlex
    from pathlib import Path

    from hypolog.bundled import copy_examples

    copied = copy_examples(folder)
    if as_json:
        print(json.dumps({name: list(map(str, paths)) for name, paths in copied._asdict().items()}))
        return
    kept = f", and left {len(copied.kept)} that were there already" if copied.kept else ""
    print(f"Copied {len(copied.written)} of the example files to {folder}{kept}.")
    print(f"Try: hypolog learn {shlex.quote(str(Path(folder, 'trains.hyp')))}")
