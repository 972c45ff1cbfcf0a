"""What the arcade's own widgets share: the app's look, and text that can be clicked."""

from collections.abc import Iterable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events, on
from textual.binding import Binding
from textual.geometry import Region
from textual.strip import Strip

from arcade.drawing import Theme
from arcade.referee.actions import Action
from arcade.ui.host import Hosted
from arcade.ui.widgets.steady import RowCachedWidget

Key = tuple[str, str, str]  # the key, its label and its action
_GAP = "  "
CURSOR_KEYS = (
    Binding("up,k", "cursor(0, -1)", show=False),
    Binding("down,j", "cursor(0, 1)", show=False),
    Binding("left,h", "cursor(-1, 0)", show=False),
    Binding("right,l", "cursor(1, 0)", show=False),
)


class ArcadeWidget(RowCachedWidget, Hosted):
    def __init__(self, title: str = "", *, id: str | None = None) -> None:
        """With a title, the widget is a panel of the side bar."""
        super().__init__(id=id, classes="panel" if title else None)
        self.border_title = title or None
        self.auto_links = False  # links keep the colours that they are given

    def redraw(self) -> None:
        """What it shows may have changed."""
        self.refresh()

    def wheel_turned(self, step: int) -> None:
        """Down, if the step is positive."""

    @on(events.MouseScrollDown)
    @on(events.MouseScrollUp)
    def _turn_wheel(self, event: events.MouseEvent) -> None:
        self.wheel_turned(1 if isinstance(event, events.MouseScrollDown) else -1)

    def strip_of(self, segments: Iterable[Segment]) -> Strip:
        """A line for `render_line`: as wide as the widget, and on its background."""
        width, style = self.surface.room.width, self.surface.style
        return Strip(Segment.apply_style(segments, style)).adjust_cell_length(width, style)

    def refresh_rows(self, rows: Iterable[int]) -> None:
        width = self.surface.room.width
        if regions := [Region(0, y, width, 1) for y in rows]:
            self.refresh(*regions)


def binding_of(action: Action) -> Binding:
    return Binding(action.keys, action.call, action.label, show=action.in_footer, tooltip=action.tooltip)


def clickable(text: Text, action: str) -> Text:
    """Make text run an action, such as `screen.hint` or `screen.pick(3)`."""
    text.stylize(_link(action))
    return text


@lru_cache(maxsize=1024)
def _link(action: str) -> Style:
    return Style.from_meta({"@click": action})


def key_button(theme: Theme, key: str, label: str, action: str) -> Text:
    """A key and what it does, like those of the footer, running one of the screen's actions."""
    return clickable(Text.assemble((key, f"bold {theme.accent}"), " ", label), f"screen.{action}")


def key_lines(theme: Theme, keys: Iterable[Key], width: int) -> list[Text]:
    """Buttons, as many to a line as fit."""
    return [line.copy() for line in _key_lines(theme, tuple(keys), width)]


@lru_cache(maxsize=16)
def _key_lines(theme: Theme, keys: tuple[Key, ...], width: int) -> list[Text]:
    lines: list[Text] = []
    for button in (key_button(theme, *key) for key in keys):
        if lines and lines[-1].cell_len + len(_GAP) + button.cell_len <= width:
            lines[-1].append(_GAP).append(button)
        else:
            lines.append(button)
    return lines


def tabs(theme: Theme, labels: Iterable[str], chosen: int, action: str) -> Text:
    """A click gives the screen's action the tab's index."""
    plain = f"on {theme.surface}"
    row = (Text(f" {label} ", theme.chosen if n == chosen else plain) for n, label in enumerate(labels))
    return Text(" ").join(clickable(tab, f"screen.{action}({index})") for index, tab in enumerate(row))


def gauge(theme: Theme, filled: int, length: int, ink: str) -> Text:
    return Text.assemble(("━" * filled, ink), ("─" * (length - filled), theme.muted))


def spread(left: Text | str, right: Text | str, width: int) -> Text:
    """Two texts at the two ends of one line. The left one gives way."""
    line, right = Text.assemble(left), Text.assemble(right)
    line.truncate(max(width - right.cell_len - 1, 0), overflow="ellipsis", pad=True)
    return Text.assemble(line, " ", right, no_wrap=True)
