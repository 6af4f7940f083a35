"""Writes a file that the user keeps."""

import os
import secrets
import shutil
from pathlib import Path

from hypolog.errors import InputError, Place


def replace_file(path: str | Path, text: str) -> None:
    """Whatever goes wrong, the file holds either its old text or all of the new."""
    target = Path(path).resolve()
    draft = target.with_name(f".hypolog-{secrets.token_hex(8)}")
    try:
        with draft.open("x", encoding="utf-8") as file:
            try:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write this: {error.strerror}", Place(str(path))) from None
