"""What playing alone and racing share: picking a colour, the view of the board, and par."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.timer import Timer

from arcade.drawing import Canvas
from arcade.drawing.text import counted
from arcade.games.colorwalk import panel
from arcade.games.colorwalk.board import Flood, Marks, draw_framed, trail_of, waves
from arcade.games.colorwalk.frame import Frame, Scale, scales
from arcade.games.colorwalk.new_board import choose_board, shape_options, shape_text
from arcade.games.colorwalk.palette import swatch
from arcade.games.colorwalk.settings import DIGITS, PALETTE
from arcade.games.colorwalk.viewport import Viewport
from arcade.inputs.queries import deal
from arcade.play.game_screen import Sitting
from arcade.play.puzzle_screen import PuzzleScreen
from arcade.referee.launch import Launch
from arcade.storage.settings import Setting
from arcade.ui.dialogs import Choose
from engines.colorwalk import State, rules
from engines.core import Result
from engines.core.files import asset
from engines.core.options import Options
from engines.core.playthrough import Playthrough

_WATCH_SECONDS = 0.1
_PAGES_A_KEY, _PAGES_A_NOTCH = 0.5, 0.1


class FloodScreen(PuzzleScreen[State, int]):
    """`best_line` is always a real solution, so par and any limit built on it can always be met."""

    CSS_PATH = asset("styles", "colorwalk.tcss")
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(digit, f"pick({digit})", show=False) for digit in rules.DIGITS),
        Binding("w", "digits", "Show or hide the digits on cells", show=False),
        Binding("b", "choose_board", "Choose a board: a preset, any size, or the series", show=False),
        Binding("shift+up,pageup", "pan(0, -1)", "Scroll a large board up", show=False),
        Binding("shift+down,pagedown", "pan(0, 1)", "Scroll it down", show=False),
        Binding("shift+left,left_curly_bracket", "pan(-1, 0)", "Scroll it left", show=False),
        Binding("shift+right,right_curly_bracket", "pan(1, 0)", "Scroll it right", show=False),
    ]

    game_name = "colorwalk"

    def __init__(self, launch: Launch) -> None:
        self.chosen: int | None = None  # by the arrows or the mouse, and not yet picked
        self._watcher: Timer | None = None
        self._start: State | None = None
        super().__init__(launch)

    # Boards.

    def new_start(self, flags: Options) -> State:
        start: State = deal(self.game, flags) if flags.get("series") else super().new_start(flags)
        return start

    def settings_of(self, state: State) -> Options:
        return shape_options(state)

    def sat_down(self) -> None:
        super().sat_down()
        if self.playthrough.start != self._start:  # a restart keeps what is known
            self._start = self.playthrough.start
            self.best_line = rules.greedy_line(self._start)
        self._viewport = Viewport()

    def action_choose_board(self) -> None:
        def use(start: State) -> None:
            for name, value in shape_options(start).items():
                self.settings.set(name, value)
            self.begin(Sitting(Playthrough(self.game, start)))

        choose_board(self.app, self.state, use)

    def choose_from(self, setting: Setting, heading: str) -> None:
        """A list has room for the full names and descriptions that the pane has not."""
        values = list(setting.choices)
        names = [value if value in self.game.algorithms else setting.choices[value] for value in values]
        lines = [f"{name:<19}{setting.explain(value)}" for name, value in zip(names, values, strict=True)]

        def chosen(index: int | None) -> None:
            if index is not None:
                self.settings.set(setting.name, values[index])
                self.apply_setting(setting)

        dialog = Choose(heading, lines)
        dialog.add_class("-broad")
        self.app.push_screen(dialog, chosen)

    # Par.

    def par_text(self) -> str:
        return f"{'optimal' if self.par and self.par.optimal else 'best known'} {len(self.best_line)}"

    def par_found(self, result: Result[int]) -> None:
        self._consider(result.moves)
        super().par_found(replace(result, moves=self.best_line))

    def _consider(self, solution: tuple[int, ...]) -> None:
        if 0 < len(solution) < len(self.best_line):
            self.best_line = solution

    def proceed(self) -> None:
        super().proceed()
        if self.par_engine.busy:
            self.watch_searches()

    def watch_searches(self) -> None:
        """Keep the panel and the status line up to date until no search is left."""
        self._watcher = self._watcher or self.set_interval(_WATCH_SECONDS, self._show_progress)

    def _show_progress(self) -> None:
        if self.par_engine.progress:
            self._consider(self.par_engine.progress.moves)
        elif self._watcher and not self.engine.busy:
            self._watcher.stop()
            self._watcher = None
        self.panel.redraw()
        self.status_line.redraw()

    # The view.

    def cell_scales(self) -> list[Scale]:
        return scales(self.look, digits=self.settings[DIGITS.name])

    def frame_in(self, width: int, height: int) -> Frame:
        return self._viewport.frame(self.state, width, height, self.cell_scales())

    @property
    def frame(self) -> Frame:
        return self.frame_in(*self.board.size)

    def previewed(self) -> int | None:
        return None if self.playthrough.outcome else self.chosen or self.hint

    def draw_board(self, width: int, height: int) -> Canvas:
        return self.draw_walk(self.playthrough, self.frame_in(width, height), self.previewed())

    def draw_walk(self, walk: Playthrough[State, int], frame: Frame, preview: int | None = None) -> Canvas:
        """A playthrough of this board, after as many moves as the person's or as many as it has."""
        made = min(self.playthrough.cursor, len(walk.moves))
        state, flood = walk.states[made], None
        if self.motion and made == self.playthrough.cursor:
            flood = Flood(walk.states[made - 1], walk.moves[made - 1], self.motion.fraction)
        trail = () if rules.cells_left(state) else trail_of(tuple(walk.states), self.look)
        marks = Marks(self.settings[PALETTE.name], self.settings[DIGITS.name], preview, flood, trail)
        return draw_framed(state, frame, self.look, marks)

    def motion_seconds(self, before: State, move: int) -> float:
        return min(0.25 + 0.03 * len(waves(before, move)), 0.8)

    def action_pan(self, across: int, down: int, pages: float = _PAGES_A_KEY) -> None:
        frame = self.frame
        column = frame.columns.first + across * max(int(frame.columns.shown * pages), 1)
        row = frame.rows.first + down * max(int(frame.rows.shown * pages), 1)
        self._viewport.scroll_to(frame.starting(column, row))
        self.board.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._turn_wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._turn_wheel(event, -1)

    def _turn_wheel(self, event: events.MouseEvent, step: int) -> None:
        if self.board.region.contains(*event.screen_offset):
            sideways = event.shift or event.ctrl
            self.action_pan(step if sideways else 0, 0 if sideways else step, _PAGES_A_NOTCH)

    def action_digits(self) -> None:
        self.settings.set(DIGITS.name, not self.settings[DIGITS.name])
        self.refresh_view()

    # Words.

    def swatch(self, colour: int) -> Text:
        return swatch(colour, self.settings[PALETTE.name], self.look)

    def move_label(self, index: int) -> Text:
        return self.swatch(self.playthrough.moves[index])

    def heading(self) -> str:
        return super().heading() + ("" if self.sitting.daily else f" ▸ {shape_text(self.state)}")

    def standing_lines(self, width: int) -> Iterable[Text]:
        """How the game stands, above par."""
        return ()

    def key_lines(self) -> Iterable[Text]:
        yield panel.key_pair(self.look, ("w", "Digits", "digits"), ("b", "Board", "choose_board"))

    def middle_lines(self, width: int) -> Sequence[Text]:
        palette = self.settings[PALETTE.name]
        return panel.colour_buttons(self.look, palette, self.state, self.previewed(), width)

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        gap = [Text()] * self.has_class("-tall")
        yield from self.standing_lines(width)
        yield panel.figure(self.look, "Par", self.par_text(), width)
        yield from (*gap, *self.middle_lines(width), *gap, *self.key_lines())

    def prompt(self) -> Text | str:
        made, state = self.playthrough.cursor, self.state
        if self.chosen:
            cells = counted(panel.gain(state, self.chosen), "cell")
            return Text.assemble(
                self.swatch(self.chosen), f" would clear {cells}. Enter or a click picks it."
            )
        if made and self.playthrough.states[made - 1].cells == state.cells:
            return Text.assemble(self.swatch(state.last_colour), " cleared nothing, but every pick counts.")
        return f"Pick a colour: press 1 to {state.colours}, or click a cell. The arrows preview."

    def show_hint(self, result: Result[int]) -> None:
        self.hint = result.moves[0]
        rest = f"then {len(result.moves) - 1} more" if result.moves[1:] else "it clears the board"
        self.say(Text.assemble("Try ", self.swatch(self.hint), f": {rest}."))

    # Picking.

    def action_pick(self, colour: int) -> None:
        self.attempt(colour)

    def action_cursor(self, across: int, down: int) -> None:
        step = across + down
        present = self.previewed() or self.state.last_colour or int(step < 0)
        self._choose((present - 1 + step) % self.state.colours + 1)

    def action_activate(self) -> None:
        if colour := self.previewed():
            self.attempt(colour)

    def forget_input(self) -> None:
        self.chosen = None

    def board_hovered(self, x: int, y: int) -> None:
        if x >= 0:  # leaving the board is seen by on_mouse_move
            self._choose(self._colour_at(x, y))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not self.board.region.contains(*event.screen_offset):
            self._choose(event.style.meta.get(panel.COLOUR_META))

    def board_clicked(self, x: int, y: int) -> None:
        if colour := self._colour_at(x, y):
            self.attempt(colour)
        else:
            self._viewport.scroll_to(self.frame.scrolled_by_click(x, y))
            self.board.redraw()

    def cells_at(self, x: int, y: int) -> list[int]:
        return self.frame.cells_at(x, y)

    def _colour_at(self, x: int, y: int) -> int | None:
        marks = (self.state.cells[cell] for cell in self.cells_at(x, y))
        return next((int(mark) for mark in marks if mark != rules.CLEARED), None)

    def _choose(self, colour: int | None) -> None:
        if colour != self.chosen and (colour or 0) <= self.state.colours:
            self.chosen = colour
            self.board.redraw()
            self.panel.redraw()
            self.status_line.redraw()
