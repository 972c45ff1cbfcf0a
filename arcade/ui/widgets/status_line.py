"""The words under the board."""

from collections.abc import Callable

from rich.text import Text

from arcade.ui.widgets.text_panel import TextLines

_MOST_LINES = 4


class StatusLine(TextLines):
    """A message that needs a second line takes the replay bar's, so that the board keeps its size."""

    def __init__(self, message: Callable[[], Text | str]) -> None:
        super().__init__(id="status")
        self._message = message

    def lines(self, width: int) -> list[Text]:
        message = Text.assemble(self._message())
        lines = [message] if message.cell_len <= width else list(message.wrap(self.app.console, width))
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [Text(" ").join(lines[_MOST_LINES - 1 :])]
        return lines

    def on_resize(self) -> None:
        if self.parent:
            self.parent.set_class(self.size.height > 1, "-wrapped")
