"""Setting up a position: robots and the goal, walls, printed targets and barriers, or pasted text."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from arcade.games.ricochet.grid import stepped
from arcade.games.ricochet.puzzle import PlayPuzzle
from arcade.games.ricochet.settings import ROBOTS, RULE
from arcade.referee.actions import Action
from arcade.referee.editing import Editing
from arcade.referee.launch import Help, Launch
from arcade.referee.referee import Referee
from engines.core import GameError
from engines.ricochet import Move, Ricochet, State, edits
from engines.ricochet.board import ANY, COLOURS, SHAPES, SLANTS, VORTEX, Barrier, Board, Target

# What can be placed, beside a robot.
GOAL, WALLS, PRINTED, BARRIERS = "goal", "walls", "printed", "barriers"
_CHIPS = (*((colour, shape) for colour in COLOURS[:4] for shape in SHAPES), (ANY, VORTEX))
_BARRIERS = tuple((colour, slant) for colour in COLOURS[:4] for slant in SLANTS)


@dataclass(frozen=True, kw_only=True)
class SetUp(Launch):
    """The editor hands back a puzzle to `play`, or a board to `keep` as the person's own, if one is given."""

    destination = "setup"
    help: Help = Help.NONE
    play: Callable[[PlayPuzzle], None] | None = None
    keep: Callable[[State], None] | None = None


class RobotEditor(Editing[State, Move]):
    game = Ricochet()
    name = "setup"
    own_settings = (ROBOTS, RULE)
    actions = (
        *Editing.actions,
        Action("p,t", "play(False)", "Play", "Play this position", True),
        Action("s", "play(True)", "Solve", "Let the engine solve this position", True),
        Action("n", "new_game", "New", "Deal a random position", True),
        Action("N", "clear", "Clear the walls, the printed targets and the barriers"),
        Action("enter,space", "activate", "Put the chosen piece at the cursor"),
        Action("6,T", f"select('{GOAL}')", "Choose the goal"),
        Action("7", f"select('{WALLS}')", "Draw walls"),
        Action("8", f"select('{PRINTED}')", "Draw printed targets"),
        Action("9", f"select('{BARRIERS}')", "Draw barriers"),
        Action("left_square_bracket", "another(-1)", "The printed target or barrier before"),
        Action("right_square_bracket", "another(1)", "The next printed target or barrier"),
        Action("x,delete,backspace", "remove", "Remove the chosen robot, or what is drawn at the cursor"),
        Action("g", "taker", "Give the goal to the next robot"),
        Action("o", "rule", "Switch the ricochet rule"),
    )

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self.request = launch if isinstance(launch, SetUp) else SetUp()
        self.is_for_my_board = self.request.keep is not None
        self.selected = WALLS if self.is_for_my_board else self.state.colours[0]
        self.cursor = self.state.cells[0]
        # The boards drawn by hand, and not kept anywhere yet.
        self._drawings: set[Board] = {self.state.board} if launch.draft else set()
        self._chip, self._barrier = _CHIPS[0], 0

    def unsaved(self) -> str | None:
        is_drawn = self.state.board in self._drawings
        return "The board that you drew is not kept: d keeps it." if is_drawn else None

    def note_kept(self) -> None:
        self._drawings.discard(self.state.board)
        self.referee.proceed()

    @property
    def barrier(self) -> Barrier:
        """The one that would be drawn at the cursor."""
        return Barrier(self.cursor, *_BARRIERS[self._barrier])

    @property
    def stamp(self) -> Target:
        """The printed target that would be drawn at the cursor."""
        return Target(self.cursor, *self._chip)

    def _chips_onward(self) -> list[tuple[str, str]]:
        """From the one in hand, round to the one before it."""
        first = _CHIPS.index(self._chip)
        return [*_CHIPS[first:], *_CHIPS[:first]]

    def _take_missing_chip(self) -> None:
        drawn = {(target.colour, target.shape) for target in self.state.board.targets}
        self._chip = next((chip for chip in self._chips_onward() if chip not in drawn), self._chip)

    def take_printed(self, target: Target) -> None:
        self.cursor = target.cell
        self._chip = chip if (chip := (target.colour, target.shape)) in _CHIPS else self._chip
        self.referee.say()

    def position_changed(self) -> None:
        self.move_cursor(0, 0)  # the board may have shrunk

    def move_cursor(self, across: int, down: int) -> None:
        self.cursor = stepped(self.cursor, across, down, self.state.board.size)
        self.referee.say()

    def place(self, cell: int) -> None:
        """Put down what is in hand."""
        self.cursor = cell
        if self.selected == GOAL:
            self.begin_at(edits.with_target(self.state, cell))
        elif self.selected == PRINTED:
            self._draw(edits.with_printed(self.state, self.stamp))
            self._take_missing_chip()
        elif self.selected == BARRIERS:
            self._draw(edits.with_barrier(self.state, self.barrier))
        else:
            self.begin_at(edits.with_robot(self.state, self.selected, cell))

    def switch_wall(self, cell: int, side: str) -> None:
        self.cursor = cell
        self._draw(edits.with_wall_switched(self.state, cell, side))

    def _draw(self, start: State) -> None:
        if start != self.state:
            self._drawings.add(start.board)
        self.begin_at(start)

    def action_select(self, piece: str) -> None:
        self.selected = piece
        self.cursor = {**self.state.robots, GOAL: self.state.target.cell}.get(piece, self.cursor)
        self._take_missing_chip()
        self.referee.say()

    def action_another(self, step: int) -> None:
        if self.selected == BARRIERS:
            self._barrier = (self._barrier + step) % len(_BARRIERS)
        else:
            self.selected, self._chip = PRINTED, self._chips_onward()[step]
        self.referee.say()

    def action_remove(self) -> None:
        if self.selected == GOAL:
            raise GameError("a puzzle needs its goal")
        if self.selected in COLOURS:
            self.begin_at(edits.without_robot(self.state, self.selected))
        else:
            self._draw(edits.with_cell_cleared(self.state, self.cursor))
            self._take_missing_chip()

    def action_taker(self) -> None:
        self.begin_at(edits.with_next_taker(self.state))

    def action_rule(self) -> None:
        self.begin_at(replace(self.state, ricochet_rule=not self.state.ricochet_rule))

    def action_clear(self) -> None:
        self.selected, self._chip = WALLS, _CHIPS[0]
        self.begin_at(edits.cleared(self.state))

    def action_new_game(self) -> None:
        self.begin_at(self.new_start({RULE.name: self.state.ricochet_rule}))
