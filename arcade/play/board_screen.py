"""A board, a side bar and a replay bar, showing one playthrough."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from arcade.drawing import Canvas
from arcade.drawing.text import printable
from arcade.games import cabinet_of
from arcade.play.animation import Animation, Motion
from arcade.play.engine_panel import EnginePanel
from arcade.play.runner import Runner
from arcade.storage.settings import SPEED, Setting, Settings
from arcade.ui.host import LookChanged
from arcade.ui.screen import ArcadeScreen
from arcade.ui.widgets.canvas_view import CanvasView
from arcade.ui.widgets.move_list import MoveList
from arcade.ui.widgets.replay_bar import ReplayBar
from arcade.ui.widgets.settings_pane import SettingsPane
from arcade.ui.widgets.text_panel import TextPanel
from engines.core import Game
from engines.core.playthrough import Playthrough

State = TypeVar("State")
Move = TypeVar("Move")

_REPLAY_PAUSE = 0.35  # seconds between moves at normal speed


class BoardScreen(ArcadeScreen, Generic[State, Move]):
    """Looking at a playthrough: drawing, animating, replaying and the settings pane.

    Whatever alters the playthrough or its cursor calls `position_changed`, which stops all that was
    under way, redraws, and only then lets `proceed` start the engine.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "settings", "Settings", tooltip="Open or close the settings pane"),
        Binding("escape", "escape", show=False),
        Binding("left_square_bracket", "depth(-1)", "Search less deep", show=False),
        Binding("right_square_bracket", "depth(1)", "Search deeper", show=False),
        Binding("x", "stop", "Stop the engine", show=False),
        Binding("up,k", "cursor(0, -1)", show=False),
        Binding("down,j", "cursor(0, 1)", show=False),
        Binding("left,h", "cursor(-1, 0)", show=False),
        Binding("right,l", "cursor(1, 0)", show=False),
        Binding("enter,space", "activate", show=False),
        Binding("tab,shift+tab", "settings", show=False),
        *ReplayBar.KEYS,
    ]

    game_name: ClassVar[str]
    own_settings: ClassVar[tuple[Setting, ...]] = ()
    panel_title: ClassVar[str] = "Game"

    playthrough: Playthrough[State, Move]  # a subclass's __init__ sets it

    def __init__(self) -> None:
        self.cabinet = cabinet_of(self.game_name)
        self.game: Game[State, Move] = self.cabinet.game
        super().__init__(self.game.title)
        services = self.services
        self.settings = Settings(
            services.settings_file, self.game_name, self.own_settings, services.preferences
        )
        self.board = CanvasView(self.draw_board, id="board")
        self.panel = TextPanel(self.panel_lines, self.panel_title, id="game-panel")
        self.engine_panel = EnginePanel()
        self.settings_pane = SettingsPane(self.settings)
        self.move_list = MoveList(len(self.game.sides))
        self.status_line = TextPanel(lambda width: [self._remark or self.status()], id="status")
        self.replay_bar = ReplayBar()
        self.engine = Runner(self, self.game, self.engine_panel)
        self.animation: Animation[State, Move] = Animation(self, self.board.redraw)
        self.replaying = False
        self._remark: Text | None = None

    # What a game fills in.

    def draw_board(self, width: int, height: int) -> Canvas:
        """The board at `state`, or in mid-move if there is a `motion`."""
        return self.cabinet.draw(self.state, width, height, self.look)

    def motion_seconds(self, before: State, move: Move) -> float:
        """How long a move takes to show at normal speed."""
        return 0.0

    def heading(self) -> str:
        return self.game.title

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        """The game's own panel, at the top of the side bar. It has room for about nine lines."""
        return ()

    def status(self) -> Text | str:
        """The line under the board, unless something has just been said."""
        return ""

    def move_label(self, index: int) -> Text:
        return Text(self.cabinet.abbreviate(self.playthrough.texts[index]))

    def board_clicked(self, x: int, y: int) -> None:
        """A click, in the coordinates of what `draw_board` gave. It may lie outside."""

    def board_hovered(self, x: int, y: int) -> None:
        """The mouse has moved, or has left if the coordinates are negative."""

    def action_cursor(self, across: int, down: int) -> None:
        """An arrow key, or one of hjkl."""

    def action_activate(self) -> None:
        """Enter or space."""

    def forget_input(self) -> None:
        """Drop any selection or half-entered move: the position has changed, or escape was pressed."""

    def setting_changed(self, setting: Setting) -> None:
        """A setting has a new value, already stored. Searches have been stopped."""

    def proceed(self) -> None:
        """Start whatever the engine owes here. It may be called at any time, and more than once."""

    # What a game calls.

    @property
    def state(self) -> State:
        return self.playthrough.state

    @property
    def motion(self) -> Motion[State, Move] | None:
        return self.animation.motion

    def say(self, message: Text | str, *, bad: bool = False) -> None:
        """Show a message under the board until the position changes. A str is always plain text."""
        self._remark = Text(printable(message)) if isinstance(message, str) else message
        if bad:
            self._remark.stylize(self.look.bad)
        self.refresh_view()

    def copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self.say(f"Copied: {text}")

    def paced(self, seconds: float) -> float:
        """A time at the chosen animation speed."""
        speed: float = self.settings[SPEED.name]
        return seconds / speed if speed else 0.0

    def position_changed(self, *, animate: bool = False) -> None:
        """With `animate`, the move before the cursor is shown being made."""
        self.engine.cancel()
        self.animation.cancel()
        self._remark = None
        self.forget_input()
        if animate:
            index = self.playthrough.cursor - 1
            before, move = self.playthrough.states[index], self.playthrough.moves[index]
            self.animation.start(before, move, self.paced(self.motion_seconds(before, move)))
        self.replaying = self.replaying and not self.playthrough.at_end
        if self.replaying:
            self.animation.then(self._replay_next, self.paced(_REPLAY_PAUSE) or _REPLAY_PAUSE)
        self.refresh_view()
        self.call_after_refresh(self.proceed)

    def start_replay(self) -> None:
        """Play the moves after the cursor, one by one."""
        self.replaying = True
        self.position_changed()

    def interrupt(self) -> None:
        """Stop every search. A screen with more runners than `engine` extends this."""
        self.engine.cancel()

    def refresh_view(self) -> None:
        playthrough = self.playthrough
        self.title_bar.set_heading(self.heading())
        self.board.redraw()
        self.panel.redraw()
        self.status_line.redraw()
        self.settings_pane.redraw()
        self.move_list.show(
            [self.move_label(index) for index in range(len(playthrough.moves))], playthrough.cursor
        )
        self.replay_bar.show(playthrough.cursor, len(playthrough.moves), self.replaying)

    # Textual's side.

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="table"):
            yield self.board
            yield Vertical(self.panel, self.settings_pane, self.engine_panel, self.move_list, id="side")
        yield self.status_line
        yield self.replay_bar

    def on_mount(self) -> None:
        self.services.chores.compile_ahead([self.game])
        self.position_changed()

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.proceed)

    def on_unmount(self) -> None:
        self.interrupt()

    def on_canvas_view_clicked(self, event: CanvasView.Clicked) -> None:
        if event.view is self.board:
            self._close_settings()
            self.board_clicked(event.x, event.y)

    def on_canvas_view_hovered(self, event: CanvasView.Hovered) -> None:
        if event.view is self.board:
            self.board_hovered(event.x, event.y)

    def on_settings_pane_changed(self, event: SettingsPane.Changed) -> None:
        self.apply_setting(event.setting)

    def on_descendant_focus(self) -> None:
        self.set_class(self.settings_pane.has_focus, "-settings")

    def action_settings(self) -> None:
        if self.has_class("-settings"):
            self._close_settings()
        else:
            self.add_class("-settings")
            self.set_focus(self.settings_pane)

    def action_escape(self) -> None:
        if not self.has_class("-settings"):
            self.forget_input()
            self._remark = None
            self.refresh_view()
        self._close_settings()

    def action_depth(self, step: int) -> None:
        if "depth" in self.settings.values():
            self._nudge("depth", step)

    def action_speed(self, step: int) -> None:
        self._nudge(SPEED.name, step)

    def action_stop(self) -> None:
        self.interrupt()
        self.replaying = False
        self.animation.cancel()
        self.refresh_view()

    def action_toggle_replay(self) -> None:
        if self.replaying:
            self.action_seek(self.playthrough.cursor)
        elif self.playthrough.moves:
            if self.playthrough.at_end:
                self.playthrough.seek(0)
            self.start_replay()

    def action_step(self, step: int) -> None:
        if 0 <= self.playthrough.cursor + step <= len(self.playthrough.moves):
            self.replaying = False
            self.playthrough.seek(self.playthrough.cursor + step)
            self.position_changed(animate=step == 1)

    def action_seek(self, cursor: int) -> None:
        """Go to the position after so many moves, or to the end for -1."""
        self.replaying = False
        self.playthrough.seek(len(self.playthrough.moves) if cursor < 0 else cursor)
        self.position_changed()

    def _replay_next(self) -> None:
        self.playthrough.seek(self.playthrough.cursor + 1)
        self.position_changed(animate=True)

    def _close_settings(self) -> None:
        self.remove_class("-settings")
        self.set_focus(None)

    def _nudge(self, name: str, step: int) -> None:
        setting = self.settings.setting(name)
        values: list[Any] = list(setting.choices)
        if 0 <= values.index(self.settings[name]) + step < len(values):
            self.settings.set(name, setting.stepped(self.settings[name], step))
            self.apply_setting(setting)
        self.say(f"{setting.label}: {setting.choices[self.settings[name]]}. {setting.help}.")

    def apply_setting(self, setting: Setting) -> None:
        if setting.shared:
            if setting is not SPEED:
                self.post_message(LookChanged())
        else:
            self.interrupt()
            self._remark = None
            self.setting_changed(setting)
            self.call_after_refresh(self.proceed)
        self.refresh_view()
