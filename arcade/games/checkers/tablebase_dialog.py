"""The offer of the five-piece tablebases: what they cost, and how far their building has come."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList

from arcade.drawing.text import printable
from arcade.ui.dialogs import Dialog
from arcade.ui.host import host_of
from arcade.ui.widgets.base import TextPanel
from arcade.ui.widgets.lists import ChoiceList
from arcade.ui.widgets.text import gauge
from engines.checkers.engine import tablebase, tablebase_files
from engines.checkers.engine.tablebase_files import MOST_PIECES

_UPDATE_SECONDS = 0.2
_FAILURE_SECONDS = 30  # for which it is shown: the person may be looking elsewhere


def _announce(app: App[Any], variant: str, failure: str | None) -> None:
    """It notifies through the app, since the dialog may have been closed."""
    tables = f"The {variant.capitalize()} five-piece tables"
    if failure:
        message = printable(f"{tables} were not built: {failure}.")
        app.notify(message, severity="error", timeout=_FAILURE_SECONDS, markup=False)
    else:
        app.notify(f"{tables} are ready.")


class TablebaseDialog(Dialog[None]):
    """The tables are built in the background, even after the dialog closes. Enter alone only closes it."""

    BINDINGS = [Binding("T,q", "cancel", show=False)]

    def __init__(self, variant: str) -> None:
        super().__init__(f"Endgame tables: {variant.capitalize()}")
        self._variant = variant
        self._command = (tablebase.__name__, variant, str(MOST_PIECES))
        self._fraction: float | None = None
        self._is_built = False
        self._choices: dict[str, Callable[[], None]] = {}
        self._words, self._list = TextPanel(self._lines), ChoiceList(compact=True)

    def compose_body(self) -> ComposeResult:
        yield from (self._words, self._list)

    def on_mount(self) -> None:
        self._update()
        self.set_interval(_UPDATE_SECONDS, self._update)

    def _update(self) -> None:
        self._fraction = host_of(self).services.tasks.fraction_done(*self._command)
        self._is_built = tablebase.is_built(self._variant, MOST_PIECES)
        if self._fraction is not None:
            choices = {"Play on meanwhile": self.action_cancel, "Stop building": self._stop}
        elif self._is_built:
            choices = {"Close": self.action_cancel}
        else:
            choices = {"Not now": self.action_cancel, "Build the five-piece tables": self._build}
        if choices != self._choices:
            self._choices = choices
            self._list.set_options(choices).highlighted = 0
        self._words.redraw()

    def _lines(self, width: int) -> Iterator[Text]:
        for paragraph in self._paragraphs(width):
            yield from paragraph.wrap(self.app.console, width)
            yield Text()

    def _paragraphs(self, width: int) -> Iterator[Text]:
        theme = host_of(self).drawing_theme
        if self._fraction is not None:
            figure = f" {self._fraction:4.0%}"
            length = max(width - len(figure), 0)
            yield Text("Building the five-piece tables.")
            yield gauge(theme, round(self._fraction * length), length, theme.accent).append(figure)
            yield Text("Stopping, or quitting the arcade, discards the work.", theme.muted)
        elif self._is_built:
            yield Text(
                "The tables hold every ending of up to five pieces. Analysis and the top levels use them."
            )
            yield Text(printable(f"They are in {tablebase_files.folder()}, and safe to delete."), theme.muted)
        else:
            yield Text(
                "Analysis and the top levels look up every ending of up to four pieces. "
                "You can add those of five."
            )
            yield Text(f"{tablebase.COSTS[self._variant]} You can play meanwhile.")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option in self._list.options:  # the building may have ended since
            self._choices[str(event.option.prompt)]()
            self._update()

    def _build(self) -> None:
        tasks, announce = host_of(self).services.tasks, partial(_announce, self.app, self._variant)
        tasks.cancel(*self._command)  # an earlier one, that failed or whose files are gone
        if not tasks.start("Building five-piece tables", *self._command, then=announce):
            announce("no process could be started")

    def _stop(self) -> None:
        host_of(self).services.tasks.cancel(*self._command)
        tablebase_files.remove_leftovers(self._variant, MOST_PIECES)
