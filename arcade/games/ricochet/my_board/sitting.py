"""How things stand on the real board, and how that is stored."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from arcade.storage.replay import Replay
from arcade.storage.store import SavedGame
from engines.core import GameError, UnreadableError
from engines.ricochet import Move, State, edits, rules
from engines.ricochet.board import Target
from engines.ricochet.quadrants import board_so_far
from engines.ricochet.tour import retarget


@dataclass(frozen=True)
class Sitting:
    """While a chip is up, it is the target of `start`. `unplaced` robots are still to be asked about."""

    start: State
    has_chip: bool = False
    answer: tuple[Move, ...] = ()
    played: frozenset[Target] = frozenset()
    unplaced: tuple[str, ...] = ()

    @classmethod
    def on(cls, start: State) -> "Sitting":
        """Before the first chip. A robot that is still parked has yet to be placed."""
        parked = (colour for colour, cell in start.robots.items() if edits.PARKING.get(colour) == cell)
        return cls(start, unplaced=tuple(parked))

    @property
    def chip(self) -> Target | None:
        return self.start.target if self.has_chip else None

    @property
    def position(self) -> State:
        """A start with the robots where the answer leaves them."""
        return retarget(reduce(rules.play, self.answer, self.start), self.start.target)

    @property
    def before_chip(self) -> "Sitting":
        """As things stood before the chip that is up."""
        return Sitting(self.start, played=self.played - {self.start.target})

    @property
    def lacks_barriers(self) -> bool:
        """A plain game ID leaves out those that its faces have on the table."""
        board = self.start.board
        return bool(board.faces) and board != board_so_far(board.faces)

    def with_barriers(self) -> "Sitting":
        """An answer keeps the board that it was found on. No chip is up while a robot must be asked about."""
        if self.answer or not self.lacks_barriers:
            return self
        start = edits.with_board(self.start, board_so_far(self.start.board.faces))
        if start.cells == self.start.cells:
            return replace(self, start=start)
        return (self.before_chip if self.has_chip else self).with_position(start)

    def check_placed(self) -> None:
        if self.unplaced:
            raise GameError(f"first say where the {self.unplaced[0]} robot is")

    def with_chip(self, chip: Target) -> "Sitting":
        self.check_placed()
        return Sitting(retarget(self.position, chip), has_chip=True, played=self.played | {chip})

    def with_robots(self, places: Mapping[str, int]) -> "Sitting":
        """A robot whose cell is taken must be somewhere else, so it is asked about."""
        before = self.position
        after = edits.with_robots(before, places)
        displaced = (colour for colour, cell in before.robots.items() if after.robots[colour] != cell)
        unplaced = {*self.unplaced, *displaced} - set(places)
        return Sitting(after, played=self.played, unplaced=_among(after.colours, unplaced))

    def with_position(self, position: State) -> "Sitting":
        """One made from this by hand. The chips that are still printed where they were keep their marks."""
        robots, before = position.robots, self.position.robots
        unplaced = {colour for colour in self.unplaced if robots.get(colour) == before[colour]}
        if position.board.faces:  # the finder moves a robot off a barrier without knowing where it is
            unplaced |= {colour for colour, cell in before.items() if cell in position.board.barrier_on}
        played = self.played & set(position.board.targets)
        return Sitting(position, played=played, unplaced=_among(position.colours, unplaced))

    def with_rule(self, ricochet_rule: bool) -> "Sitting":
        """The chip that is up needs a new answer."""
        return replace(self, start=replace(self.start, ricochet_rule=ricochet_rule), answer=())

    # A stored format: add fields, but change none. The replay beside them has `start` and `answer`.

    def fields(self) -> dict[str, Any]:
        played = sorted(chip.cell for chip in self.played)
        return {"has_chip": self.has_chip, "played": played, "unplaced": list(self.unplaced)}

    @classmethod
    def read(cls, saved: SavedGame) -> tuple["Sitting", bool]:
        """As much as can be read, and whether that was all. Raises GameError if the board cannot be."""
        start = replace(saved.replay, moves=()).playthrough().start
        if not start.board.targets:
            raise UnreadableError("it has no printed targets")
        answer = _answer_in(saved.replay)
        cells, unplaced = (_listed(saved.extra, name) for name in ("played", "unplaced"))
        played = frozenset(chip for chip in start.board.targets if chip.cell in cells)
        has_chip = bool(saved.replay.moves) or saved.extra.get("has_chip") is True
        sitting = cls(start, has_chip, answer, played, _among(start.colours, unplaced))
        is_whole = all(saved.extra.get(name) == value for name, value in sitting.fields().items())
        return sitting, is_whole and len(answer) == len(saved.replay.moves)


def _answer_in(replay: Replay) -> tuple[Move, ...]:
    """None at all unless the moves win, so that the chip is solved again."""
    try:
        playthrough = replay.playthrough()
    except GameError:
        return ()
    return tuple(playthrough.moves) if playthrough.outcome else ()


def _among(colours: Sequence[str], wanted: Collection[Any]) -> tuple[str, ...]:
    return tuple(colour for colour in colours if colour in wanted)


def _listed(extra: Mapping[str, Any], name: str) -> list[Any]:
    return value if isinstance(value := extra.get(name), list) else []
