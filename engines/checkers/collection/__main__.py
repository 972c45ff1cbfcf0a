"""Finishes a collection's index in the background. The arguments are FILE VARIANT ENCODING FOLDER."""

import gc
import sys
from pathlib import Path

from engines.checkers.collection.collection import Collection

if __name__ == "__main__":
    gc.set_threshold(100_000)  # reading makes many objects and no cycles
    file, variant, encoding, folder = sys.argv[1:]
    Collection(Path(file), variant or None, encoding or None, Path(folder)).finish_index(print)
