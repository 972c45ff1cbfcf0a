"""A move as it is entered, square by square."""

from dataclasses import dataclass

from engines.checkers import Move, State, notation, rules
from engines.core import IllegalMoveError


@dataclass(frozen=True)
class Entry:
    """`path` is the piece chosen and the hops made so far. It is never a whole move."""

    state: State
    path: tuple[int, ...] = ()

    @property
    def routes(self) -> list[Move]:
        """The ways in which the move can still go."""
        return [route for route in rules.routes(self.state) if route.path[: len(self.path)] == self.path]

    @property
    def choices(self) -> set[int]:
        """The pieces that can move or, once one is chosen, where it can land next."""
        return {route.path[len(self.path)] for route in self.routes}

    def pick(self, square: int) -> "Entry | list[Move]":
        """The entry with one more square, or else the moves that end there: several, if it is ambiguous.

        Raises IllegalMoveError, saying why the square will not do.
        """
        if square in self.choices:
            longer = Entry(self.state, (*self.path, square))
            return [route for route in longer.routes if route.path == longer.path] or longer
        if self.path:
            if ending_here := [route for route in self.routes if route.path[-1] == square]:
                return rules.distinct(ending_here)
            if square == self.path[-1]:
                return Entry(self.state)
            if self.state.pieces(self.state.turn) >> square & 1:
                return Entry(self.state).pick(square)
        raise IllegalMoveError(self._why_not(square))

    def _why_not(self, square: int) -> str:
        is_own = self.state.pieces(self.state.turn) >> square & 1
        if is_own and not rules.captures(self.state):
            return f"the piece on {notation.square_name(self.state.variant, square)} is blocked"
        return notation.why_illegal(self.state, (*self.path, square))
