"""Says where in a person's code something went wrong."""

import traceback
from collections.abc import Iterable
from pathlib import Path
from textwrap import shorten
from types import FrameType

_LONGEST_MESSAGE = 300


def place(file: str, line: int | None = None) -> str:
    return Path(file).name + (f", line {line}" if line else "")


def innermost_place(frames: Iterable[tuple[FrameType, int]], file: str) -> str | None:
    """The last of the frames that is in the person's file, or in one beside it."""
    found = None
    for frame, line in frames:
        source = frame.f_code.co_filename
        if source == file or (Path(source).is_absolute() and Path(source).parent == Path(file).parent):
            found = place(source, line)
    return found


def explain(error: BaseException, file: str, line: int | None = None) -> str:
    """An exception as one line. `line` is blamed if it never passed through the person's code."""
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).suffix == ".py":
        return f"{place(error.filename, error.lineno)}: {type(error).__name__}: {error.msg}"
    where = innermost_place(traceback.walk_tb(error.__traceback__), file) or place(file, line)
    if isinstance(error, SystemExit):
        return f"{where}: it called exit, where it must return"
    said = traceback.format_exception_only(error)[0]  # copes with an exception that cannot be printed
    return f"{where}: {shorten(said, _LONGEST_MESSAGE, placeholder=' ...')}"
