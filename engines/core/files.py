"""Where the project's files lie, and how to write a file so that nothing is lost."""

import errno
import glob
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

import platformdirs

APP_NAME = "shall-we-play"
ENGINES_FOLDER = Path(__file__).resolve().parent.parent
_SECONDS_TO_WAIT = 30  # for another arcade to finish saving


def asset(*parts: str) -> Path:
    """A file of assets/, which a wheel carries inside this package and a checkout beside it."""
    packaged = ENGINES_FOLDER / "_assets"
    return (packaged if packaged.is_dir() else ENGINES_FOLDER.parent / "assets").joinpath(*parts)


def cache_folder() -> Path:
    """The home of all that can be built again: compiled kernels and endgame tables."""
    return Path(os.environ.get("ARCADE_CACHE") or platformdirs.user_cache_dir(APP_NAME, appauthor=False))


def stamp_of(path: Path) -> tuple[int, ...]:
    """It changes whenever the file is written. Raises OSError."""
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@contextmanager
def locked(path: Path, seconds_to_wait: float = _SECONDS_TO_WAIT) -> Iterator[None]:
    """Keeps other arcades from saving into a file, and clears away what a killed save has left."""
    import filelock  # slow to load

    path = Path(os.path.realpath(path))
    if not path.parent.is_dir():  # the library would make it
        raise FileNotFoundError(errno.ENOENT, "its folder is missing", str(path))
    lock_file = _lock_file(path)
    try:
        lock = filelock.FileLock(lock_file, mode=0o666).acquire(seconds_to_wait)
    except filelock.Timeout:
        raise TimeoutError(errno.EBUSY, "another arcade is still saving into it", str(path)) from None
    with lock:
        try:
            for leftover in _temporary_files(path):
                with suppress(OSError):
                    leftover.unlink()
            yield
        finally:
            with suppress(OSError):
                lock_file.unlink()  # while it is held: whoever has it open sees that, and starts again


def clear_leftovers(path: Path) -> None:
    """Those of a save into this file that was killed."""
    with suppress(OSError):
        if _lock_file(path).exists() or _temporary_files(path):
            with locked(path, 0):
                pass


def _lock_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")


def _temporary_files(path: Path) -> list[Path]:
    return list(path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.tmp"))


def write_atomically(
    path: Path, data: bytes | memoryview, last_check: Callable[[], None] = lambda: None
) -> None:
    """Leave either the old file or the whole new one, whenever the process dies. `last_check` may raise.

    An old file keeps its owner, group, permissions and links. A read-only one is refused.
    """
    path = Path(os.path.realpath(path))
    exists = path.exists()
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("wb") as file:
            can_replace = not exists or _give_identity(path, temporary)
            _write_through(file, data)
        last_check()
        if can_replace:
            temporary.replace(path)
        else:  # writing in place is not atomic, so the whole new text stands beside it meanwhile
            spare = temporary.replace(claim_name(path, "unfinished-save"))
            with path.open("r+b") as file:
                _write_through(file, data)
            spare.unlink()
    finally:
        temporary.unlink(missing_ok=True)


def _give_identity(path: Path, successor: Path) -> bool:
    """False if a new file cannot stand for the old: that has another name too, or is somebody else's."""
    old, new = path.stat(), successor.stat()
    with suppress(PermissionError):  # some disks have no permissions
        shutil.copystat(path, successor)
    try:
        if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
            os.chown(successor, old.st_uid, old.st_gid)
    except OSError:
        return False
    return old.st_nlink <= 1


def _write_through(file: BinaryIO, data: bytes | memoryview) -> None:
    file.write(data)
    file.truncate()
    os.fsync(file.fileno())


def append_to(path: Path, data: bytes | memoryview) -> None:
    """In one write, so that whatever another program appends meanwhile survives too."""
    with path.open("ab", buffering=0) as file:
        if (written := file.write(data)) < len(data):
            file.truncate(file.tell() - written)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))
        os.fsync(file.fileno())


def write_keeping_old(path: Path, data: bytes) -> Path | None:
    """Write a file. If there was one, it is kept beside the new one, and its name is returned."""
    with locked(path):
        kept = None
        if path.exists() and os.access(path, os.W_OK):  # a read-only one is refused below
            kept = claim_name(path, "old")
            shutil.copymode(path, kept)
            shutil.copy2(path, kept)
        write_atomically(path, data)
    return kept


def write_new(path: Path, data: bytes) -> Path:
    """Write a file without harming any: if its name is taken, under a like one, which is returned."""
    with locked(path):
        free = claim_name(path, "new") if os.path.lexists(path) else path
        write_atomically(free, data)
    return free


def claim_name(path: Path, label: str) -> Path:
    """Create an empty file beside another: `club.old.pdn`, or else `club.old-2.pdn`, and so on."""
    for number in count(1):
        name = path.with_stem(f"{path.stem}.{label}" + f"-{number}" * (number > 1))
        with suppress(FileExistsError):
            name.touch(exist_ok=False)
            break
    return name
