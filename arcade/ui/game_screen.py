"""The one screen for every mode: it holds a referee and a view, and shows what the referee has committed."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.timer import Timer

from arcade.referee.launch import Launch
from arcade.referee.referee import Event, Referee
from arcade.storage.settings import Setting
from arcade.ui.animation import Animation, Motion
from arcade.ui.dialogs import Choose
from arcade.ui.host import ThemeChanged
from arcade.ui.screen import ArcadeScreen
from arcade.ui.side_bar import SideBar
from arcade.ui.view import View
from arcade.ui.widgets.base import CURSOR_KEYS
from arcade.ui.widgets.canvas_view import CanvasView
from arcade.ui.widgets.replay_bar import ReplayBar
from arcade.ui.widgets.settings_pane import SettingsPane
from arcade.ui.widgets.status_line import StatusLine
from arcade.ui.widgets.steady import Column, Row, RowCachedWidget
from engines.core import GameError
from engines.core.playthrough import Playthrough

_UPDATES_A_SECOND = 15  # of the figures and of a search on the board, while a job runs


class GameScreen(ArcadeScreen, RowCachedWidget):
    """Raises GameError if the launch does not fit the mode."""

    BINDINGS = [
        Binding("o", "settings", "Settings", tooltip="Open or close the settings pane"),
        Binding("tab,shift+tab", "settings", show=False),
        Binding("escape", "escape", show=False),
        Binding("enter,space", "activate", show=False),
        *CURSOR_KEYS,
    ]

    def __init__(self, view: type[View[Any]], launch: Launch) -> None:
        super().__init__(view.mode_class.game.title)
        self.help_page, self.css_path = view.help_page, [view.stylesheet] if view.stylesheet else []
        self.add_class(f"-{view.mode_class.game.name}", f"-{view.mode_class.name}", update=False)
        self.animation = Animation(self, lambda: self.view.board.redraw())
        self.referee = Referee(view.mode_class, launch, self.services, self.animation, self.report_failure)
        self.view = view(self, self.referee, self.animation)
        self.view.reset()
        self.view.forget_input()
        self._calls = self._bind_actions()
        self._is_stale = self._had_glimpse = False
        self.owes_words = False  # the board is up to date, and what is around it is not yet
        self._ticker: Timer | None = None
        self._waiting: Setting | None = None  # changed in the pane, and not yet applied
        self._side = SideBar(self.view, has_depth="depth" in self._calls)
        self._replay_bar = ReplayBar(take_over="take_over" in self._calls)
        self._status_line = StatusLine(self._status)

    @property
    def playthrough(self) -> Playthrough[Any, Any]:
        return self.referee.playthrough

    def _bind_actions(self) -> set[str]:
        """Only what the mode and the view list can be run, by key, click or palette."""
        calls = {"cursor", "activate"}
        for action in (*self.referee.mode.actions, *self.view.actions):
            calls.add(action.call.partition("(")[0])
            self.offer(action)
        for name in calls - {"escape"}:
            setattr(self, f"action_{name}", self._performer(f"action_{name}"))
        return calls

    def _performer(self, name: str) -> Callable[..., None]:
        def method() -> Any:
            return getattr(self.view if hasattr(self.view, name) else self.referee.mode, name)

        @wraps(method())  # Textual passes only as many arguments as the signature has
        def perform(*arguments: object) -> None:
            self._apply_waiting()
            with self.referee.explaining():
                method()(*arguments)

        return perform

    def _hear(self, event: Event) -> None:
        if event.new_board:
            self.view.reset()
        if event.new_position:
            seconds = self.referee.at_speed(self.view.motion_seconds(*event.motion)) if event.motion else 0
            self.animation.show(event.motion and Motion(*event.motion), seconds)
            self.view.forget_input()
        if self.referee.jobs and not self._ticker:
            self._ticker = self.set_interval(1 / _UPDATES_A_SECOND, self._tick)
        if not self._is_stale:  # one key makes several events, and should make one drawing
            self._is_stale = True
            self.call_later(self._show_board_first)

    def _show_board_first(self) -> None:
        """The eye is on the board, so the words around it follow in the next frame."""
        self._is_stale, self.owes_words = False, True
        self.view.update()
        self.view.board.redraw()
        self.view.board.call_after_refresh(self._show_words)

    def _tick(self) -> None:
        self._show_figures()
        had_glimpse, self._had_glimpse = self._had_glimpse, self.referee.mode.snapshot() is not None
        if had_glimpse or self._had_glimpse:
            self.view.board.redraw()
        if self._ticker and not self.referee.jobs:
            self._ticker.stop()
            self._ticker = None

    def _show_figures(self) -> None:
        self.view.update()
        self._side.show_figures()
        self._status_line.redraw()

    def _status(self) -> Text | str:
        return self.view.remark() or self.referee.mode.news() or self.view.status()

    @property
    def _has_a_replay(self) -> bool:
        """A game that is simply being played has none."""
        playthrough = self.playthrough
        is_past = not playthrough.at_end or playthrough.final_outcome or self.view.is_a_record
        return bool("seek" in self._calls and playthrough.moves and is_past)

    def refuse(self, cause: GameError) -> None:
        self.referee.refuse(cause)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "settings" or self.referee.mode.has_moves

    def pause(self) -> None:
        self.referee.cover(wholly=True)

    def unsaved(self) -> str | None:
        unsaved: str | None = self.view.mode.unsaved()
        return unsaved

    def leave_by(self, leave: Callable[[], object]) -> None:
        """Work that is not saved is kept as a draft, unless the person discards it."""
        if not (self.is_active and (unsaved := self.unsaved())):
            super().leave_by(leave)
            return
        keeping = [] if self.services.store.trouble else ["Leave, and keep a draft for later"]
        ways = ["Stay", "Leave, and discard it", *keeping]

        def chosen(way: int) -> None:
            if way == 1:
                self.referee.discard_draft()
            if way and self.is_active:
                leave()

        self.ask(Choose("Not saved", ways, unsaved), chosen)

    def refresh_view(self) -> None:
        self.view.update()
        self.view.board.redraw()
        self._show_words()

    def _show_words(self) -> None:
        self.owes_words, playthrough = False, self.playthrough
        self.title_bar.set_heading(self.view.heading())
        self._show_figures()
        self._side.show_settings_and_moves()
        length = len(playthrough.moves) if self._has_a_replay else 0
        self._replay_bar.show(playthrough.cursor, length, self.referee.replaying)

    def compose_body(self) -> ComposeResult:
        yield Row(self.view.board, self._side, id="table")
        yield Column(self._status_line, self._replay_bar, id="foot")

    def on_mount(self) -> None:
        self.referee.listener = self._hear
        self.services.chores.compile_ahead([self.view.game])

    def on_screen_resume(self) -> None:
        self.referee.uncover()

    def on_screen_suspend(self) -> None:
        self.referee.cover(wholly=not any(screen.is_modal for screen in self.app.screen_stack[-1:]))

    def on_unmount(self) -> None:
        self.referee.listener = lambda event: None
        self.referee.close()

    def on_paste(self, event: events.Paste) -> None:
        if "type_position" in self._calls:
            with self.referee.explaining():
                self.view.paste(event.text)

    def on_canvas_view_clicked(self, event: CanvasView.Clicked) -> None:
        if event.view is self.view.board:
            self._close_settings()
            with self.referee.explaining():
                self.view.clicked(event.x, event.y)
        else:
            self.view.panel_clicked(event.x, event.y)

    def on_canvas_view_hovered(self, event: CanvasView.Hovered) -> None:
        if event.view is self.view.board:
            self.view.hovered(event.x, event.y)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not self.view.board.region.contains(*event.screen_offset):
            self.view.pointed_at(event.style.meta)

    @on(events.MouseScrollDown)
    @on(events.MouseScrollUp)
    def _turn_wheel(self, event: events.MouseEvent) -> None:
        step = 1 if isinstance(event, events.MouseScrollDown) else -1
        if self.view.board.region.contains(*event.screen_offset):
            self.view.scrolled(*((step, 0) if event.shift or event.ctrl else (0, step)))

    def on_settings_pane_changed(self, event: SettingsPane.Changed) -> None:
        if event.setting.shared:
            self.referee.mode.preference_changed(event.setting)
            self.post_message(ThemeChanged())
        elif event.setting.waits:
            self._waiting = event.setting
            self.referee.say(
                f"{event.setting.label}: the change takes effect when you close the settings (esc)."
            )
        else:
            self._apply_waiting()
            self.referee.apply(event.setting)

    def _apply_waiting(self) -> None:
        setting, self._waiting = self._waiting, None
        if setting:
            self.referee.apply(setting)

    def on_descendant_focus(self) -> None:
        self.set_class(self._side.settings_pane.has_focus, "-settings")

    def action_settings(self) -> None:
        if self.has_class("-settings"):
            self._close_settings()
        else:
            self.add_class("-settings")
            self.set_focus(self._side.settings_pane)

    def action_escape(self) -> None:
        if self.has_class("-settings"):
            self._close_settings()
        elif tuning := self._side.open_tuning:
            tuning.close()
            self.referee.say()
        else:
            self.view.action_escape()

    def _close_settings(self) -> None:
        self.remove_class("-settings")
        self.set_focus(None)
        self._apply_waiting()
