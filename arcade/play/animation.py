"""Times a move's animation, and whatever must wait for it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from textual.message_pump import MessagePump
from textual.timer import Timer

State = TypeVar("State")
Move = TypeVar("Move")

FRAMES_A_SECOND = 40


@dataclass(frozen=True)
class Motion(Generic[State, Move]):
    """A move under way: `fraction` of it, from 0 to 1, has been shown."""

    before: State
    move: Move
    fraction: float = 0.0


class Animation(Generic[State, Move]):
    """Its clock runs only while something moves or waits, so an idle screen costs nothing."""

    def __init__(self, owner: MessagePump, draw_frame: Callable[[], None]) -> None:
        self._owner = owner
        self._draw_frame = draw_frame
        self._clock: Timer | None = None
        self._began = self._ends = self._due = 0.0
        self._next: Callable[[], None] | None = None
        self.motion: Motion[State, Move] | None = None

    @property
    def is_waiting(self) -> bool:
        return self._next is not None

    def start(self, before: State, move: Move, seconds: float) -> None:
        self.cancel()
        self._began = time.monotonic()
        self._ends = self._began + seconds
        if seconds > 0:
            self.motion = Motion(before, move)
            self._wind_clock()

    def then(self, action: Callable[[], None], pause: float = 0.0) -> None:
        """Run an action when the motion has ended and a pause has passed, unless cancelled first."""
        self._next, self._due = action, self._ends + pause
        self._wind_clock()

    def cancel(self) -> None:
        self.motion = self._next = None
        self._ends = time.monotonic()
        self._stop_clock()

    def _wind_clock(self) -> None:
        self._clock = self._clock or self._owner.set_interval(1 / FRAMES_A_SECOND, self._tick)

    def _stop_clock(self) -> None:
        if self._clock:
            self._clock.stop()
            self._clock = None

    def _tick(self) -> None:
        now = time.monotonic()
        if self.motion:
            fraction = (now - self._began) / (self._ends - self._began)
            self.motion = replace(self.motion, fraction=fraction) if fraction < 1 else None
            self._draw_frame()
        elif self._next is None:
            self._stop_clock()
        elif now >= self._due:
            action, self._next = self._next, None
            action()
