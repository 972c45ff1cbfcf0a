"""Drives the app as a person would. Tests wait for conditions, never for a length of time."""

import asyncio
import time
from contextlib import ExitStack, asynccontextmanager
from unittest.mock import patch

from textual import events
from textual.css.stylesheet import Stylesheet
from textual.keys import _character_to_key, key_to_character
from textual.screen import Screen
from textual.widgets import Footer, Input, TextArea

from arcade.app import Arcade
from arcade.app.input import _reach
from arcade.referee.launch import Launch
from arcade.storage.settings import stored_form
from arcade.ui.host import OpenMode
from arcade.ui.widgets.settings_pane import SettingsPane
from engines.core.playthrough import Playthrough
from engines.games import GAMES
from tests.headless import PATIENCE

SMALL, LARGE = (80, 24), (120, 40)
_PARSED, _parse_rules = {}, Stylesheet._parse_rules


def _parse_once(stylesheet, *source, **how):
    """Each app would parse the same stylesheets again."""
    key = (*source, *how.values(), *stylesheet._variables.values())
    if key not in _PARSED:
        _PARSED[key] = _parse_rules(stylesheet, *source, **how)
    return _PARSED[key]


def _skip_painting(screen):
    screen._dirty_widgets.clear()
    screen._compositor._dirty_regions.clear()


def _key_and_character(key):
    return (_character_to_key(key), key) if len(key) == 1 else (key, key_to_character(key))


class Person:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def referee(self):
        return self.screen.referee

    @property
    def mode(self):
        return self.referee.mode

    @property
    def view(self):
        """None on a screen that is no game's."""
        return getattr(self.screen, "view", None)

    def open(self, game, mode, launch=None):
        self.app.on_open_mode(OpenMode(game, mode, launch or Launch()))

    def lines(self):
        """The screen, as text."""
        return [strip.text for strip in self.screen._compositor.render_strips()]

    def sees(self, text):
        return any(text in line for line in self.lines())

    async def press(self, *keys):
        for key in keys:
            await self.burst(key)

    async def burst(self, *inputs):
        """Keys, and clicks at (x, y), that all arrive before any is handled."""
        for each in inputs:
            if isinstance(each, str):
                self.app.post_message(events.Key(*_key_and_character(each)))
            else:
                for kind in (events.MouseMove, events.MouseDown, events.MouseUp):
                    self.app.post_message(kind(None, *each, 0, 0, 1, False, False, False))
        await self.until(lambda: not self.app.message_queue_size)
        await self.settle()

    async def settle(self):
        handled = asyncio.ensure_future(self.app.input.waiting.join())
        await asyncio.wait([handled, self.app.task], return_when=asyncio.FIRST_COMPLETED)
        handled.cancel()
        await self.until(lambda: not (self._is_open and getattr(self.screen, "is_half_drawn", False)))
        if self._is_open:
            await _reach(self.screen, self.screen.call_after_refresh)  # which is after any new layout

    @property
    def _is_open(self):
        return self.app.is_running and self.app.screen_stack

    async def type(self, text):
        """Fill in a dialog's field and submit it."""
        await self.until(lambda: isinstance(self.app.focused, Input | TextArea))
        setattr(self.app.focused, "value" if isinstance(self.app.focused, Input) else "text", text)
        await self.press("enter")

    async def click_text(self, text, offset=0):
        """Click the first place on the screen that shows `text`."""
        await self.until_sees(text)
        y, line = next((y, line) for y, line in enumerate(self.lines()) if text in line)
        await self.pilot.click(offset=(line.index(text) + offset, y))

    async def choose_in_the_menu(self, game, label):
        """By keys: an entry of a game's card, or of the list behind its More."""
        menu, column = self.screen, list(GAMES).index(game)
        await self.press(*["right"] * ((column - menu._column) % len(GAMES)))
        is_on_the_card = any(entry.label.startswith(label) for entry in menu._cards[column])
        for _ in menu._cards[column]:
            if not self.sees(f"▸ {label if is_on_the_card else 'More…'}"):
                await self.press("down")
        await self.press("enter")
        if not is_on_the_card:
            labels = [entry.label for entry in menu._entries[game][len(menu._cards[column]) - 1 :]]
            row = [each.startswith(label) for each in labels].index(True)
            await self.press(*["down"] * row, "enter")

    async def step_a_setting(self, name):
        """By keys: give a setting its next value, under Advanced if it is there, and close the pane."""
        pane, setting = self.screen.query_one(SettingsPane), self.referee.settings.setting(name)
        await self.press("o")
        if setting not in pane._rows:
            await self.press("up", "right")
        await self.press(*["down"] * (pane._rows.index(setting) - pane._chosen), "right", "escape")

    async def click_board(self, x, y):
        """Click a point of the board's canvas."""
        board = self.view.board.widget
        self.lines()  # so that it has been drawn
        await self.pilot.click(offset=tuple(board.content_region.offset + board.origin + (x, y)))

    async def until(self, condition, patience=PATIENCE):
        deadline = time.monotonic() + patience
        pause = 0.001
        while not condition():
            assert self.app.is_running, "the app has ended"
            assert time.monotonic() < deadline, "waited in vain, at:\n" + "\n".join(self.lines())
            await asyncio.sleep(pause := min(pause * 1.5, 0.05))

    async def until_sees(self, text):
        await self.until(lambda: self.sees(text))


@asynccontextmanager
async def at_the_arcade(
    game=None, position=None, *, mode="play", launch=None, size=SMALL, settings=None, speed=0, is_whole=False
):
    """Open the app, with animation off unless `speed` is given. `settings` are the game's own.

    Unless it `is_whole`, it has no footer and is painted only when a test looks, which halves its cost.
    """
    if position is not None:
        rules = GAMES[game]
        start = rules.parse(position) if isinstance(position, str) else position
        launch = Launch(playthrough=Playthrough(rules, start))
    app = Arcade(game, mode, launch)
    app.services.tasks.compile_ahead = lambda games, first=False: (
        None
    )  # a test waits only for the kernels that it uses
    app.services.preferences.adopt({"speed": speed})
    for name, value in (settings or {}).items():
        if name in app.services.preferences.values():
            app.services.preferences.set(name, value)
        else:
            app.services.settings_file.set(game, name, stored_form(value))
    with ExitStack() as shortcuts:
        shortcuts.enter_context(patch.object(Stylesheet, "_parse_rules", _parse_once))
        if not is_whole:
            shortcuts.enter_context(patch.object(Footer, "compose", lambda footer: ()))
            shortcuts.enter_context(patch.object(Screen, "_compositor_refresh", _skip_painting))
        async with app.run_test(size=size, notifications=True) as pilot:
            await pilot.pause(0)
            yield Person(pilot)
