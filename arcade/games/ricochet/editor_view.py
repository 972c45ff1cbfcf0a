"""The position editor on the screen."""

from collections.abc import Iterable

from rich.text import Text

from arcade.games.ricochet.board import Marks
from arcade.games.ricochet.controls import CHOOSING, dial, robot_button
from arcade.games.ricochet.editor import TARGET, RobotEditor
from arcade.games.ricochet.symbols import cell_name, goal_line, robot_name
from arcade.games.ricochet.view import RobotView
from arcade.inputs.positions import read_text
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.storage.settings import ON_OFF
from arcade.ui.dialogs import Ask, read_path
from arcade.ui.widgets.base import clickable, spread
from arcade.ui.widgets.text_panel import TextPanel
from engines.core.playthrough import Playthrough
from engines.ricochet import State, edits
from engines.ricochet.board import COLOURS
from engines.ricochet.quadrants import CORNERS, faces


class EditorView(RobotView[RobotEditor]):
    mode_class = RobotEditor
    help_page = "ricochet-setup"
    panel_title = "Pieces"
    actions = (
        Action("f", "load", "File", "Load a custom board or a game ID from a file", True),
        *RobotView.actions,
        *CHOOSING,
    )

    def heading(self) -> str:
        return f"{self.game.title} ▸ Set up"

    def marks(self) -> Marks:
        return Marks(selected=self.mode.selected, cursor=self.mode.cursor)

    def status(self) -> Text:
        selected, cell = self.mode.selected, cell_name(self.mode.cursor, self.state.board.size)
        piece = "the target" if selected == TARGET else robot_name(selected, self.look)
        return Text.assemble("Enter puts ", piece, f" on {cell}, or click any cell.")

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        state, look, selected = self.state, self.look, self.mode.selected
        token = ("‹T›", "bold reverse") if selected == TARGET else (" T ", "bold")
        buttons = {colour: robot_button(colour, colour == selected, look) for colour in COLOURS}
        cells = {**state.robots, TARGET: state.target.cell}
        yield goal_line(state, look)
        for piece, button in {**buttons, TARGET: Text.assemble(("6", look.muted), token)}.items():
            place = cell_name(cells[piece], state.board.size) if piece in cells else "not in play"
            line = spread(Text.assemble(button, f" {piece}"), Text(place, look.muted), width)
            yield clickable(line, f"screen.select('{piece}')")
        yield spread(self.button("g", "Whose goal", "taker"), self.button("x", "Remove", "remove"), width)

    def side_panels(self) -> list[TextPanel]:
        return [TextPanel(self._board_lines, "Board")]

    def _board_lines(self, width: int) -> Iterable[Text | str]:
        board = self.state.board
        for corner, index in enumerate(board.faces):
            is_chosen = corner == edits.corner_of(self.mode.cursor)
            label = Text(f"{'▸' if is_chosen else ' '} {CORNERS[corner].capitalize()}", "bold" * is_chosen)
            face = dial(Text(faces()[index].name), f"face(-1, {corner})", f"face(1, {corner})", self.look)
            yield spread(clickable(label, f"screen.face(0, {corner})"), face, width)
        if board.faces:
            yield spread(self.button("[ ]", "Face", "face(1)"), self.button("w", "Swap", "swap"), width)
        else:
            yield f"Custom, {board.size}x{board.size}"
        yield spread(self.button("o", "Ricochet rule", "rule"), ON_OFF[self.state.ricochet_rule], width)

    def clicked(self, x: int, y: int) -> None:
        """A click on a robot chooses it, unless the target is in hand. Elsewhere it puts the piece down."""
        if (cell := self.grid.cell_at(x, y)) is None:
            super().clicked(x, y)
        elif self.mode.selected != TARGET and (robot := self.state.robot_at(cell)):
            self.mode.action_select(robot)
        else:
            self.mode.place(cell)

    def action_cursor(self, across: int, down: int) -> None:
        self.mode.move_cursor(across, down)

    def action_activate(self) -> None:
        self.mode.place(self.mode.cursor)

    def action_load(self) -> None:
        def load(name: str) -> State:
            return self.mode.read_position(read_text(read_path(name)))

        message = "A file with a custom board in JSON, or a game ID"
        self.screen.ask(Ask("Load a position", load, message=message), self.use_position)

    def action_play(self, solve: bool) -> None:
        launch = Launch(playthrough=Playthrough(self.game, self.state), document=solve)
        if self.mode.document:
            self.screen.action_back(launch)
        else:
            self.open("play", launch)
