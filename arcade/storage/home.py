"""The folder of a person's settings and games."""

import os
import time
from collections.abc import Callable
from pathlib import Path

import platformdirs

from engines.core.files import APP_NAME

Tell = Callable[[str], None]  # shows the person a message about their files


def home_folder() -> Path:
    return Path(os.environ.get("ARCADE_HOME") or platformdirs.user_data_dir(APP_NAME, appauthor=False))


def set_aside(path: Path, companions: tuple[str, ...] = ()) -> Path:
    """Rename a damaged file, and those named like it plus a suffix, so that nothing is deleted."""
    stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
    kept = path.with_name(f"{path.name}.damaged-{stamp}")
    path.rename(kept)
    for suffix in companions:
        if (companion := path.with_name(path.name + suffix)).exists():
            companion.rename(kept.with_name(kept.name + suffix))
    return kept
