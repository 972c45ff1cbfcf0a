"""The Textual app: it owns the theme, the settings, the store and the background tasks.

What the menu does not need is imported where it is first used, since the menu would wait for it.
"""

import asyncio
import gc
import signal
import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import textual.screen
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.reactive import Reactive
from textual.screen import Screen

from arcade.app.input import InputQueue, in_latin
from arcade.app.menu import MenuScreen
from arcade.drawing import Theme
from arcade.drawing.text import printable
from arcade.games import spec_of, watchable_games
from arcade.referee.launch import Launch, OpenLab, WatchTour
from arcade.referee.services import Services
from arcade.storage.home import home_folder
from arcade.ui.host import OpenMode, ThemeChanged
from arcade.ui.screen import ArcadeScreen, described_bindings
from arcade.ui.textual_theme import ANSI_COLOURS, THEMES, AsciiOnly
from engines.core import GameError
from engines.core.files import asset

_NOTICE_SECONDS = 15
_GIL_SECONDS = 0.001  # Python's 5 ms would be added to each hand-over between the screen and a search
# The least time between two frames. With Textual's 1/60, a key would often wait behind the live figures.
_FRAME_SECONDS = 0.002


class Arcade(App[None]):
    """Opens on the menu, or on one mode of a game with the menu behind it. Watch with no game tours all.

    After an unexpected exception it saves, sets `failure` and ends, and the launcher opens another.
    """

    TITLE = "Shall We Play"
    CSS_PATH = asset("styles", "menu.tcss")
    ansi_theme_dark = Reactive(ANSI_COLOURS, init=False)
    ansi_theme_light = Reactive(ANSI_COLOURS, init=False)
    BINDINGS = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(self, game: str | None = None, mode: str = "play", launch: Launch | None = None) -> None:
        super().__init__()
        launch = launch or Launch()
        if game is None and mode == "watch":
            games = watchable_games()
            game, launch = games[0], WatchTour(games=games, options=launch.options)
        self._first = OpenMode(game, mode, launch) if game else None
        self._quitting: Screen[Any] | None = None
        self._told: set[str] = set()
        self.failure: BaseException | None = None
        self.has_had_input = False
        self.services = Services(home_folder(), self.tell, self._tasks_changed)
        self.drawing_theme = self._theme_wanted()
        self.input = InputQueue(self, self._route)
        for theme in THEMES:
            self.register_theme(theme)
        # Without notifying Textual, which would read the whole stylesheet again.
        self.set_reactive(Arcade.theme, self._theme_name)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> MenuScreen:
        return MenuScreen()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from arcade.app.terminal import TerminalDriver

        return TerminalDriver

    def on_mount(self) -> None:
        sys.setswitchinterval(_GIL_SECONDS)
        setattr(textual.screen, "UPDATE_PERIOD", _FRAME_SECONDS)  # noqa: B010 - it is declared final
        self.run_worker(self.input.run())
        if self.drawing_theme != self._theme_wanted():  # now that the driver is known
            self.apply_theme()
        menu, drafts = self.screen, self.services.store.drafts()
        if self._first or drafts:
            self._finish_loading()
        else:
            menu.call_after_refresh(self._finish_loading)
        if self._first:
            self.on_open_mode(self._first)
            if drafts:
                self.tell("You have work that is not saved. It is in the menu, under Drafts.")
        elif drafts and isinstance(menu, MenuScreen):
            menu.offer_drafts(drafts)
        loop = asyncio.get_running_loop()
        with suppress(NotImplementedError, RuntimeError):  # not on Windows
            loop.add_signal_handler(signal.SIGTERM, self.exit)
        if not self.is_headless:  # a test has hooks of its own
            loop.set_exception_handler(lambda _, context: self._fail(context.get("exception")))
            threading.excepthook = lambda hook: self.call_later(self._fail, hook.exc_value)

    def _finish_loading(self) -> None:
        self.stylesheet.read(asset("styles", "arcade.tcss"))
        self.stylesheet.parse()
        gc.enable()  # the launcher turned it off, to start sooner

    def on_unmount(self) -> None:
        self.services.close()

    def _handle_exception(self, error: Exception) -> None:
        """Textual's private hook for whatever a handler, a timer or a drawing raises."""
        if self.is_headless:
            super()._handle_exception(error)  # so that it fails the test
        else:
            self._fail(error)

    def _fail(self, error: BaseException | None) -> None:
        if error and not self.failure:
            self.failure = error
            for screen in self._full_screens():
                with suppress(Exception):  # saving may be what failed
                    screen.pause()
            self.panic()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.has_had_input |= isinstance(event, events.Key | events.MouseUp)
            self.input.waiting.put_nowait(event)
        else:
            await super().on_event(event)

    async def _route(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            is_typed = self.focused and self.focused.check_consume_key(event.key, event.character)
            event = event if is_typed else in_latin(event)
        await super().on_event(event)

    def on_open_mode(self, asked: OpenMode) -> None:
        try:
            screen = _screen_for(asked, self.services)
        except (GameError, LookupError, TypeError, AttributeError) as error:
            if asked.launch.draft and isinstance(self.screen, ArcadeScreen):
                # Otherwise it would be offered at every start.
                discard = partial(self.services.store.replace_draft, asked.launch.draft, None)
                self.screen.confirm("That draft is damaged, and cannot be read.", {"Discard it": discard})
            elif isinstance(error, GameError):
                cause = printable(f"That game cannot be opened: {error}.")
                self.notify(cause, severity="error", markup=False)
            else:
                raise
            return
        if asked.replaces:
            self.switch_screen(screen)
        else:
            self.push_screen(screen, lambda then: then() if then else None)

    def on_theme_changed(self, _: ThemeChanged) -> None:
        self.apply_theme()

    def tell(self, message: str) -> None:
        """Warn, once, of trouble with the person's files."""
        if message not in self._told:
            self._told.add(message)
            self.notify(printable(message), severity="warning", timeout=_NOTICE_SECONDS, markup=False)

    def _theme_wanted(self) -> Theme:
        preferences = self.services.preferences
        theme = Theme.of(self.console, dark=preferences["theme"] == "dark", ascii=preferences["ascii"])
        if self.no_color:
            return replace(theme, colours=0)
        if self.is_headless:  # a screenshot has every colour
            return replace(theme, colours=Theme.colours)
        return theme

    @property
    def _theme_name(self) -> str:
        return THEMES[0 if self.drawing_theme.dark else 1].name

    def apply_theme(self) -> None:
        self.drawing_theme = self._theme_wanted()
        self.theme = self._theme_name
        for screen in self.screen_stack:
            for widget in screen.walk_children(with_self=True):
                widget.refresh()
            if isinstance(screen, ArcadeScreen) and screen.is_mounted:
                screen.refresh_view()

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = list(super().get_line_filters())
        if self.drawing_theme.colours == 0:
            filters.append(_NO_COLOUR)  # Textual would only turn colours to greys
        if self.drawing_theme.ascii:
            filters.append(_ASCII_ONLY)
        return filters

    async def action_quit(self) -> None:
        """Unsaved work is kept as a draft. If the store cannot keep it, that is said once."""
        from arcade.ui.dialogs import Choose

        losses = (screen.unsaved() for screen in self._full_screens() if self.services.store.trouble)
        if (loss := next(filter(None, losses), None)) and self.screen is not self._quitting:
            question = Choose("Are you sure?", ["No", "Quit without saving"], loss)
            self.push_screen(question, lambda yes: self.exit() if yes else None)
            self._quitting = self.screen
        else:
            self.exit()

    def action_suspend_process(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            from arcade.app.terminal import suspend

            if isinstance(self.screen, ArcadeScreen):  # behind a dialog the clocks have stopped already
                self.screen.pause()
            suspend(self)
            self.screen.post_message(events.ScreenResume())

    def action_command_palette(self) -> None:
        from arcade.app.dialogs import CommandPalette

        if not isinstance(self.screen, CommandPalette):
            palette = CommandPalette(self.get_system_commands(self.screen))
            self.push_screen(palette, lambda command: self.call_next(command.callback) if command else None)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Every action that has a key is in the command palette too."""
        for title, command in screen.commands().items() if isinstance(screen, ArcadeScreen) else ():
            yield SystemCommand(title, "", command)
        for key, binding in described_bindings(screen):
            note = f"{binding.tooltip}. Key: {key}" if binding.tooltip else f"Key: {key}"
            yield SystemCommand(binding.description, note, partial(self.run_action, binding.action, screen))
        yield SystemCommand("Switch theme", "Dark or light", lambda: self._toggle("theme"))
        yield SystemCommand("Switch ASCII only", "Draw with plain characters", lambda: self._toggle("ascii"))
        yield SystemCommand("Quit the arcade", "Your game is kept. Key: ^c", self.action_quit)

    def _toggle(self, name: str) -> None:
        self.services.preferences.cycle(name, 1)
        self.apply_theme()

    def _tasks_changed(self) -> None:
        with suppress(RuntimeError):  # the event loop has closed
            self.call_later(self._show_tasks)

    def _show_tasks(self) -> None:
        for screen in self._full_screens():
            screen.title_bar.refresh()

    def _full_screens(self) -> list[ArcadeScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, ArcadeScreen)]


def _screen_for(asked: OpenMode, services: Services) -> Screen[Any]:
    if asked.mode == OpenLab.destination:
        from arcade.lab.screen import LabScreen

        return LabScreen(asked.game, asked.launch.start)
    from arcade.games.screens import screen_for

    return screen_for(spec_of(asked.game), asked.mode, asked.launch, services)


_NO_COLOUR = NoColor()
_ASCII_ONLY = AsciiOnly()
