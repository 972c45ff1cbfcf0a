"""Setting up a position by hand: its versions for undo, a cursor, and copy and paste."""

from collections.abc import Callable, Iterable
from typing import ClassVar, Generic

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from arcade.drawing import Canvas
from arcade.drawing.text import printable, sentence
from arcade.referee.mode import Move, State
from arcade.ui.dialogs import Ask
from arcade.ui.screen import ArcadeScreen
from arcade.ui.widgets.base import CURSOR_KEYS
from arcade.ui.widgets.canvas_view import CanvasView
from arcade.ui.widgets.text_panel import TextPanel
from engines.core import Game, GameError


class PositionEditor(ArcadeScreen, Generic[State, Move]):
    """A game's editor has the actions `cursor(across, down)` and `place`, and makes each change by `edit`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u,ctrl+z", "step(-1)", "Undo"),
        Binding("U,ctrl+y", "step(1)", "Redo"),
        Binding("v", "type_position", "Paste", tooltip="Paste or type a position"),
        Binding("c", "copy_position", "Copy the position", show=False),
        Binding("enter,space", "place", "Put the chosen piece at the cursor", show=False),
        *CURSOR_KEYS,
    ]

    def __init__(self, game: Game[State, Move]) -> None:
        super().__init__(f"{game.title} ▸ Set up")
        self.game = game
        self.versions: list[State] = []  # a subclass's __init__ adds the first
        self._version = 0
        self._remark: Text | None = None
        self.board = CanvasView(self.draw_board, id="board")

    # What a game fills in.

    def draw_board(self, width: int, height: int) -> Canvas:
        raise NotImplementedError

    def panels(self) -> Iterable[TextPanel]:
        """The side bar."""
        raise NotImplementedError

    def prompt(self) -> Text:
        """The line under the board, unless something has just been said."""
        raise NotImplementedError

    def read_position(self, text: str) -> State:
        return self.game.parse(text)

    # What a game calls.

    @property
    def state(self) -> State:
        return self.versions[self._version]

    def say(self, remark: str = "", *, bad: bool = False) -> None:
        """With no remark, the prompt comes back."""
        self._remark = Text(printable(remark), self.look.bad if bad else "") if remark else None
        self.refresh_view()

    def edit(self, change: Callable[[], State | None]) -> None:
        """Keep what `change` gives as a version that undo can leave, or say why it was refused."""
        try:
            state = change()
        except GameError as error:
            self.say(sentence(error), bad=True)
            return
        if state and state != self.state:
            self._version += 1
            self.versions[self._version :] = [state]
        self.action_step(0)

    def ask(self, dialog: Ask[State]) -> None:
        self.app.push_screen(dialog, lambda state: self.edit(lambda: state))

    # Textual's side.

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self.board, Vertical(*self.panels(), id="side"), id="table")
        yield TextPanel(lambda width: [self._remark or self.prompt()], id="status")

    def refresh_view(self) -> None:
        self.board.redraw()
        for panel in self.query(TextPanel):
            panel.redraw()

    def on_paste(self, event: events.Paste) -> None:
        self.edit(lambda: self.read_position(event.text))

    def action_cursor(self, across: int, down: int) -> None:
        """It keeps the cursor on the board, and ends with `say`."""
        raise NotImplementedError

    def action_step(self, step: int) -> None:
        self._version = max(0, min(self._version + step, len(self.versions) - 1))
        self.action_cursor(0, 0)  # the board may have shrunk

    def action_copy_position(self) -> None:
        self.app.copy_to_clipboard(self.game.format(self.state))
        self.say(f"Copied: {self.game.format(self.state)}")

    def action_type_position(self) -> None:
        self.ask(Ask("Paste or type a position", self.read_position, self.game.format(self.state)))
