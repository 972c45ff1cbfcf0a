"""The one screen for every mode: it holds a referee and a view, and shows what the referee has committed."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.timer import Timer

from arcade.referee.actions import find_action
from arcade.referee.launch import Help, Launch
from arcade.referee.referee import CostlyHelpError, Event, Referee
from arcade.storage.settings import Setting
from arcade.ui.board import Animation, Motion
from arcade.ui.commands import AskMove
from arcade.ui.dialogs import Answer, Ask, Choose, Dialog
from arcade.ui.host import ThemeChanged
from arcade.ui.screen import ArcadeScreen, described_bindings
from arcade.ui.side_bar import SideBar
from arcade.ui.view import View
from arcade.ui.widgets.base import CURSOR_KEYS, Column, Row, RowCachedWidget, TextLines
from arcade.ui.widgets.canvas_view import CanvasView
from arcade.ui.widgets.moves import ReplayBar
from arcade.ui.widgets.settings_pane import SettingsPane
from engines.core import GameError
from engines.core.playthrough import Playthrough

_UPDATES_A_SECOND = 15  # of the figures and of a search on the board, while a job runs
_MOST_LINES = 4  # of the status
_CELEBRATION_SECONDS = 1.2
_FIRST_KEYS = ("undo", "hint", "new_game", "ladder", "depth(1)", "show_search", "settings")  # in the help


class StatusLine(TextLines):
    """The words under the board.

    A message that needs a second line takes the replay bar's, so that the board keeps its size.
    """

    def __init__(self, message: Callable[[], Text | str]) -> None:
        super().__init__(id="status")
        self._message = message

    def lines(self, width: int) -> list[Text]:
        message = Text.assemble(self._message())
        is_one_line = message.cell_len <= width and "\n" not in message.plain
        lines = [message] if is_one_line else list(message.wrap(self.app.console, width))
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [Text(" ").join(lines[_MOST_LINES - 1 :])]
        return lines

    def on_resize(self) -> None:
        if self.parent:
            self.parent.set_class(self.size.height > 1, "-wrapped")


class GameScreen(ArcadeScreen, RowCachedWidget):
    """Raises GameError if the launch does not fit the mode.

    An action runs the first method of its name among the view, the board, the commands, the mode, the
    mode's parts and the referee.
    """

    BINDINGS = [
        Binding("o", "settings", "Settings", tooltip="Open or close the settings pane"),
        Binding("tab,shift+tab", "settings", show=False),
        Binding("escape", "escape", show=False),
        Binding("enter", "what_next", show=False, priority=True),
        Binding("enter,space", "activate", show=False),
        *CURSOR_KEYS,
    ]

    def __init__(self, view: type[View[Any]], launch: Launch) -> None:
        super().__init__(view.mode_class.game.title)
        self.help_page, self.css_path = view.help_page, [*filter(None, [view.board_class.stylesheet])]
        self.add_class(f"-{view.mode_class.game.name}", f"-{view.mode_class.name}", update=False)
        self.animation = Animation(self, self._draw_frame)
        below = self.app.screen
        opener = below.referee if launch.help is Help.POSSIBLE and isinstance(below, GameScreen) else None
        self.referee: Referee[Any] = Referee(
            view.mode_class, launch, self.services, self.animation, self.report_failure, opener
        )
        self.view = view(self, self.referee, self.animation)
        self.board = self.view.board
        self.board.reset()
        self.board.forget_input()
        self._calls = self._bind_actions()
        self._is_stale = self._had_snapshot = self._is_replaced = False
        self.is_half_drawn = False  # the board is up to date, and what is around it is not yet
        self._ticker: Timer | None = None
        self._waiting: Setting | None = None  # changed in the pane, and not yet applied
        self._last_finish = self._finish  # one that was there already is not celebrated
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
            setattr(self, f"action_{name}", self._performer(name))
        return calls

    def _action(self, name: str) -> Callable[..., None]:
        view = self.view
        return find_action(name, view, view.board, view.commands, *self.referee.action_owners)

    def _performer(self, name: str) -> Callable[..., None]:
        @wraps(self._action(name))  # Textual passes only as many arguments as the signature has
        def perform(*arguments: object) -> None:
            if self._apply_waiting():
                self._try(lambda: self._action(name)(*arguments))

        return perform

    def _try(self, do: Callable[[], object]) -> bool:
        """All that a person asks for goes through here. False if it waits for them to accept its cost."""

        def accept() -> None:
            self.referee.accept_help()
            self._try(do)

        try:
            with self.referee.explaining():
                do()
        except CostlyHelpError as cost:
            self.choose(
                "Take help?", {"No, I will go on alone": lambda: None, "Yes, help me": accept}, str(cost)
            )
            return False
        return True

    def ask(self, dialog: Dialog[Answer], use: Callable[[Answer], object]) -> None:
        super().ask(dialog, lambda answer: self._try(partial(use, answer)))

    def _hear(self, event: Event) -> None:
        if event.opening and not self._is_replaced:
            game, launch, self._is_replaced = event.opening
            self.open(game, launch.destination, launch, replaces=self._is_replaced)
        if event.new_board:
            self.board.reset()
        if event.new_position:
            seconds = self.referee.at_speed(self.board.motion_seconds(*event.motion)) if event.motion else 0
            self.animation.show(event.motion and Motion(*event.motion), seconds)
            self.board.forget_input()
        if self.referee.jobs and not self._ticker:
            self._ticker = self.set_interval(1 / _UPDATES_A_SECOND, self._tick)
        if not self._is_stale:  # one key can cause several events, and needs only one redraw
            self._is_stale = True
            self.call_later(self._show_board_first)

    def _show_board_first(self) -> None:
        """The board is drawn first, since people look there. The text around it follows a frame later."""
        self._is_stale, self.is_half_drawn = False, True
        self.view.update()
        self.board.widget.redraw()
        self.board.widget.call_after_refresh(self._show_words)

    def _draw_frame(self) -> None:
        self.board.widget.redraw()
        if self.animation.celebrated is not None:
            self._side.card.redraw()
        elif not self.animation.motion and self._is_at_the_finish:
            self._show_words()

    def _tick(self) -> None:
        self._show_figures()
        had_snapshot, self._had_snapshot = self._had_snapshot, self.board.snapshot is not None
        if had_snapshot or self._had_snapshot:
            self.board.widget.redraw()
        if self._ticker and not self.referee.jobs:
            self._ticker.stop()
            self._ticker = None

    def _show_figures(self) -> None:
        self.view.update()
        self._side.show_figures()
        self._status_line.redraw()

    def _status(self) -> Text | str:
        view, mode = self.view, self.referee.mode
        return view.remark() or view.narration() or mode.news() or self.board.status(view.status())

    @property
    def _has_a_replay(self) -> bool:
        """Whether to show the replay bar. A game in progress has none, even after an undo."""
        playthrough = self.playthrough
        is_past = (not playthrough.at_end or playthrough.final_outcome) and not self.referee.has_undone
        is_wanted = self.view.is_a_record or (is_past and not self._is_at_the_finish)
        return bool("seek" in self._calls and playthrough.moves and is_wanted)

    @property
    def _is_at_the_finish(self) -> bool:
        return self.view.has_card and not self.referee.mode.is_replay and self.view.ending() is not None

    @property
    def _finish(self) -> tuple[object, ...] | None:
        """Tells one finish from another."""
        return (self.referee.mode, *self.playthrough.moves) if self._is_at_the_finish else None

    def _show_result(self) -> None:
        """Once the last move has been seen."""
        card, finish = self._side.card, None if self.animation.motion else self._finish
        if finish and finish != self._last_finish:
            self._last_finish, self.view.is_card_dismissed = finish, False
            if (ending := self.view.ending()) and ending[1] == "win":
                self.animation.show(None, self.referee.at_speed(_CELEBRATION_SECONDS))
        self.set_class(bool(finish) and not self.view.is_card_dismissed, "-result")
        if finish:
            card.show()

    def action_what_next(self) -> None:
        self._try(self._action(self.view.closing_keys()[0][2]))

    def refuse(self, cause: GameError) -> None:
        self.referee.refuse(cause)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "what_next":
            return self._is_at_the_finish and not (self.animation.motion or self.has_class("-settings"))
        if action in ("cursor", "activate"):
            return self.view.takes_input
        return action != "settings" or self.referee.mode.has_moves

    def first_keys(self) -> list[tuple[str, str]]:
        shared = {binding.action: (keys, binding) for keys, binding in described_bindings(self)}
        listed = (shared[call] for call in _FIRST_KEYS if call in shared and self.view.first_keys)
        return [*self.view.first_keys, *((keys, each.tooltip or each.description) for keys, each in listed)]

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
                self.referee.recorder.discard_draft(self.referee.mode)
            if way and self.is_active:
                leave()

        self.ask(Choose("Not saved", ways, unsaved), chosen)

    def refresh_view(self) -> None:
        self.view.update()
        self.board.widget.redraw()
        self._show_words()

    def _show_words(self) -> None:
        self.is_half_drawn, playthrough = False, self.playthrough
        mode = self.referee.mode
        self.title_bar.set_heading(self.view.heading() + " ▸ with help" * (mode.is_rated and mode.had_help))
        self._show_result()
        self._show_figures()
        self._side.show_settings_and_moves()
        length = len(playthrough.moves) if self._has_a_replay else 0
        self._replay_bar.show(playthrough.cursor, length, self.referee.replaying)

    def compose_body(self) -> ComposeResult:
        yield Row(self.board.widget, self._side, id="table")
        yield Column(self._status_line, self._replay_bar, id="foot")

    def on_mount(self) -> None:
        self.referee.listener = self._hear
        self.services.tasks.compile_ahead([self.view.game], first=True)

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self.refresh_view)

    def on_screen_resume(self) -> None:
        self.referee.uncover()

    def on_screen_suspend(self) -> None:
        dialog = next((screen for screen in self.app.screen_stack[-1:] if screen.is_modal), None)
        self.referee.cover(wholly=dialog is None, is_typing_a_move=isinstance(dialog, AskMove))

    def on_unmount(self) -> None:
        self.referee.listener = lambda event: None
        self.referee.close()

    def on_paste(self, event: events.Paste) -> None:
        if "type_position" in self._calls:
            self._try(partial(self.view.commands.paste, event.text))

    def on_canvas_view_clicked(self, event: CanvasView.Clicked) -> None:
        if event.view is self.board.widget:
            self._close_settings()
            with self.referee.explaining():
                if self.view.takes_input:
                    self.board.clicked(event.x, event.y)
                else:
                    self.referee.say(self.referee.mode.refusal())
        else:
            self.view.panel_clicked(event.x, event.y)

    def on_canvas_view_hovered(self, event: CanvasView.Hovered) -> None:
        if event.view is self.board.widget and self.view.takes_input:
            self.board.hovered(event.x, event.y)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.view.takes_input and not self.board.widget.region.contains(*event.screen_offset):
            self.board.pointed_at(event.style.meta)

    @on(events.MouseScrollDown)
    @on(events.MouseScrollUp)
    def _turn_wheel(self, event: events.MouseEvent) -> None:
        step = 1 if isinstance(event, events.MouseScrollDown) else -1
        if self.board.widget.region.contains(*event.screen_offset):
            self.board.scrolled(*((step, 0) if event.shift or event.ctrl else (0, step)))

    def on_settings_pane_changed(self, event: SettingsPane.Changed) -> None:
        if event.setting.shared:
            self.referee.apply(event.setting)
            self.post_message(ThemeChanged())
        elif event.setting.waits:
            self._waiting = event.setting
            self.referee.say(
                f"{event.setting.label}: the change takes effect when you close the settings (esc)."
            )
        else:
            self._apply_waiting()
            self._apply(event.setting)

    def on_settings_pane_wants_typing(self, event: SettingsPane.WantsTyping) -> None:
        setting, meaning = event.setting, event.setting.help.partition(". ")[0]
        if setting.read and self._apply_waiting():
            dialog = Ask(setting.label, setting.read, self.referee.settings[setting.name] or "", meaning)
            self.ask(dialog, partial(self.referee.change_setting, setting))

    def _apply_waiting(self) -> bool:
        setting, self._waiting = self._waiting, None
        return not setting or self._apply(setting)

    def _apply(self, setting: Setting) -> bool:
        """A value that is help goes back to what it was, unless the person accepts the cost."""
        referee = self.referee
        is_applied = self._try(partial(referee.change_setting, setting, referee.settings[setting.name]))
        if not is_applied:
            referee.settings.set(setting.name, referee.mode.settings_in_force()[setting.name])
        return is_applied

    def on_descendant_focus(self) -> None:
        self.set_class(self._side.settings_pane.has_focus, "-settings")
        self.call_after_refresh(self._show_figures)  # since the depth's dial changes its place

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
        elif self.has_class("-result"):
            self.view.is_card_dismissed = True
            self.referee.say()
        else:
            self._action("escape")()

    def _close_settings(self) -> None:
        if self.has_class("-settings"):
            self._side.settings_pane.fold()
            self.call_after_refresh(self._show_figures)
        self.remove_class("-settings")
        self.set_focus(None)
        self._apply_waiting()
