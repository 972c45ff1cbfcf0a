"""One puzzle at a time: its difficulty, and hints in steps."""

import secrets
from dataclasses import replace
from datetime import date
from typing import Any

from arcade.drawing.text import counted
from arcade.games.ricochet.options import ROBOTS, RULE
from arcade.games.ricochet.sliding import Sliding
from arcade.referee.actions import DEPTH
from arcade.referee.launch import Launch
from arcade.referee.puzzle import Puzzle
from arcade.referee.referee import Referee
from arcade.storage.settings import ON_OFF, Setting, algorithm_setting, depth_setting, time_setting
from engines.core import Progress, Result, search
from engines.core.progress import running
from engines.ricochet import Move, State
from engines.ricochet.daily import daily_puzzle

# The fewest and the most moves of the shortest solution.
_BANDS = {"2-4": (2, 4), "5-7": (5, 7), "8-10": (8, 10), "11-12": (11, 12), "13+": (13, None)}
_BAND_NAMES = {"any": "any", **{band: f"{band} moves" for band in _BANDS}}
DIFFICULTY = Setting(
    "difficulty", "Difficulty", "How long a new puzzle's shortest solution is", _BAND_NAMES, "any", deals=True
)
BOUNDS = Setting("bounds", "Bounds", "Show the fewest moves from each cell to the target", ON_OFF, False)
_MEGABYTES = {mb: f"{mb} MB" for mb in (64, 256, 1024, 4096)}
MEMORY = Setting.of(search.MEMORY, "Memory", _MEGABYTES, 1024, "The most that one search may use")
HINT_STEPS = ("how many moves", "which robots", "the next move")


class RobotPuzzle(Sliding, Puzzle[State, Move]):
    """`Launch.document` is true if the position is to be solved as soon as it is shown."""

    own_settings = (
        depth_setting("The longest solution tried, in moves", 30, unset="any"),
        algorithm_setting(Sliding.game),
        time_setting(30),
        DIFFICULTY,
        ROBOTS,
        RULE,
        BOUNDS,
        MEMORY,
    )
    actions = (*DEPTH, *Puzzle.actions)

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        is_given = launch.playthrough or launch.saved or launch.daily or "seed" in launch.options
        self._deal_is_due = not is_given and self.settings[DIFFICULTY.name] in _BANDS
        self._solve_is_due = bool(launch.document)
        self.hints_given = 0

    def daily_start(self, day: date) -> State:
        return daily_puzzle(day)

    def level(self) -> str:
        par = self.par or 0
        bands = (band for band, (fewest, most) in _BANDS.items() if fewest <= par <= (most or par))
        return next((_BAND_NAMES[band] for band in bands), "other puzzles")

    def news(self) -> str:
        wanted = _BAND_NAMES[self.settings[DIFFICULTY.name]]
        return f"Looking for a puzzle of {wanted}…" if self._deal_is_due else super().news()

    def advance(self) -> None:
        if self._deal_is_due:
            self.jobs.ensure("deal", self._deal)
            return
        super().advance()
        if self._solve_is_due:
            self._solve_is_due = False
            self.action_solve()

    async def _deal(self) -> None:
        band = _BANDS[self.settings[DIFFICULTY.name]]
        rules = {setting.name: self.settings[setting.name] for setting in (ROBOTS, RULE)}

        def find(progress: Progress) -> State | None:
            from engines.ricochet.puzzles import find_puzzle  # loads numba, so not on the UI's thread

            with running(progress, None, None):
                puzzle = find_puzzle(*band, seed=secrets.randbits(32), progress=progress, **rules)
            return puzzle.state if puzzle else None

        if start := await self.engine.run(find, "dealing"):
            self.begin_at(start)

    def position_changed(self) -> None:
        self._deal_is_due = False  # whoever goes on with the board that is there wants to keep it

    def setting_changed(self, setting: Setting) -> None:
        if setting is RULE:
            self.begin_at(replace(self.playthrough.start, ricochet_rule=self.settings[RULE.name]))
        else:
            super().setting_changed(setting)

    def show_hint(self, result: Result[Move], last: str = "it is the last move") -> None:
        """Each call tells more than the one before, until it tells the next move."""
        step, self.hints_given = self.hints_given, min(self.hints_given + 1, len(HINT_STEPS) - 1)
        made, needed = self.playthrough.cursor, len(result.moves)
        if step == 0:
            in_all = f", which makes {made + needed}" if made else ""
            self.referee.say(f"The shortest way from here takes {counted(needed, 'move')}{in_all}.")
        elif step == 1:
            movers = [each for each in self.state.colours if any(move.robot == each for move in result.moves)]
            self.referee.say(f"It moves {', '.join(movers)}{'.' if movers[1:] else ' alone.'}")
        else:
            self.selected = result.moves[0].robot
            super().show_hint(result, last)

    def action_new_game(self) -> None:
        if self.settings[DIFFICULTY.name] in _BANDS:
            self.referee.halt()
            self._deal_is_due = True
            self.referee.seek(self.playthrough.cursor)
        else:
            super().action_new_game()

    def action_stop(self) -> None:
        self._deal_is_due = False
        super().action_stop()
