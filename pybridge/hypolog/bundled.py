"""Copies the examples that come with the package to where a user can work on them."""

from pathlib import Path
from typing import NamedTuple

from hypolog.errors import InputError, Place
from hypolog.resources import EXAMPLES


class Copied(NamedTuple):
    written: tuple[Path, ...]
    #: Files that were there already. None is ever replaced.
    kept: tuple[Path, ...]


def copy_examples(folder: str | Path = "examples") -> Copied:
    """Put the examples in `folder`, which is made if need be."""
    written: list[Path] = []
    kept: list[Path] = []
    for example in _examples():
        copy = Path(folder) / example.relative_to(EXAMPLES)
        try:
            (written if _copy(example, copy) else kept).append(copy)
        except OSError as error:
            raise InputError(
                f"cannot write this: {error.strerror}", Place(str(error.filename or copy))
            ) from None
    return Copied(tuple(written), tuple(kept))


def _examples() -> list[Path]:
    files = (path for path in EXAMPLES.rglob("*") if path.is_file())
    return sorted(f for f in files if not f.parent.name.startswith((".", "__pycache__")))


def _copy(example: Path, copy: Path) -> bool:
    copy.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = copy.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(example.read_bytes())
    except BaseException:  # half a file would be kept by the next run
        copy.unlink()
        raise
    return True
