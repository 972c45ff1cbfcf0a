"""Hands keys, clicks and pastes to the app one at a time.

Textual routes each as it arrives. Of several that arrive together, the later ones would go to a screen
that the first has just closed, or miss one that it has just opened.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import App
from textual.keys import key_to_character
from textual.message_pump import MessagePump

_PATIENCE = 5  # seconds, after which a busy widget no longer holds input back
_PASSES = 2  # one for the event, and one for the messages that its handler sends


class InputQueue:
    def __init__(self, app: App[Any], route: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._route = app, route
        self.waiting: asyncio.Queue[events.Event] = asyncio.Queue()

    async def run(self) -> None:
        while True:
            event = await self.waiting.get()
            screen = self._app.screen
            self._app.call_later(self._route, event)
            await _reach(self._app, self._app.call_later)
            if isinstance(event, events.Key | events.Paste | events.MouseUp):
                await self._follow(event)
            while screen is not self._app.screen:  # it has no focus, and nothing to click, until it is drawn
                screen = self._app.screen
                await _reach(screen, screen.call_after_refresh)
                await self._follow(event)
            self.waiting.task_done()

    async def _follow(self, event: events.Event) -> None:
        """Wait until the event has bubbled up through each widget."""
        for _ in range(_PASSES):
            under = self._app.mouse_over if isinstance(event, events.MouseEvent) else self._app.focused
            for node in (under or self._app.screen).ancestors_with_self:
                await _reach(node, node.call_later)


async def _reach(pump: MessagePump, schedule: Callable[[Callable[[], None]], bool]) -> None:
    """Wait until the widget has run a callback, or has closed."""
    reached = asyncio.get_running_loop().create_future()
    if schedule(lambda: reached.set_result(None)):
        closed = [] if isinstance(pump, App) else [pump.task]  # the app has a task only under a pilot
        await asyncio.wait([reached, *closed], timeout=_PATIENCE, return_when=asyncio.FIRST_COMPLETED)


_LETTERS = dict(zip("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms", strict=True))
_KEYS = {
    **_LETTERS,
    **{letter.upper(): latin.upper() for letter, latin in _LETTERS.items()},
    **{"х": "left_square_bracket", "ъ": "right_square_bracket", "б": "comma", "ю": "full_stop"},
    **{
        "Х": "left_curly_bracket",
        "Ъ": "right_curly_bracket",
        "Б": "less_than_sign",
        "Ю": "greater_than_sign",
    },
}


def in_latin(event: events.Key) -> events.Key:
    modifiers, plus, letter = event.key.rpartition("+")
    key = modifiers + plus + _KEYS.get(letter, letter)
    return event if key == event.key else events.Key(key, key_to_character(key))
