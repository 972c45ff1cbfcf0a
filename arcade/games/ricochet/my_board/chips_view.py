"""The chips on the screen. The arrows choose a chip or, while a robot is in hand, a cell for that."""

from collections.abc import Iterable
from dataclasses import replace

from rich.text import Text

from arcade.drawing import Canvas
from arcade.drawing.text import counted
from arcade.games.ricochet.board import Marks
from arcade.games.ricochet.controls import CHOOSING, LEAPS, robot_button
from arcade.games.ricochet.editor import FOR_MY_BOARD
from arcade.games.ricochet.gallery import Album
from arcade.games.ricochet.grid import stepped
from arcade.games.ricochet.handing import launch_at, start_of
from arcade.games.ricochet.my_board.chips import LENGTH_ONLY, Chips
from arcade.games.ricochet.my_board.tray import Tray
from arcade.games.ricochet.symbols import cell_name, robot_name, target_name
from arcade.games.ricochet.view import RobotView
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.storage.settings import ON_OFF
from arcade.ui.dialogs import Ask
from arcade.ui.widgets.base import spread
from engines.core import GameError
from engines.ricochet import edits
from engines.ricochet.board import COLOURS, Target


class ChipsView(RobotView[Chips]):
    mode_class = Chips
    help_page = "ricochet-my-board"
    panel_title = "Chips"
    actions = (
        Action("n", "new_board", "New board", "Find another board; this one stays in the records", True),
        Action("E", "edit", "Change this board"),
        Action("m", "match", "Match", "Play a match on this board", True),
        Action("a", "solutions", "Page through the optimal solutions"),
        Action("i", "length_only", "Tell each chip's length without its route, or with it"),
        Action("slash", "type_cells", "Type where the robots are"),
        Action("delete,backspace", "take_off", "Take the robot in hand off the board"),
        Action("", "chip"),
        *RobotView.actions,
        *CHOOSING,
        *LEAPS,
    )

    _pointed: Target | None = None

    def reset(self) -> None:
        board, sitting = self.state.board, self.mode.sitting
        self._tray = Tray(board)
        kept = (chip for chip in (sitting.chip, self._pointed) if chip in board.targets)
        self._pointed = next(kept, self._tray.rows[0][0])

    def forget_input(self) -> None:
        self._hold(next(iter(self.mode.sitting.unplaced), None))

    def _hold(self, colour: str | None) -> None:
        self._held, self._cursor = colour, self.state.robots.get(colour or "", edits.free_cell(self.state))

    def heading(self) -> str:
        return f"{self.game.title} ▸ My board"

    def draw(self, width: int, height: int) -> Canvas:
        canvas = super().draw(width, height)
        if self.mode.sitting.unplaced:  # there is no position for the ID to name yet
            canvas.fill(0, canvas.height - 1, canvas.width, 1, None)
        return canvas

    def marks(self) -> Marks:
        sitting, chip = self.mode.sitting, self._pointed
        pointed = chip.cell if chip and chip != sitting.chip else None
        return replace(
            super().marks(),
            selected=self._held,
            cursor=self._cursor if self._held else pointed,
            shows_goal=chip == sitting.chip and not self._held,  # it fades the other targets
            absent=sitting.unplaced,
        )

    def status(self) -> Text | str:
        sitting, theme = self.mode.sitting, self.theme
        if self._held:
            cell = cell_name(self._cursor, self.state.board.size)
            how = f" robot? Click its cell, or use the arrows and enter ({cell})."
            return Text.assemble("Where is the ", robot_name(self._held, theme), how)
        if sitting.chip and sitting.chip == self._pointed:
            return Text.assemble(target_name(sitting.chip, theme), self._answer())
        assert self._pointed
        name = target_name(self._pointed, theme)
        return Text.assemble("Which chip is up? Click it, or use the arrows and enter (", name, ").")

    def _answer(self) -> Text:
        if withheld := self.mode.withheld:
            moves = counted(len(withheld), "move")
            return Text.assemble(" in ", (moves, "bold"), ", and no fewer. Enter shows the route.")
        if self.mode.lacks_answer:
            return Text(f": {self.mode.failure or 'Stopped. Enter tries again.'}", self.theme.bad)
        if not (count := len(self.playthrough.moves)):
            return Text(": its robot is there already.")
        route = Text(" ").join(map(self.move_label, range(count)))
        return Text.assemble(" in ", (counted(count, "move"), "bold"), ": ", route)

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        sitting, theme, board = self.mode.sitting, self.theme, self.state.board
        count = Text(f"{len(sitting.played)} of {len(board.targets)}", theme.muted)
        task = "Place the robots" if self._held else "Next chip?" if sitting.played else "Choose a chip"
        yield spread(Text(task, "bold"), count, width)
        yield from self._tray.lines(sitting.played, None if self._held else self._pointed, theme)
        yield Text("Move a robot:", theme.muted)
        yield Text(" ").join(robot_button(colour, colour == self._held, theme) for colour in COLOURS)
        if self._held:
            off = self.button("del", "Remove", "take_off") if self._held == COLOURS[-1] else ""
            yield spread(self.button("/", "Type cells", "type_cells"), off, width)
        else:
            others = self.button("a", "All ways", "solutions") if sitting.answer else ""
            yield spread(self.button("E", "Change board", "edit"), others, width)
        length_only = ON_OFF[self.settings[LENGTH_ONLY.name]]
        yield spread(self.button("i", LENGTH_ONLY.label, "length_only"), length_only, width)

    def clicked(self, x: int, y: int) -> None:
        """A robot is taken in hand. Any other cell gets the robot in hand, or is a chip's target."""
        if (cell := self.grid.cell_at(x, y)) is None:
            super().clicked(x, y)
        elif (robot := self.state.robot_at(cell)) and robot not in self.mode.sitting.unplaced:
            self.action_select(robot)
        elif self._held:
            self.mode.place({self._held: cell})
        elif self.state.board.printed_on(cell):
            self.action_chip(cell)
        else:
            self.referee.say("Click a target to solve it, or a robot to move it.")

    def action_select(self, colour: str) -> None:
        """Choosing the robot that is in hand lets go of it."""
        if colour == self._held:
            self.action_escape()
            return
        self.referee.seek(-1)
        self._hold(colour)
        self.referee.say()

    def action_cursor(self, across: int, down: int) -> None:
        if self._held:
            self._cursor = stepped(self._cursor, across, down, self.state.board.size)
        elif self._pointed:
            self._pointed = self._tray.beside(self._pointed, across, down)
        self.referee.say()

    def action_activate(self) -> None:
        if self._held:
            self.mode.place({self._held: self._cursor})
        elif self._pointed:
            self.mode.turn_up(self._pointed)

    def action_chip(self, cell: int) -> None:
        if chip := self.state.board.printed_on(cell):
            self.forget_input()
            self._pointed = chip
            self.mode.turn_up(chip)

    def action_type_cells(self) -> None:
        first = self._held or COLOURS[0]
        message = f"Cells for {first} and the robots after it, such as: e15 c3\nOr name the robot: blue k9"
        dialog = Ask("Where are the robots?", lambda text: self.mode.read_places(text, first), "", message)
        self.screen.ask(dialog, self.mode.place)

    def action_take_off(self) -> None:
        if not self._held or self._held not in self.state.colours:
            raise GameError("first choose a robot that is on the board")
        self.mode.take_off(self._held)

    def action_copy_position(self) -> None:
        self.mode.sitting.check_placed()
        super().action_copy_position()

    def action_solutions(self) -> None:
        if not self.mode.sitting.has_chip:
            raise GameError("choose a chip first")
        self.open("gallery", Launch(document=Album.of_solutions(self.playthrough.start)))

    def action_length_only(self) -> None:
        self.referee.set(LENGTH_ONLY, not self.settings[LENGTH_ONLY.name])

    def action_match(self) -> None:
        self.open("match", launch_at(self.mode.match_start()))

    def action_edit(self) -> None:
        position = self.mode.sitting.position
        mode, document = ("finder", True) if position.board.faces else ("setup", FOR_MY_BOARD)
        self.open(mode, launch_at(position, document), lambda made: self.mode.edit(start_of(made)))

    def action_new_board(self) -> None:
        self.open("finder", Launch(document=True), lambda found: self.mode.begin_on(start_of(found)))
