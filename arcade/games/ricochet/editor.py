"""Setting up a position: quadrants, robots and target, a pasted ID or a custom board from a file."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from arcade.drawing import Canvas
from arcade.games.ricochet import CABINET
from arcade.games.ricochet.board import Marks
from arcade.games.ricochet.caption import draw_with_id, grid_above_id
from arcade.games.ricochet.controls import CHOOSING, dial, robot_button
from arcade.games.ricochet.options import ROBOTS, RULE
from arcade.games.ricochet.symbols import cell_name, goal_line, robot_name
from arcade.inputs.positions import parse_cases, read_query, read_text
from arcade.referee.launch import Launch
from arcade.storage.settings import ON_OFF, Settings
from arcade.ui.dialogs import Ask, read_path
from arcade.ui.editor_screen import PositionEditor
from arcade.ui.widgets.base import binding_of, clickable, key_button, spread
from arcade.ui.widgets.canvas_view import CanvasView
from arcade.ui.widgets.text_panel import TextPanel
from engines.core import UnreadableError
from engines.core.playthrough import Playthrough
from engines.core.query import deal
from engines.ricochet import Move, State, edits
from engines.ricochet.board import COLOURS, cell_at, coordinates
from engines.ricochet.quadrants import CORNERS, faces

_TARGET = "target"
_GAME = CABINET.game


class EditorScreen(PositionEditor[State, Move]):
    """`Launch.document` is true if the new puzzle is to be handed back, rather than opened."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p,t", "play(False)", "Play", tooltip="Play this position"),
        Binding("s", "play(True)", "Solve", tooltip="Let the engine solve this position"),
        Binding("n", "deal", "New", tooltip="Deal a random position"),
        Binding("v", "type_position", "Paste", tooltip="Paste or type a game ID or a custom board"),
        Binding("f", "load", "File", tooltip="Load a custom board or a game ID from a file"),
        Binding("c", "copy_position", "Copy the game ID", show=False),
        *map(binding_of, CHOOSING),
        Binding("6,T", f"select('{_TARGET}')", "Choose the target", show=False),
        Binding("x,delete,backspace", "remove", "Take the chosen robot off the board", show=False),
        Binding("g", "taker", "Give the target to the next robot", show=False),
        Binding("left_square_bracket", "face(-1)", "Previous face for the cursor's quadrant", show=False),
        Binding("right_square_bracket", "face(1)", "Next face for the cursor's quadrant", show=False),
        Binding("w", "swap", "Swap the cursor's quadrant with the next one clockwise", show=False),
        Binding("o", "rule", "Switch the ricochet rule", show=False),
    ]

    help_page = "ricochet-setup"

    def __init__(self, launch: Launch) -> None:
        super().__init__(_GAME)
        self._hands_back = bool(launch.document)
        self._settings = Settings(self.services.settings_file, _GAME.name, (ROBOTS, RULE))
        start = launch.playthrough.start if launch.playthrough else deal(_GAME, self._settings.options())
        self.versions.append(start)
        self.selected = start.colours[0]
        self.cursor = start.cells[0]

    def panels(self) -> list[TextPanel]:
        return [TextPanel(self._piece_lines, "Pieces"), TextPanel(self._board_lines, "Board")]

    def draw_board(self, width: int, height: int) -> Canvas:
        marks = Marks(selected=self.selected, cursor=self.cursor)
        return draw_with_id(self.state, self.state, width, height, self.look, marks)

    def prompt(self) -> Text:
        piece = "the target" if self.selected == _TARGET else robot_name(self.selected, self.look)
        cell = cell_name(self.cursor, self.state.board.size)
        return Text.assemble("Enter puts ", piece, f" on {cell}, or click any cell.")

    def _piece_lines(self, width: int) -> Iterable[Text | str]:
        state, look = self.state, self.look
        yield goal_line(state, look)
        for colour in COLOURS:
            place = (
                cell_name(state.robots[colour], state.board.size)
                if colour in state.colours
                else "not in play"
            )
            button = Text.assemble(robot_button(colour, colour == self.selected, look), f" {colour}")
            yield clickable(spread(button, Text(place, look.muted), width), f"screen.select('{colour}')")
        token = ("‹T›", "bold reverse") if self.selected == _TARGET else (" T ", "bold")
        target, place = (
            Text.assemble(("6", look.muted), token, " target"),
            cell_name(state.target.cell, state.board.size),
        )
        yield clickable(spread(target, Text(place, look.muted), width), f"screen.select('{_TARGET}')")
        yield spread(
            key_button(look, "g", "Whose goal", "taker"), key_button(look, "x", "Remove", "remove"), width
        )

    def _board_lines(self, width: int) -> Iterable[Text | str]:
        board, look = self.state.board, self.look
        for corner, index in enumerate(board.faces):
            is_under_cursor = corner == edits.corner_of(self.cursor)
            label = Text(
                f"{'▸' if is_under_cursor else ' '} {CORNERS[corner].capitalize()}", "bold" * is_under_cursor
            )
            face = dial(Text(faces()[index].name), f"face(-1, {corner})", f"face(1, {corner})", look)
            yield spread(clickable(label, f"screen.face(0, {corner})"), face, width)
        if board.faces:
            yield spread(
                key_button(look, "[ ]", "Face", "face(1)"), key_button(look, "w", "Swap", "swap"), width
            )
        else:
            yield f"Custom, {board.size}x{board.size}"
        yield spread(key_button(look, "o", "Ricochet rule", "rule"), ON_OFF[self.state.ricochet_rule], width)

    def read_position(self, text: str) -> State:
        """The first position of a text, as `arcade solve` would read it: a game ID or a custom board."""
        if not (cases := parse_cases(text)):
            raise UnreadableError("that holds no position")
        state: State = read_query(self.game, cases[0], {RULE.name: self.state.ricochet_rule}).state
        return state

    def on_canvas_view_clicked(self, event: CanvasView.Clicked) -> None:
        """A click on a robot chooses it, unless the target is in hand. Elsewhere it puts the piece down."""
        grid = grid_above_id(self.state, *self.board.size)
        if (cell := grid.cell_at(event.x, event.y)) is None:
            if event.y == grid.height:
                self.action_copy_position()
        elif self.selected != _TARGET and (robot := self.state.robot_at(cell)):
            self.action_select(robot)
        else:
            self.cursor = cell
            self.action_place()

    def action_cursor(self, across: int, down: int) -> None:
        (x, y), last = coordinates(self.cursor), self.state.board.size - 1
        self.cursor = cell_at(max(0, min(x + across, last)), max(0, min(y + down, last)))
        self.say()

    def action_select(self, piece: str) -> None:
        self.selected = piece
        self.cursor = {**self.state.robots, _TARGET: self.state.target.cell}.get(piece, self.cursor)
        self.say()

    def action_place(self) -> None:
        if self.selected == _TARGET:
            self.edit(lambda: edits.with_target(self.state, self.cursor))
        else:
            self.edit(lambda: edits.with_robot(self.state, self.selected, self.cursor))

    def action_remove(self) -> None:
        if self.selected == _TARGET:
            self.say("A puzzle needs its target.", bad=True)
        else:
            self.edit(lambda: edits.without_robot(self.state, self.selected))

    def action_taker(self) -> None:
        self.edit(lambda: edits.with_next_taker(self.state))

    def action_face(self, step: int, corner: int | None = None) -> None:
        if corner is not None:
            self.cursor = edits.middle_of(corner)
        self.edit(lambda: edits.with_stepped_face(self.state, edits.corner_of(self.cursor), step))

    def action_swap(self) -> None:
        self.edit(lambda: edits.with_swapped_faces(self.state, edits.corner_of(self.cursor)))

    def action_rule(self) -> None:
        self.edit(lambda: replace(self.state, ricochet_rule=not self.state.ricochet_rule))

    def action_deal(self) -> None:
        self.edit(lambda: deal(_GAME, {**self._settings.options(), RULE.name: self.state.ricochet_rule}))

    def action_load(self) -> None:
        def load(name: str) -> State:
            return self.read_position(read_text(read_path(name)))

        self.ask(Ask("Load a position", load, message="A file with a custom board in JSON, or a game ID"))

    def action_play(self, solve: bool) -> None:
        launch = Launch(playthrough=Playthrough(_GAME, self.state), document=solve)
        if self._hands_back:
            self.action_back(launch)
        else:
            self.open(_GAME.name, "play", launch)
