"""A table of games that fetches and draws only the rows in view, as a file may hold a hundred thousand."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import takewhile

from rich.text import Text
from textual.message import Message

from arcade.drawing.text import printable
from arcade.games.checkers.wording import occasion
from arcade.ui.widgets.base import clickable
from arcade.ui.widgets.text_panel import TextLines
from engines.checkers.collection import Entry
from engines.checkers.state import BLACK, FIRST_TO_MOVE

_ROOM_FOR_EVENTS = 60  # columns
_ROWS_AHEAD = 60  # fetched on each side of one that is wanted
_FAULT = "✗ fault"


def _players_and_event(entry: Entry) -> tuple[str, str]:
    """The one who starts comes first, as a result counts them. A lone name is often a problem's author."""
    names = [entry.tags["White"], entry.tags["Black"]]
    if entry.variant and FIRST_TO_MOVE[entry.variant] == BLACK:
        names.reverse()
    if all(names):
        return " - ".join(names), occasion(entry)
    return "", ", ".join(filter(None, (occasion(entry), *names)))


def _shortened(event: str, width: int) -> str:
    """In the middle, since its end is what tells one game of a match or a book from the next."""
    if len(event) <= width:
        return event
    head = width // 2
    return f"{event[:head]}…{event[len(event) - (width - head - 1) :]}"


class GameList(TextLines):
    """A click moves the cursor to a game, and a second one opens it."""

    class Moved(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.numbers: Sequence[int] = ()
        self.fetch: Callable[[Sequence[int]], list[Entry]] = lambda numbers: []  # the games of some
        self._fetched: dict[int, Entry] = {}
        self._cursor = self._top = 0

    @property
    def chosen(self) -> Entry | None:
        return self.entry(self._cursor) if self.numbers else None

    @property
    def page(self) -> int:
        return max(self.size.height - 1, 1)

    def entry(self, row: int) -> Entry | None:
        """None if the file has just lost that game."""
        if self.numbers[row] not in self._fetched:
            near = self.numbers[max(row - _ROWS_AHEAD, 0) : row + _ROWS_AHEAD]
            self._fetched = {entry.number: entry for entry in self.fetch(near)}
        return self._fetched.get(self.numbers[row])

    def show(self, numbers: Sequence[int], *, keep_place: bool = False) -> None:
        """The numbers are in rising order."""
        place = self.numbers[self._cursor] if keep_place and self.numbers else 0
        self.numbers, self._fetched = numbers, {}
        self.go_to(bisect_left(numbers, place))

    def go_to(self, row: int) -> None:
        self._cursor = max(min(row, len(self.numbers) - 1), 0)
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
        rows = range(self._top, min(self._top + self.page, len(self.numbers)))
        shown = list(filter(None, takewhile(bool, map(self.entry, rows))))
        has_names = not shown or any(_players_and_event(entry)[0] for entry in shown)
        lines = [self._row(("No.", "Players" * has_names, "Event", "Result"), width, self.theme.muted)]
        for row, entry in enumerate(shown, self._top):
            result = _FAULT if entry.has_fault else entry.tags["Result"].replace("1/2-1/2", "draw").strip("*")
            style = self.theme.bad if entry.has_fault else ""
            style = self.theme.chosen if row == self._cursor else style
            cells = (str(entry.number), *_players_and_event(entry), result)
            lines.append(clickable(self._row(cells, width, style), f"click_row({row})"))
        return lines

    def _row(self, cells: tuple[str, str, str, str], width: int, style: str) -> Text:
        """Where there are no names, the event has their room too."""
        number_width = max(len(str(self.numbers[-1])) if self.numbers else 0, len("No."))
        room = max(width - number_width - len(_FAULT) - 2, 2)
        events_width = room * 2 // 5 if width >= _ROOM_FOR_EVENTS else 0
        widths = (room - events_width, events_width - 1) if cells[1] else (0, room)
        line = Text(f"{cells[0]:>{number_width}} ", style)
        texts = (cells[1], _shortened(cells[2], widths[1]), cells[3])
        for cell, cell_width in zip(texts, (*widths, len(_FAULT)), strict=True):
            if cell_width > 0:
                text = Text(printable(cell))
                text.truncate(cell_width, overflow="ellipsis", pad=True)
                line.append(text).append(" ")
        line.truncate(width)
        return line
