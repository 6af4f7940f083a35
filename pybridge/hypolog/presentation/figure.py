"""Makes and saves matplotlib figures, with no window and no change to matplotlib's global state."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from hypolog.errors import InputError, Place
from hypolog.text.output import replace_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Without dates, the same figure gives the same bytes.
_METADATA: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def new_figure(width: float = 7, height: float = 4.5) -> "Figure":
    """The size is in inches. Give `parse_math=False` to any label that holds a user's text."""
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def figure_format(path: str | Path) -> str:
    """The format that `path` asks for. Call it before long work, to refuse a bad path at once."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in _METADATA:
        raise InputError(
            "a plot is saved as .png, .svg or .pdf", Place(str(path)), "Change the name's ending."
        )
    if not Path(path).parent.is_dir():
        raise InputError("cannot write this: its folder does not exist", Place(str(path)))
    return kind


def save_figure(figure: "Figure", path: str | Path) -> None:
    replace_file(path, figure_bytes(figure, figure_format(path)))


def figure_bytes(figure: "Figure", kind: str) -> bytes:
    from matplotlib import rc_context

    picture = io.BytesIO()
    with rc_context({"svg.hashsalt": "hypolog"}):
        figure.savefig(picture, format=kind, dpi=150, metadata=_METADATA[kind])
    return picture.getvalue()
