"""Time that counts only while someone can see the board."""

from collections.abc import Callable

from engines.core.options import Option

Clock = Callable[[], float]
SECONDS = Option("seconds", float, 0.0, "What a stopwatch read when it was saved", maximum=10**9)


class Stopwatch:
    """It begins stopped, at `seconds`."""

    def __init__(self, clock: Clock, seconds: float = 0.0) -> None:
        self._clock, self._banked = clock, seconds
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else self._clock() - self._since)

    @property
    def running(self) -> bool:
        return self._since is not None

    def run(self, running: bool) -> None:
        self._banked, self._since = self.seconds, self._clock() if running else None
