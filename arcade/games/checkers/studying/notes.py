"""What a record says at the position on the board, in a panel that scrolls when it is too long."""

from collections.abc import Callable, Iterable, Iterator

from rich.text import Text

from arcade.drawing import Theme
from arcade.drawing.text import printable, sentence
from arcade.games.checkers.studying.study import StudyMode
from arcade.ui.widgets.base import key_button
from arcade.ui.widgets.text_panel import TextLines
from engines.checkers.pdn.commands import prose


def notes_on(mode: StudyMode, theme: Theme) -> Iterator[Text]:
    """The comments on the move just played. Before the first, those on the game, and its tags."""
    cursor, record, path = mode.playthrough.cursor, mode.game_record, mode.path
    if record.fault and mode.playthrough.at_end and path.fork is None:
        yield Text(sentence(printable(record.fault)), theme.bad)
    holders = (path.opened_at(cursor), path.plies[cursor - 1]) if cursor else (record,)
    yield from (Text(printable(words)) for holder in holders if holder and (words := prose(holder.comment)))
    if cursor == 0:
        yield from (Text(sentence(printable(fault)), theme.bad) for fault in record.warnings)
        for name, value in record.tags.items():
            if value.strip("?.* "):
                yield Text.assemble((f"{printable(name)} ", theme.muted), printable(value))


class Notes(TextLines):
    """`write()` gives the paragraphs. Its screen has the action `page_notes`."""

    def __init__(self, write: Callable[[], Iterable[Text]]) -> None:
        super().__init__("Notes")
        self._write = write
        self._wrapped: tuple[list[Text], int, list[Text]] = ([], 0, [])
        self._top = 0

    def lines(self, width: int) -> list[Text]:
        paragraphs = list(self._write()) or [Text("None on this move", self.theme.muted)]
        if (paragraphs, width) != self._wrapped[:2]:
            wrapped = [line for text in paragraphs for line in text.wrap(self.app.console, width)]
            self._wrapped, self._top = (paragraphs, width, wrapped), 0
        lines = self._wrapped[2]
        if len(lines) <= self.size.height:
            return lines
        more = key_button(self.theme, "pgdn", "More" if self._top < self._last_top else "Top", "page_notes")
        return [*lines[self._top : self._top + self._page], more]

    @property
    def _page(self) -> int:
        return max(self.size.height - 1, 1)

    @property
    def _last_top(self) -> int:
        return max(len(self._wrapped[2]) - self._page, 0)

    def turn_page(self) -> None:
        self._scroll_to_line(self._top + self._page if self._top < self._last_top else 0)

    def wheel_turned(self, step: int) -> None:
        self._scroll_to_line(self._top + step)

    def _scroll_to_line(self, top: int) -> None:
        self._top = max(min(top, self._last_top), 0)
        self.redraw()
