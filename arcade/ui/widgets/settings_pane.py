"""A list of settings, each stepped through its values by keys or clicks."""

from dataclasses import dataclass
from textwrap import wrap

from rich.text import Text
from textual.binding import Binding
from textual.message import Message

from arcade.storage.settings import Setting, Settings
from arcade.ui.widgets.base import clickable, spread
from arcade.ui.widgets.text_panel import TextLines

_HELP_LINES = 3  # kept free at the least, so that the list seldom shifts


class SettingsPane(TextLines, can_focus=True):
    """Stores each change, then posts `Changed`. It explains the chosen setting while it has the focus."""

    BINDINGS = [
        Binding("up,k", "choose(-1)", show=False),
        Binding("down,j", "choose(1)", show=False),
        Binding("left,h", "step(-1)", show=False),
        Binding("right,l,enter,space", "step(1)", show=False),
    ]

    @dataclass
    class Changed(Message):
        setting: Setting

    def __init__(self, settings: Settings, title: str = "Settings") -> None:
        super().__init__(title)
        self._settings = settings
        self._chosen = 0
        self._top = 0

    def action_choose(self, step: int) -> None:
        self._chosen = (self._chosen + step) % len(self._settings.listed)
        self.redraw()

    def action_step(self, step: int, row: int | None = None) -> None:
        self._chosen = self._chosen if row is None else row
        if step:
            setting = self._settings.listed[self._chosen]
            self._settings.cycle(setting.name, step)
            self.post_message(self.Changed(setting))
        self.redraw()

    wheel_turned = action_choose

    def lines(self, width: int) -> list[Text]:
        listed = self._settings.listed
        chosen = listed[self._chosen]
        explanation = wrap(chosen.explain(self._settings[chosen.name]), width) if self.has_focus else []
        room = max(self.size.height - (max(len(explanation), _HELP_LINES) if explanation else 0), 2)
        if len(listed) > room:
            room -= 1  # for the line that tells of the rest
        self._top = max(min(self._top, self._chosen, len(listed) - room), self._chosen - room + 1, 0)
        lines = [self._row(index) for index in range(self._top, min(self._top + room, len(listed)))]
        if len(listed) > room:
            below = len(listed) - self._top - room
            more = Text(f"▾ {below} more" if below else f"▴ {self._top} more", self.look.muted)
            lines.append(clickable(more, f"step(0, {len(listed) - 1 if below else 0})"))
        if explanation and len(lines) + len(explanation) < self.size.height:
            lines.append(Text())
        return lines + [Text(line, f"italic {self.look.muted}") for line in explanation]

    def _row(self, index: int) -> Text:
        look, setting = self.look, self._settings.listed[index]
        value = self._settings[setting.name]
        is_chosen = self.has_focus and index == self._chosen
        arrows = look.accent if is_chosen else look.muted
        name = Text(setting.choices.get(value, str(value)), "bold reverse" if is_chosen else "")
        gap = " " if len(f"{setting.label} ◂ {name} ▸") <= self.size.width else ""
        name.truncate(max(self.size.width - len("Alg… ◂▸"), 1), overflow="ellipsis")
        control = Text.assemble(
            clickable(Text(f"◂{gap}", arrows), f"step(-1, {index})"),
            clickable(Text.assemble(name, (f"{gap}▸", arrows)), f"step(1, {index})"),
        )
        label = Text(setting.label, f"bold {look.accent}" if is_chosen else look.muted)
        return spread(clickable(label, f"step(0, {index})"), control, self.size.width)
