"""What every full screen has: a title bar, help, a way back, and a notice when the terminal is too small."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widgets import Footer, Static

from arcade.background.jobs import Jobs
from arcade.drawing.text import printable, sentence
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.ui.host import Hosted, OpenMode
from arcade.ui.widgets.base import ArcadeWidget, binding_of
from arcade.ui.widgets.title_bar import TitleBar
from engines.core import GameError

if TYPE_CHECKING:
    from arcade.ui.dialogs import Dialog

Answer = TypeVar("Answer")
MINIMUM_WIDTH, MINIMUM_HEIGHT = 80, 24
_LAST_IN_FOOTER = {"settings": 1, "help": 2, "back": 3, "app.quit": 3}


class ArcadeScreen(Screen[Any], Hosted):
    """A subclass gives `compose_body`, and styles itself with the classes `-tall` and `-wide`."""

    ALLOW_SELECT = False  # a drag on a board is not a text selection
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
    BINDINGS = [
        Binding("question_mark,f1", "help", "Help", tooltip="Rules and keys"),
        Binding("q", "back", "Back", tooltip="Leave this screen"),
    ]

    help_page = "menu"  # in assets/help/

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.title_bar = TitleBar(heading)
        self.jobs = Jobs(self.report_failure)
        self._too_small = Static(id="too-small")

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The footer ends with the keys that every screen has."""
        bindings = super().active_bindings.items()
        return dict(sorted(bindings, key=lambda item: _LAST_IN_FOOTER.get(item[1].binding.action, 0)))

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.compose_body()
        yield Footer(compact=True, show_command_palette=False)
        yield self._too_small

    def compose_body(self) -> ComposeResult:
        yield from ()

    def refresh_view(self) -> None:
        """Bring all that is shown up to date. It is called when the look changes, too."""
        for widget in self.query(ArcadeWidget):
            widget.redraw()

    def pause(self) -> None:
        """Save, and stop all clocks and searches until the screen resumes."""

    def unsaved(self) -> str | None:
        """Says what is not saved, if anything."""
        return None

    def open(
        self, game: str, mode: str, launch: Launch | None = None, then: Callable[[Launch], None] | None = None
    ) -> None:
        """Ask for one of a game's modes over this screen."""
        self.app.post_message(OpenMode(game, mode, launch or Launch(), then))

    def ask(self, dialog: "Dialog[Answer]", use: Callable[[Answer], object]) -> None:
        """`use` gets any answer, and may raise GameError to refuse it."""

        def answered(answer: Answer | None) -> None:
            try:
                if answer is not None:
                    use(answer)
            except GameError as error:
                self.refuse(error)

        self.app.push_screen(dialog, answered)

    def confirm(self, question: str, yes: str, then: Callable[[], object]) -> None:
        from arcade.ui.dialogs import Confirm  # the menu does without Textual's lists and fields

        self.ask(Confirm(question, yes), lambda choice: choice and then())

    def offer(self, action: Action) -> None:
        """Bind its keys on this screen alone. Textual has no public way to."""
        for binding in Binding.make_bindings([binding_of(action)] if action.keys else []):
            self._bindings.key_to_bindings[binding.key] = [binding]

    def complain(self, cause: object) -> None:
        self.notify(printable(sentence(cause)), severity="error", markup=False)

    def refuse(self, cause: GameError) -> None:
        self.complain(cause)

    def report_failure(self, error: Exception) -> None:
        self.complain(explained(self.app, error))

    def on_unmount(self) -> None:
        self.jobs.leave()

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self._too_small.display = width < MINIMUM_WIDTH or height < MINIMUM_HEIGHT
        self._too_small.update(
            f"The terminal is too small.\nIt is {width}x{height}, and needs {MINIMUM_WIDTH}x{MINIMUM_HEIGHT}."
        )

    def action_help(self) -> None:
        from arcade.ui.help import HelpScreen  # Markdown is slow to load

        self.app.push_screen(HelpScreen(self.help_page, list(described_bindings(self))))

    def action_back(self, handed: Launch | None = None) -> None:
        self.leave_by(lambda: self.dismiss(handed))

    def leave_by(self, leave: Callable[[], object]) -> None:
        if self.is_active:
            leave()


def explained(app: App[Any], error: Exception) -> str:
    """Why a job failed, if by bad input or a lack of memory. Anything else is a bug, and goes to the app."""

    def crash() -> None:
        raise error

    if not isinstance(error, GameError | MemoryError):
        app.call_later(crash)
    return str(error) or "the machine ran out of memory"


def described_bindings(screen: Screen[Any]) -> Iterator[tuple[str, Binding]]:
    """Each action of a screen that has a description, with the keys that run it."""
    keys: dict[str, list[str]] = {}
    first: dict[str, Binding] = {}
    for _, binding in screen._bindings:
        name, _, _ = binding.action.partition("(")
        if binding.description and not binding.system and screen.check_action(name, ()):
            first.setdefault(binding.action, binding)
            keys.setdefault(binding.action, []).append(screen.app.get_key_display(binding))
    for action, binding in first.items():
        if not action.startswith(("app.focus", "screen.copy_text")):  # Textual's own
            yield " ".join(dict.fromkeys(keys[action])), binding
