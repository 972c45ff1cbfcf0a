"""The top line: where you are, and any note about background work or saving."""

from rich.text import Text

from arcade.drawing.text import printable
from arcade.ui.widgets.base import clickable, spread
from arcade.ui.widgets.text_panel import TextLines


class TitleBar(TextLines):
    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading, self._note = heading, ""

    def set_note(self, note: str) -> None:
        self._note = printable(note)
        self.redraw()

    def set_heading(self, heading: str) -> None:
        self._heading = heading
        self.redraw()

    def lines(self, width: int) -> list[Text]:
        theme = self.theme
        place = Text()
        if self._heading:
            place = Text.assemble(("SHALL WE PLAY", f"bold {theme.accent}"), (" ▸ ", theme.muted))
            place.append(printable(self._heading), "bold")
        if self.services.store.trouble:
            corner = Text("Not being saved", f"bold {theme.bad}")
        elif note := self._note or self.services.chores.note:
            corner = Text(note, f"italic {theme.good}")
        else:
            corner = Text.assemble(("^p", f"bold {theme.accent}"), (" All commands", theme.muted))
        return [spread(place, clickable(corner, "app.command_palette"), width)]
