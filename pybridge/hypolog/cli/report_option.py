"""--report, which writes a result as one HTML page."""

from pathlib import Path

import click


def _checked(_context: click.Context, _option: click.Parameter, path: str | None) -> str | None:
    """A bad name is refused before the work, and no input can be taken for the report."""
    if path is not None and Path(path).suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("a report's name ends in .html.")
    if path is not None and not Path(path).parent.is_dir():
        raise click.BadParameter(f"there is no folder {Path(path).parent}.")
    return path


report_option = click.option(
    "--report",
    "report_file",
    type=click.Path(dir_okay=False),
    metavar="FILE.html",
    callback=_checked,
    help="Also write the result as one self-contained page.",
)
