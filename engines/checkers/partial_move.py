"""A move that a person is entering, square by square."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from engines.checkers import Move, State, notation, rules
from engines.core import IllegalMoveError


@dataclass(frozen=True)
class PartialMove:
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

    def pick(self, square: int) -> "PartialMove | list[Move]":
        """Add a square. If that ends the move, return the moves that it can mean: usually one.

        Raises IllegalMoveError, saying why the square will not do.
        """
        if square in self.choices:
            longer = PartialMove(self.state, (*self.path, square))
            return [route for route in longer.routes if route.path == longer.path] or longer
        if self.path:
            if ending_here := [route for route in self.routes if route.path[-1] == square]:
                return rules.distinct(ending_here)
            if square == self.path[-1]:
                return PartialMove(self.state)
            if self.state.pieces(self.state.turn) >> square & 1:
                return PartialMove(self.state).pick(square)
        raise IllegalMoveError(self._why_not(square))

    def up_to_the_fork(self, routes: Sequence[Move]) -> "PartialMove":
        """The partial move that has made every hop which these routes share."""
        landings = zip(*(route.path for route in routes), strict=False)
        shared = takewhile(lambda squares: len(set(squares)) == 1, landings)
        return PartialMove(self.state, tuple(squares[0] for squares in shared))

    def _why_not(self, square: int) -> str:
        """Why the square cannot be picked, and which ones can."""
        state = self.state
        is_own = state.pieces(state.turn) >> square & 1
        if rules.captures(state) and (self.path or is_own):
            return notation.why_illegal(state, (*self.path, square))
        if self.path:
            origin, ways, wrong = map(self._names, (self.path, self.choices, [square]))
            return f"the piece on {origin} can go to {ways}, not {wrong}"
        cause = f"the piece on {self._names([square])} is blocked" if is_own else "choose a piece first"
        return f"{cause}: you can move {self._names(self.choices)}"

    def _names(self, squares: Iterable[int]) -> str:
        names = sorted(
            (notation.square_name(self.state.variant, at) for at in squares),
            key=lambda name: (len(name), name),
        )
        return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))
