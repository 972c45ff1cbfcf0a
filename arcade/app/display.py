"""The settings that the whole arcade shares, as the menu offers them."""

from textual.app import ComposeResult
from textual.binding import Binding

from arcade.storage.settings import Settings
from arcade.ui.dialogs import Dialog
from arcade.ui.host import ThemeChanged
from arcade.ui.widgets.settings_pane import SettingsPane


class DisplayDialog(Dialog[None]):
    BINDINGS = [Binding("o,q", "cancel", show=False)]

    def __init__(self, preferences: Settings) -> None:
        super().__init__("Settings")
        self._preferences = preferences

    def compose_body(self) -> ComposeResult:
        yield SettingsPane(self._preferences, title="")

    def on_settings_pane_changed(self) -> None:
        self.app.post_message(ThemeChanged())
