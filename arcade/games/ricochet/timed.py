"""The time taken over a puzzle."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

from arcade.referee.launch import Launch
from arcade.referee.mode import Mode, Move, State
from arcade.referee.referee import Referee
from engines.core import GameError
from engines.ricochet.stopwatch import SECONDS, Stopwatch


def clock_face(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


class Timed(Mode[State, Move]):
    """A game that arrives with moves made but no time has no `stopwatch`, since its time is unknown."""

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self.stopwatch = None if self.playthrough.moves else Stopwatch(referee.timing.now)
        if self.saved and (seconds := self.saved.extra.get(SECONDS.name)) is not None:
            with suppress(GameError):  # a damaged time does not cost the game
                self.stopwatch = Stopwatch(referee.timing.now, SECONDS.check(seconds))

    def successor(self, launch: Launch) -> Self:
        """Restarting an unsolved puzzle does not restart its time."""
        again = super().successor(launch)
        if again.playthrough.start == self.playthrough.start and not self.playthrough.final_outcome:
            again.stopwatch = self.stopwatch
        return again

    def keep_time(self) -> None:
        if self.stopwatch:
            self.stopwatch.run(self.referee.in_sight and self.is_being_solved)

    @property
    def is_being_solved(self) -> bool:
        return not self.playthrough.final_outcome

    def advance(self) -> None:
        self.keep_time()
        super().advance()

    def suspend(self) -> None:
        if self.stopwatch:
            self.stopwatch.run(False)

    def extra(self) -> Mapping[str, Any]:
        return {SECONDS.name: round(self.stopwatch.seconds, 1)} if self.stopwatch else {}
