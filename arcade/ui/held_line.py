"""A search tries lines faster than an eye can follow, so a board plays out one of them at a time."""

from typing import Any

from arcade.referee.referee import shared_plies

_LONGEST_SECONDS = 1.6  # a long line is played faster, so that the board keeps up with the search
_REST = 1  # for which a finished line stays, in the time of so many moves


class HeldLine:
    def __init__(self) -> None:
        self._start: Any = None
        self._line: tuple[Any, ...] = ()
        self._kept, self._began = 0, 0.0

    def follow(
        self, start: Any, latest: tuple[Any, ...], seconds_a_move: float, now: float
    ) -> tuple[tuple[Any, ...], float]:
        """The line to show, and how many of its moves are made: 1.5 is in the second.

        Once it is played out the latest takes its place, and goes on from the moves that they share.
        """
        if start != self._start:
            self._start, self._line, self._kept = start, (), 0
        to_play = len(self._line) - self._kept
        made = self._kept + (now - self._began) * max(1 / seconds_a_move, to_play / _LONGEST_SECONDS)
        if latest != self._line and (made >= len(self._line) + _REST or not self._line):
            made = self._kept = shared_plies(self._line, latest)
            self._line, self._began = latest, now
        return self._line, min(made, len(self._line))
