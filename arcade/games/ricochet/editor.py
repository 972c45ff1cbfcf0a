"""Setting up a position: quadrants, robots and target, a pasted ID or a custom board."""

from dataclasses import replace
from typing import Any

from arcade.games.ricochet.options import ROBOTS, RULE
from arcade.inputs.positions import parse_cases, read_query
from arcade.referee.actions import Action
from arcade.referee.editing import Editing
from arcade.referee.launch import Launch
from arcade.referee.referee import Referee
from engines.core import GameError, UnreadableError
from engines.ricochet import Move, Ricochet, State, edits
from engines.ricochet.board import cell_at, coordinates

TARGET = "target"


class RobotEditor(Editing[State, Move]):
    """`Launch.document` is true if the new puzzle is to be handed back, rather than opened."""

    game = Ricochet()
    own_settings = (ROBOTS, RULE)
    actions = (
        *Editing.actions,
        Action("p,t", "play(False)", "Play", "Play this position", True),
        Action("s", "play(True)", "Solve", "Let the engine solve this position", True),
        Action("n", "new_game", "New", "Deal a random position", True),
        Action("enter,space", "activate", "Put the chosen piece at the cursor"),
        Action("6,T", f"select('{TARGET}')", "Choose the target"),
        Action("x,delete,backspace", "remove", "Take the chosen robot off the board"),
        Action("g", "taker", "Give the target to the next robot"),
        Action("left_square_bracket", "face(-1)", "Previous face for the cursor's quadrant"),
        Action("right_square_bracket", "face(1)", "Next face for the cursor's quadrant"),
        Action("w", "swap", "Swap the cursor's quadrant with the next one clockwise"),
        Action("o", "rule", "Switch the ricochet rule"),
    )

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self.selected, self.cursor = self.state.colours[0], self.state.cells[0]

    def read_position(self, text: str) -> State:
        """The first of a text, as `arcade solve` would read it: a game ID or a custom board."""
        if not (cases := parse_cases(text)):
            raise UnreadableError("that holds no position")
        state: State = read_query(self.game, cases[0], {RULE.name: self.state.ricochet_rule}).state
        return state

    def position_changed(self) -> None:
        self.move_cursor(0, 0)  # the board may have shrunk

    def move_cursor(self, across: int, down: int) -> None:
        (x, y), last = coordinates(self.cursor), self.state.board.size - 1
        self.cursor = cell_at(max(0, min(x + across, last)), max(0, min(y + down, last)))
        self.referee.say()

    def place(self, cell: int) -> None:
        self.cursor = cell
        if self.selected == TARGET:
            self.begin_at(edits.with_target(self.state, cell))
        else:
            self.begin_at(edits.with_robot(self.state, self.selected, cell))

    def action_select(self, piece: str) -> None:
        self.selected = piece
        self.cursor = {**self.state.robots, TARGET: self.state.target.cell}.get(piece, self.cursor)
        self.referee.say()

    def action_remove(self) -> None:
        if self.selected == TARGET:
            raise GameError("a puzzle needs its target")
        self.begin_at(edits.without_robot(self.state, self.selected))

    def action_taker(self) -> None:
        self.begin_at(edits.with_next_taker(self.state))

    def action_face(self, step: int, corner: int | None = None) -> None:
        self.cursor = self.cursor if corner is None else edits.middle_of(corner)
        self.begin_at(edits.with_stepped_face(self.state, edits.corner_of(self.cursor), step))

    def action_swap(self) -> None:
        self.begin_at(edits.with_swapped_faces(self.state, edits.corner_of(self.cursor)))

    def action_rule(self) -> None:
        self.begin_at(replace(self.state, ricochet_rule=not self.state.ricochet_rule))

    def action_new_game(self) -> None:
        self.begin_at(self.new_start({RULE.name: self.state.ricochet_rule}))
