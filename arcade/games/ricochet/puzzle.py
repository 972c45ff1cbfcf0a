"""The screen for one puzzle at a time: par, difficulty, hints in steps and the overlay of bounds."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from arcade.drawing.text import counted
from arcade.games.ricochet import CABINET
from arcade.games.ricochet.board import Marks
from arcade.games.ricochet.daily import daily_puzzle
from arcade.games.ricochet.editor import EditorScreen
from arcade.games.ricochet.gallery import SolutionGallery
from arcade.games.ricochet.options import ROBOTS, RULE
from arcade.games.ricochet.steering import Steering
from arcade.games.ricochet.symbols import goal_line, robot_name
from arcade.play.game_screen import Sitting
from arcade.play.puzzle_screen import PuzzleScreen
from arcade.play.runner import Runner
from arcade.referee.launch import Launch
from arcade.storage.settings import ON_OFF, Setting, algorithm_setting, depth_setting, time_setting
from arcade.ui.dialogs import Choose
from arcade.ui.widgets.base import key_button, spread
from engines.core import Progress, Result
from engines.core.playthrough import Playthrough
from engines.core.progress import running
from engines.ricochet import Move, State
from engines.ricochet.stop_anywhere import distances

# The fewest and the most moves of the shortest solution.
_BANDS = {"2-4": (2, 4), "5-7": (5, 7), "8-10": (8, 10), "11-12": (11, 12), "13+": (13, None)}
_BAND_NAMES = {"any": "any", **{band: f"{band} moves" for band in _BANDS}}
DIFFICULTY = Setting(
    "difficulty", "Difficulty", "How long a new puzzle's shortest solution is", _BAND_NAMES, "any", deals=True
)
BOUNDS = Setting("bounds", "Bounds", "Show the fewest moves from each cell to the target", ON_OFF, False)
MEMORY = Setting(
    "memory",
    "Memory",
    "The most that one search may use",
    {mb: f"{mb} MB" for mb in (64, 256, 1024, 4096)},
    1024,
)
_HINT_STEPS = ("how many moves", "which robots", "the next move")
_bounds_of = lru_cache(maxsize=1)(distances)


class RicochetScreen(Steering, PuzzleScreen[State, Move]):
    """`Launch.document` is true if the position is to be solved as soon as it is shown."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d", "difficulty", "Choose a difficulty", show=False),
        Binding("a", "solutions", "Page through the optimal solutions", show=False),
        Binding("w", "bounds", "Show each cell's lower bound", show=False),
        Binding("E", "edit", "Set up a position", show=False),
    ]

    panel_title = "Puzzle"
    own_settings = (
        depth_setting("The longest solution tried, in moves", 30, unset="any"),
        algorithm_setting(CABINET.game),
        time_setting(30),
        DIFFICULTY,
        ROBOTS,
        RULE,
        BOUNDS,
        MEMORY,
    )

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self._dealer = Runner(self, self.game, self.engine_panel)
        is_given = launch.playthrough or launch.saved or launch.daily or "seed" in launch.options
        self._deal_is_due = not is_given and self._band is not None
        self._solve_is_due = bool(launch.document)

    @property
    def _band(self) -> tuple[int, int | None] | None:
        return _BANDS.get(self.settings[DIFFICULTY.name])

    def sat_down(self) -> None:
        super().sat_down()
        self._hints_given = 0
        self._deal_is_due = False

    def daily_start(self, day: date) -> State:
        return daily_puzzle(day)

    def level(self) -> str:
        par = self.sitting.par or 0
        bands = (band for band, (fewest, most) in _BANDS.items() if fewest <= par <= (most or par))
        return next((_BAND_NAMES[band] for band in bands), "other puzzles")

    def marks(self) -> Marks:
        if not self.settings[BOUNDS.name]:
            return super().marks()
        return replace(super().marks(), bounds=_bounds_of(self.state.board, self.state.target.cell))

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        look = self.look
        moves, par = self.playthrough.cursor, self.sitting.par
        count = Text(str(moves), f"bold {look.bad}" if par is not None and moves > par else "bold")
        yield goal_line(self.state, look)
        yield spread(
            Text.assemble(("Moves ", look.muted), count),
            Text.assemble(("Par ", look.muted), self.par_text()),
            width,
        )
        yield self.robot_buttons()
        yield spread(
            key_button(look, "d", "Difficulty", "difficulty"), _BAND_NAMES[self.settings["difficulty"]], width
        )
        yield key_button(look, "i", f"Hint: {_HINT_STEPS[self._hints_given]}", "hint")
        yield key_button(look, "a", "All optimal solutions", "solutions")
        bounds = "Hide bounds" if self.settings[BOUNDS.name] else "Bounds"
        yield spread(key_button(look, "w", bounds, "bounds"), key_button(look, "E", "Set up", "edit"), width)

    def prompt(self) -> Text | str:
        if self._deal_is_due:
            return f"Looking for a puzzle of {_BAND_NAMES[self.settings[DIFFICULTY.name]]}…"
        return self.arrival_note() or Text.assemble(
            "Slide ",
            robot_name(self.selected, self.look),
            " with the arrows or a click. Space chooses another robot.",
        )

    def proceed(self) -> None:
        if self._deal_is_due:
            if not self._dealer.busy:
                self._start_dealing()
            return
        super().proceed()
        if self._solve_is_due:
            self._solve_is_due = False
            self.action_solve()

    def interrupt(self) -> None:
        super().interrupt()
        self._dealer.cancel()

    def position_changed(self, *, animate: bool = False) -> None:
        if self._dealer.busy:  # whoever goes on with the board that is there wants to keep it
            self._deal_is_due = False
            self._dealer.cancel()
        super().position_changed(animate=animate)

    def setting_changed(self, setting: Setting) -> None:
        if setting is RULE:
            self._take(replace(self.playthrough.start, ricochet_rule=self.settings[RULE.name]))
        else:
            super().setting_changed(setting)

    def _start_dealing(self) -> None:
        assert self._band
        band, robots, rule = self._band, self.settings[ROBOTS.name], self.settings[RULE.name]

        def deal(progress: Progress) -> State | None:
            from engines.ricochet.puzzles import find_puzzle  # loads numba, so not on the UI's thread

            with running(progress, None, None):
                puzzle = find_puzzle(
                    *band, seed=secrets.randbits(32), robots=robots, ricochet_rule=rule, progress=progress
                )
            return puzzle.state if puzzle else None

        self._dealer.run(deal, self._take, "dealing")

    def _take(self, start: State | None, solve: bool = False) -> None:
        if start:
            self._solve_is_due = solve
            self.begin(Sitting(Playthrough(self.game, start)))

    def show_hint(self, result: Result[Move]) -> None:
        """Each call tells more than the one before, until it tells the next move."""
        step, self._hints_given = self._hints_given, min(self._hints_given + 1, len(_HINT_STEPS) - 1)
        made, needed = self.playthrough.cursor, len(result.moves)
        if step == 0:
            in_all = f", which makes {made + needed}" if made else ""
            self.say(f"The shortest way from here takes {counted(needed, 'move')}{in_all}.")
        elif step == 1:
            movers = [
                colour for colour in self.state.colours if any(move.robot == colour for move in result.moves)
            ]
            names = Text(", ").join(robot_name(colour, self.look) for colour in movers)
            self.say(Text.assemble("It moves ", names, " alone." if len(movers) == 1 else "."))
        else:
            self.selected = result.moves[0].robot
            super().show_hint(result)

    def action_new_game(self) -> None:
        if self._band is None:
            super().action_new_game()
        else:
            self.action_stop()
            self._deal_is_due = True
            self.position_changed()

    def status(self) -> Text | str:
        return self.prompt() if self._deal_is_due else super().status()

    def action_stop(self) -> None:
        self._deal_is_due = False
        super().action_stop()

    def action_difficulty(self) -> None:
        def chosen(index: int | None) -> None:
            if index is not None:
                self.settings.set(DIFFICULTY.name, list(_BAND_NAMES)[index])
                self.action_new_game()

        names = [name.capitalize() for name in _BAND_NAMES.values()]
        self.app.push_screen(
            Choose("A new puzzle", names, "How long should its shortest solution be?"), chosen
        )

    def action_bounds(self) -> None:
        self.settings.set(BOUNDS.name, not self.settings[BOUNDS.name])
        self.say(
            "The fewest moves from each cell, if a robot could stop anywhere."
            if self.settings[BOUNDS.name]
            else "The bounds are hidden."
        )

    def action_solutions(self) -> None:
        def take_over(playthrough: Playthrough[State, Move]) -> None:
            playthrough.seek(len(playthrough.moves))
            self.begin(Sitting(playthrough, assisted=True, daily=self.sitting.daily))

        self.action_stop()
        self.sitting.assisted = True
        self.save()
        self.app.push_screen(SolutionGallery(self.playthrough.start, take_over))

    def action_edit(self) -> None:
        self.action_stop()
        self.app.push_screen(EditorScreen(Launch(playthrough=self.playthrough), self._take))
