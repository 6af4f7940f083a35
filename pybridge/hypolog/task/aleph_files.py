"""Which files a name stands for, if it names an Aleph task."""

from pathlib import Path

from hypolog.errors import InputError, Place

_SUFFIXES = (".b", ".f", ".n")
_POPPER_FILES = ("exs.pl", "bias.pl")


def main_file(path: Path) -> Path | None:
    """The .b or .pl file of the task that `path` names: one of its files, their stem, or their folder."""
    if path.is_dir():
        return _only_task(path)
    if path.suffix.lower() in _SUFFIXES:
        return companion(path, ".b")
    if path.suffix.lower() == ".pl":
        return path
    if path.exists():
        return None
    return next((file for suffix in (".b", ".B", ".pl") if (file := Path(f"{path}{suffix}")).is_file()), None)


def companion(path: Path, suffix: str) -> Path:
    """The file with the same stem and that suffix, which old archives have in capitals."""
    usual, capital = path.with_suffix(suffix), path.with_suffix(suffix.upper())
    return capital if capital.exists() and not usual.exists() else usual


def _only_task(folder: Path) -> Path | None:
    if any((folder / name).exists() for name in _POPPER_FILES):
        return None
    found = _visible(folder, "*.[bB]") or [file for file in _visible(folder, "*.pl") if _has_examples(file)]
    if len(found) > 1:
        fix = f"Name one of {', '.join(file.name for file in found)}."
        raise InputError("this folder holds several Aleph tasks", Place(str(folder)), fix)
    return found[0] if found else None


def _visible(folder: Path, pattern: str) -> list[Path]:
    return sorted(file for file in folder.glob(pattern) if file.is_file() and not file.name.startswith("."))


def _has_examples(file: Path) -> bool:
    try:
        return b"begin_in_pos" in file.read_bytes()
    except OSError:
        return False
