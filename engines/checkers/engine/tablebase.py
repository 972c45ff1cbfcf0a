"""The tablebases: building and probing them. Importing this module does not load numba.

The app runs it in the background with the arguments VARIANT [PIECES]. It then builds the tablebases, and
prints the fraction done a line at a time.
"""

import sys
import tempfile
from collections.abc import Callable
from typing import NamedTuple

from engines.checkers.engine import tablebase_files
from engines.checkers.engine.scores import verdict_of
from engines.checkers.engine.tablebase_files import (
    FEWEST_PIECES,
    MOST_PIECES,
    USUAL_PIECES,
    Tablebase,
    position_count,
)
from engines.checkers.state import Move, State, piece_count
from engines.core import GameError, ImpossiblePositionError, kernel_cache
from engines.core.search import Verdict


class Probe(NamedTuple):
    """`plies` is None for a draw, and `best` when there is no move."""

    verdict: Verdict
    plies: int | None
    best: Move | None


# What building the tablebases of up to five pieces takes, as docs/performance.md has it.
_COST = "Building takes a minute or two and {} GB of memory. The tables then take {} MB on disk."
COSTS = {"english": _COST.format(1.1, 61), "russian": _COST.format(1.2, 71)}


def _sizes(pieces: int) -> range:
    return range(FEWEST_PIECES, pieces + 1)


def is_built(variant: str, pieces: int = USUAL_PIECES) -> bool:
    """Whether the tablebases are there. Damage inside one shows only once a search or `build` has read it."""
    return all(tablebase_files.exists(variant, size) for size in _sizes(pieces))


def build(
    variant: str, pieces: int = USUAL_PIECES, on_fraction: Callable[[float], None] = lambda fraction: None
) -> list[Tablebase]:
    """Load the tablebases of up to `pieces`, and build those that are missing or damaged.

    Several processes may do so at once. Those that the cache cannot take stay in this one's memory.
    """
    tablebases: list[Tablebase] = []
    total, done, reported = sum(map(position_count, _sizes(pieces))), 0, 0.0
    for size in _sizes(pieces):
        tablebase = tablebase_files.load(variant, size)
        if tablebase is None:
            solve = kernel_cache.load("engines.checkers.engine.retrograde").solve
            packed = bytearray()
            try:
                for part in solve(variant, tablebases, packed):
                    fraction = (done + part * position_count(size)) / total
                    if reported + 0.01 <= fraction < 0.995:
                        on_fraction(reported := fraction)
                tablebase = tablebase_files.save(variant, size, packed)
            except MemoryError:
                raise GameError(
                    f"there is not enough memory to build the tables of {pieces} pieces"
                ) from None
        tablebases.append(tablebase)
        done += position_count(size)
    on_fraction(1.0)
    return tablebases


def build_on_disk(variant: str, pieces: int, on_fraction: Callable[[float], None]) -> None:
    """Build the tablebases for other processes to use. It is an error if the cache cannot take them."""
    folder = tablebase_files.folder()
    refusal = f"cannot write the endgame tables to {folder}"
    if not is_built(variant, pieces):
        try:  # now, and not after minutes of work
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise GameError(f"{refusal}: {error.strerror}") from None
    build(variant, pieces, on_fraction)
    if not all(tablebase_files.path_of(variant, size).is_file() for size in _sizes(pieces)):
        raise GameError(f"{refusal}: the disk may be full")


def probe(state: State) -> Probe:
    """The result of perfect play, ignoring move-count draws. Builds tablebases of up to four pieces."""
    pieces = piece_count(state)
    if pieces > MOST_PIECES:
        raise ImpossiblePositionError(f"the endgame tables hold at most {MOST_PIECES} pieces, not {pieces}")
    if pieces > USUAL_PIECES and tablebase_files.load(state.variant, pieces) is None:
        raise GameError(
            f"the {state.variant} tables of {pieces} pieces are not built: "
            f"run arcade checkers tablebase --variant {state.variant} --pieces {pieces}"
        )
    probe_root = kernel_cache.load("engines.checkers.engine.tablebase_probe").probe_root
    score, best = probe_root(state, build(state.variant, max(pieces, FEWEST_PIECES)))
    verdict, plies = verdict_of(score, proven=True)
    return Probe(verdict or "draw", plies, best)


def main(variant: str, pieces: str = str(USUAL_PIECES)) -> None:
    try:
        build_on_disk(variant, int(pieces), lambda fraction: print(f"{fraction:.2f}", flush=True))
    except GameError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
