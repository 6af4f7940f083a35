"""The user's folder for what is compiled on first use. It may be deleted at any time."""

import os
from pathlib import Path


def cache_folder() -> Path | None:
    """None if there can be none, or if others could write to it: what it holds is run."""
    try:
        base = Path(os.environ.get("XDG_CACHE_HOME", ""))
        folder = (base if base.is_absolute() else Path.home() / ".cache") / "hypolog"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    return folder if status.st_uid == os.geteuid() and not status.st_mode & 0o022 else None
