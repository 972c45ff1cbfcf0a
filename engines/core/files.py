"""Where the project's files lie, and how to write one safely."""

import errno
import os
import secrets
import shutil
from pathlib import Path

import platformdirs

APP_NAME = "shall-we-play"
ENGINES_FOLDER = Path(__file__).resolve().parent.parent


def asset(*parts: str) -> Path:
    """A file of assets/, which a wheel carries inside this package and a checkout beside it."""
    packaged = ENGINES_FOLDER / "_assets"
    return (packaged if packaged.is_dir() else ENGINES_FOLDER.parent / "assets").joinpath(*parts)


def cache_folder() -> Path:
    """The home of all that can be built again: compiled kernels and endgame tables."""
    return Path(os.environ.get("ARCADE_CACHE") or platformdirs.user_cache_dir(APP_NAME, appauthor=False))


def write_atomically(path: Path, data: bytes | memoryview) -> None:
    """Leave either the old file or the whole new one, whenever the process dies.

    An old file keeps its permissions, and a link to it stays a link. A read-only one is refused.
    """
    path = Path(os.path.realpath(path))
    exists = path.exists()
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("wb") as file:
            if exists:
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
