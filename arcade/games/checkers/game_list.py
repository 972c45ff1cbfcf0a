"""A table of games that draws only the rows in view, as a file may hold a hundred thousand."""

from collections.abc import Sequence

from rich.text import Text
from textual.message import Message

from arcade.drawing.text import printable
from arcade.games.checkers.wording import occasion
from arcade.ui.widgets.base import clickable
from arcade.ui.widgets.text_panel import TextLines
from engines.checkers.pdn import Record
from engines.checkers.state import BLACK, FIRST_TO_MOVE

_ROOM_FOR_EVENTS = 70  # columns


def pairing(record: Record) -> str:
    """The players, with the one who starts first, as a result counts them."""
    names = [name.strip("? ") for name in (record.white, record.black)]
    if record.variant and FIRST_TO_MOVE[record.variant] == BLACK:
        names.reverse()
    return " - ".join(filter(None, names))


class GameList(TextLines):
    """A click moves the cursor to a game, and a second one opens it."""

    class Moved(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.records: Sequence[Record] = ()
        self._cursor = self._top = 0

    @property
    def chosen(self) -> Record | None:
        return self.records[self._cursor] if self.records else None

    @property
    def page(self) -> int:
        return max(self.size.height - 1, 1)

    def show(self, records: Sequence[Record]) -> None:
        self.records = records
        self.go_to(0)

    def go_to(self, row: int) -> None:
        self._cursor = max(min(row, len(self.records) - 1), 0)
        self.redraw()
        self.post_message(self.Moved())

    def step(self, step: int) -> None:
        self.go_to(self._cursor + step)

    wheel_turned = step

    async def action_click_row(self, row: int) -> None:
        if row == self._cursor:
            await self.run_action("screen.open_game")
        else:
            self.go_to(row)

    def lines(self, width: int) -> list[Text]:
        self._top = max(min(self._top, self._cursor), self._cursor - self.page + 1)
        lines = [self._row(("No.", "Players", "Event", "Result"), width, self.look.muted)]
        for row, record in enumerate(self.records[self._top : self._top + self.page], self._top):
            result = "✗ fault" if record.fault else record.result.replace("1/2-1/2", "draw").strip("*")
            players, event = pairing(record), occasion(record)
            cells = (str(record.number), players or event, event if players else "", result)
            style = self.look.bad if record.fault else ""
            style = self.look.chosen if row == self._cursor else style
            lines.append(clickable(self._row(cells, width, style), f"click_row({row})"))
        return lines

    def _row(self, cells: tuple[str, str, str, str], width: int, style: str) -> Text:
        number_width = max(len(str(self.records[-1].number)) if self.records else 0, len("No."))
        result_width = len("✗ fault")
        room = max(width - number_width - result_width - 2, 2)
        events_width = room * 2 // 5 if width >= _ROOM_FOR_EVENTS else 0
        line = Text(f"{cells[0]:>{number_width}} ", style)
        widths = (room - events_width, events_width - 1, result_width)
        for cell, cell_width in zip(cells[1:], widths, strict=True):
            if cell_width > 0:
                text = Text(printable(cell))
                text.truncate(cell_width, overflow="ellipsis", pad=True)
                line.append(text).append(" ")
        line.truncate(width)
        return line
