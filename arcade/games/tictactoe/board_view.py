"""What playing and watching share: the grid, with the search on it while that is shown."""

from collections.abc import Iterable

from arcade.drawing import Canvas
from arcade.drawing.text import valuation
from arcade.games.tictactoe.board import Marks, draw
from arcade.ui.view import Shown, View
from engines.core import Line
from engines.tictactoe import State


class GridView(View[Shown]):
    def marks(self) -> Marks:
        if snapshot := self.mode.snapshot():
            return Marks(values=self.notes_of(snapshot.values), line=snapshot.line)
        return Marks(drawing=(self.motion.move, self.motion.fraction) if self.motion else None)

    def notes_of(self, values: Iterable[Line[int]]) -> dict[int, tuple[str, str]]:
        inks = {"win": self.theme.good, "loss": self.theme.bad}
        return {
            line.moves[0]: (valuation(line), inks.get(line.verdict or "", self.theme.text)) for line in values
        }

    def draw(self, width: int, height: int) -> Canvas:
        return draw(self.state, width, height, self.theme, self.marks())

    def motion_seconds(self, before: State, move: int) -> float:
        return 0.25
