"""Shows a move that has already been made, and keeps the referee to the pace of the eye."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from textual.message_pump import MessagePump
from textual.timer import Timer

from arcade.referee.timing import Timing

FRAMES_A_SECOND = 40


@dataclass(frozen=True)
class Motion:
    """A move under way: `fraction` of it, from 0 to 1, has been shown."""

    before: Any
    move: Any
    fraction: float = 0.0


class Animation(Timing):
    """Its clock runs only while something moves, so an idle screen costs nothing."""

    def __init__(self, screen: MessagePump, draw_frame: Callable[[], None]) -> None:
        self._screen, self._draw_frame = screen, draw_frame
        self._clock: Timer | None = None
        self._began = self._ends = 0.0
        self.motion: Motion | None = None

    def show(self, motion: Motion | None, seconds: float = 0) -> None:
        """Whatever was moving is at its end at once."""
        self._began = time.monotonic()
        self._ends = self._began + seconds
        self.motion = motion if seconds else None
        if self.motion and not self._clock:
            self._clock = self._screen.set_interval(1 / FRAMES_A_SECOND, self._tick)

    async def painted(self) -> None:
        if self._screen.is_running:
            await self._screen.wait_for_refresh()

    async def shown(self, pause: float = 0) -> None:
        await self.painted()
        await self.sleep(self._ends + pause - time.monotonic())

    def _tick(self) -> None:
        if self.motion:
            fraction = (time.monotonic() - self._began) / (self._ends - self._began)
            self.motion = replace(self.motion, fraction=fraction) if fraction < 1 else None
            self._draw_frame()
        elif self._clock:
            self._clock.stop()
            self._clock = None
