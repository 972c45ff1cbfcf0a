"""The drawer under a tree: its settings, and a table of their effect on each search."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from arcade.lab.tree.traces import TraceTab
from arcade.storage.settings import ON_OFF, Setting, Settings
from arcade.ui.host import host_of
from arcade.ui.widgets.base import TextPanel
from arcade.ui.widgets.settings_pane import SettingsPane
from engines.tracing.problems import DEFAULT_SETTINGS

_MEMORY = Setting(
    "memory",
    "Depth-first memory",
    "Which states depth-first search and iterative deepening will not enter again",
    {"none": "none", "path": "this path", "global": "global"},
    DEFAULT_SETTINGS.memory,
    notes={
        "none": "Depth-first search remembers no state, so it may go round in circles",
        "path": "Depth-first search will not return to a state on its way from the start",
        "global": "Depth-first search opens no state twice, even if it finds a better way there",
    },
)
_EARLY_GOAL = Setting(
    "early_goal",
    "Early goal test",
    "Test a state as soon as it is generated, rather than when its turn comes to be opened",
    ON_OFF,
    DEFAULT_SETTINGS.early_goal,
)
_WEIGHT = Setting(
    "weight",
    "A* weight",
    "Multiplies A*'s estimate. Over 1 it may overestimate: less work, but perhaps a worse solution",
    {weight: f"{weight:g}" for weight in (0, 0.5, 1, 1.5, 2, 3, 5, 10)},
    DEFAULT_SETTINGS.weight,
)
SEARCH_SETTINGS = (_MEMORY, _WEIGHT, _EARLY_GOAL)  # of every search problem
SETTINGS_KEY = Binding(
    "o", "settings", "Settings", tooltip="Open or close the settings, and see what they do"
)


class SettingsDrawer(Vertical):
    """Its screen binds SETTINGS_KEY to `toggle`, and hears `SettingsPane.Changed`."""

    BINDINGS = [
        Binding("escape", "screen.settings", show=False),
        Binding("r", "reset", "Reset", tooltip="The usual settings"),
    ]

    def __init__(
        self, section: str, listed: Sequence[Setting], trace_tabs: Callable[[], Sequence[TraceTab]]
    ) -> None:
        super().__init__()
        self._settings = Settings(host_of(self).services.settings_file, section, listed)
        self._pane = SettingsPane(self._settings)
        self._pane.can_focus = False  # while it is hidden
        self._readings = trace_tabs

    @property
    def changes(self) -> dict[str, Any]:
        """The values that differ from the defaults."""
        values = self._settings.values()
        return {
            each.name: values[each.name]
            for each in self._settings.listed
            if values[each.name] != each.default
        }

    def compose(self) -> ComposeResult:
        yield self._pane
        yield TextPanel(self._result_lines, "Each search, to its end")

    def toggle(self) -> None:
        self.screen.toggle_class("-settings")
        self._pane.can_focus = self.screen.has_class("-settings")
        self.screen.set_focus(self._pane if self._pane.can_focus else None)

    def summary(self) -> Text:
        """The changed settings in one line. They are stored between visits, so they must stay in sight."""
        changes = []
        for name, value in self.changes.items():
            setting = self._settings.setting(name)
            changes.append(setting.label if value is True else f"{setting.label}: {setting.choices[value]}")
        if not changes:
            return Text()
        return key_button(host_of(self).drawing_theme, "o", ", ".join(changes), "settings")

    def action_reset(self) -> None:
        for setting in map(self._settings.setting, self.changes):
            self._settings.set(setting.name, setting.default)
            self.post_message(SettingsPane.Changed(setting))

    def _result_lines(self, width: int) -> list[Text]:
        trace_tabs = self._readings()
        columns = list(trace_tabs[0].results()) if trace_tabs else []
        rows = [columns, *([tab.results().get(column, "") for column in columns] for tab in trace_tabs)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        spare = width - sum(widths) - max((len(tab.name) for tab in trace_tabs), default=0)
        gap = " " * min(max(spare // max(len(columns), 1), 1), 4)
        header, *figures = (gap.join(map(str.rjust, row, widths)) for row in rows)
        lines = [spread("", Text(header, self.theme.muted), width)]
        for index, (tab, row) in enumerate(zip(trace_tabs, figures, strict=True)):
            lines.append(clickable(spread(tab.name, row, width), f"screen.choose_trace({index})"))
        return lines
