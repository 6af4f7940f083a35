"""Writes a file that the user keeps."""

import errno
import os
import secrets
import shutil
from pathlib import Path

from hypolog.errors import InputError, Place


def replace_file(path: str | Path, content: str | bytes) -> None:
    """Whatever goes wrong, the file holds either its old content or all of the new.

    A device or a pipe, such as /dev/stdout, is written to and stays what it is.
    """
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(f"cannot write this: {error.strerror}", Place(str(path))) from None


def _replace(target: Path, data: bytes) -> None:
    if target.exists() and not os.access(target, os.W_OK):  # renaming would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".hypolog-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
