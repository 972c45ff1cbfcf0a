"""The `?` page: the rules from assets/help/, and the keys as the screen itself binds them."""

from collections.abc import Sequence

from rich.table import Table
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Markdown, Static

from arcade.ui.dialogs import Dialog
from engines.core.files import asset


class HelpScreen(Dialog[None]):
    BINDINGS = [
        Binding("question_mark,q,f1", "cancel", show=False),
        Binding("j", "scroll(1)", show=False),
        Binding("k", "scroll(-1)", show=False),
    ]

    def __init__(self, page: str, keys: Sequence[tuple[str, Binding]]) -> None:
        super().__init__("Help")
        self._page = page
        self._keys = keys

    def compose_body(self) -> ComposeResult:
        table = Table.grid(padding=(0, 2))
        table.add_column(style="bold", justify="right")
        for keys, binding in self._keys:
            table.add_row(keys.replace("[", "\\["), binding.tooltip or binding.description)
        table.add_row("^p", "Find any command by name")
        with VerticalScroll():
            text = asset("help", f"{self._page}.md").read_text(encoding="utf-8")
            yield Markdown(f"{text}\n## Keys", open_links=False)
            yield Static(table)

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)
