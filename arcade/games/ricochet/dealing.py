"""Seeking a puzzle of a wanted length, which takes the solver."""

from typing import Any

from arcade.games.ricochet.options import ROBOTS, RULE
from arcade.referee.mode import Mode
from engines.core import Progress
from engines.core.progress import running
from engines.ricochet import State


async def seek_puzzle(mode: Mode[Any, Any], shortest: int, longest: int | None, seed: int) -> State | None:
    """By the robots and the rule of the mode's settings. None if it was stopped."""
    rules = {setting.name: mode.settings[setting.name] for setting in (ROBOTS, RULE)}

    def find(progress: Progress) -> State | None:
        from engines.ricochet.puzzles import find_puzzle  # loads numba, so not on the UI's thread

        with running(progress, None, None):
            puzzle = find_puzzle(shortest, longest, seed=seed, progress=progress, **rules)
        return puzzle.state if puzzle else None

    return await mode.engine.run(find, "dealing")
