"""How a mode looks, and what keys and clicks mean in it. The game screen holds one."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from rich.text import Text

from arcade.drawing import Canvas, Theme
from arcade.drawing.text import printable
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.referee.mode import Mode
from arcade.referee.referee import Referee
from arcade.storage.records import share_line
from arcade.storage.replay import SUFFIX, Replay
from arcade.storage.settings import Setting
from arcade.storage.store import GameResult
from arcade.ui.animation import Animation, Motion
from arcade.ui.choosing import choose_algorithm
from arcade.ui.dialogs import Ask
from arcade.ui.host import OpenLab
from arcade.ui.saving import save_as
from arcade.ui.screen import ArcadeScreen
from arcade.ui.widgets.base import ArcadeWidget, key_button
from arcade.ui.widgets.canvas_view import CanvasView
from engines.core.playthrough import Playthrough

Shown = TypeVar("Shown", bound=Mode[Any, Any])


class View(Generic[Shown]):
    """It reads the mode, and changes nothing but through `referee.attempt` and the mode's own methods."""

    mode_class: ClassVar[type[Mode[Any, Any]]]
    actions: Sequence[Action] = ()  # beside the mode's
    help_page: ClassVar[str] = "menu"  # in assets/help/
    panel_title: ClassVar[str] = "Game"
    has_move_list: ClassVar[bool] = True  # or it shows the moves in a panel of its own
    new_label: ClassVar[str] = "New game"
    first_algorithms: ClassVar[Collection[str]] = ()  # that the picker shows at first, if there are many
    stylesheet: ClassVar[Path | None] = None  # its rules select the screen by `-GAME` and `-MODE`

    def __init__(self, screen: ArcadeScreen, referee: Referee[Shown], animation: Animation) -> None:
        self.screen, self.referee, self.settings = screen, referee, referee.settings
        self.game = referee.mode.game
        self._animation = animation
        self.board = CanvasView(self.draw, id="board")

    @property
    def mode(self) -> Shown:
        return self.referee.mode

    @property
    def playthrough(self) -> Playthrough[Any, Any]:
        return self.referee.playthrough

    @property
    def state(self) -> Any:
        return self.playthrough.state

    @property
    def theme(self) -> Theme:
        return self.screen.theme

    @property
    def motion(self) -> Motion | None:
        return self._animation.motion

    @property
    def is_a_record(self) -> bool:
        """Whether the moves are there to be gone through, rather than a game being played."""
        return self.mode.watching

    @property
    def may_move(self) -> bool:
        return not (self.mode.refusal() or self.referee.replaying)

    # The board.

    def draw(self, width: int, height: int) -> Canvas:
        """The board at `state`, or in mid-move if there is a `motion`."""
        raise NotImplementedError

    def motion_seconds(self, before: Any, move: Any) -> float:
        """How long a move takes to show at normal speed."""
        return 0.0

    def reset(self) -> None:
        """Another board is in place, or the first."""

    def forget_input(self) -> None:
        """Drop any selection or half-entered move: the position has changed, or escape was pressed."""

    def clicked(self, x: int, y: int) -> None:
        """In the coordinates of what `draw` gave. It may lie outside."""

    def panel_clicked(self, x: int, y: int) -> None:
        """On a canvas among the `side_panels`."""

    def hovered(self, x: int, y: int) -> None:
        """The mouse has moved, or has left the board if the coordinates are negative."""

    def pointed_at(self, meta: Mapping[str, Any]) -> None:
        """The mouse is off the board, over text whose style has this data."""

    def scrolled(self, across: int, down: int) -> None:
        """The wheel has turned over the board."""

    def action_cursor(self, across: int, down: int) -> None:
        """An arrow key, or one of hjkl."""

    def action_activate(self) -> None:
        """Enter or space."""

    def action_escape(self) -> None:
        self.forget_input()
        self.referee.say()

    # The words.

    def heading(self) -> str:
        return self.game.title + (f" ▸ Daily puzzle, {self.mode.daily}" if self.mode.daily else "")

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        """The mode's own panel, at the top of the side bar. It has room for about nine lines."""
        return ()

    def side_panels(self) -> Iterable[ArcadeWidget]:
        """Any more, to go under that."""
        return ()

    def update(self) -> None:
        """Before the side bar is redrawn, which is many times a second while a job runs."""

    def abbreviate(self, move_text: str) -> str:
        return move_text

    def move_label(self, index: int) -> Text:
        return Text(self.playthrough.texts[index])

    def move_text(self, move: Any) -> Text | str:
        """A move within a remark."""
        return self.game.format_move(self.state, move)

    def phrase(self, *parts: object, style: str = "") -> Text:
        """A part that is no str is a move."""
        texts = (printable(part) if isinstance(part, str) else self.move_text(part) for part in parts)
        return Text.assemble(*texts, style=style)

    def remark(self) -> Text:
        return self.phrase(*self.referee.remark, style=self.theme.bad if self.referee.is_complaint else "")

    def status(self) -> Text | str:
        """The line under the board, unless the referee has a remark or the mode has news."""
        if outcome := self.playthrough.outcome:
            return self.banner(self.mode.verdict(outcome), self.mode.result(outcome))
        return self.prompt()

    def prompt(self) -> Text | str:
        return "Your move."

    def banner(self, verdict: str, result: GameResult | None) -> Text:
        ink = {"win": self.theme.good, "loss": self.theme.bad}.get(result or "", self.theme.accent)
        badge = Text(f" {printable(verdict)} ", f"bold reverse {ink}")
        return Text("  ").join([badge, *self.closing_buttons()])

    def closing_buttons(self) -> list[Text]:
        share = [self.button("C", "Share", "share")] if self.mode.daily else []
        replay = [self.button("p", "Replay", "toggle_replay")] if self.game.is_puzzle else []
        return [*share, self.button("n", self.new_label, "new_game"), *replay]

    def button(self, key: str, label: str, call: str) -> Text:
        return key_button(self.theme, key, label, call)

    # Dialogs, switches and the clipboard.

    def open(self, mode: str, launch: Launch, then: Callable[[Launch], None] | None = None) -> None:
        self.screen.open(self.game.name, mode, launch, then)

    def toggle(self, setting: Setting) -> None:
        """Flip a switch on which no search depends."""
        self.settings.set(setting.name, not self.settings[setting.name])
        self.referee.proceed()

    def copy(self, text: str) -> None:
        self.screen.app.copy_to_clipboard(text)
        self.referee.say(f"Copied: {text}")

    def paste(self, text: str) -> None:
        """Raises GameError."""
        self.use_position(self.mode.read_position(text))

    def use_position(self, start: Any) -> None:
        """One that was pasted or typed."""
        self.mode.begin_at(start)

    def action_type_move(self) -> None:
        def check(text: str) -> str:
            self.mode.read_move(text)
            return text  # to be read again: the engine may move before it is used

        moves = self.game.moves(self.state)
        example = f"Such as {self.game.format_move(self.state, moves[0])}" if moves else ""
        dialog = Ask("Type a move", check, message=example)
        self.screen.ask(dialog, lambda text: self.referee.attempt(self.mode.read_move(text)))

    def action_choose_algorithm(self) -> None:
        setting = self.settings.setting("algorithm")
        choose_algorithm(self.screen, self.referee, setting, "The engine's algorithm", self.first_algorithms)

    def action_copy_position(self) -> None:
        self.copy(self.game.format(self.state))

    def action_type_position(self) -> None:
        dialog = Ask("Paste or type a position", self.mode.read_position, self.game.format(self.state))
        self.screen.ask(dialog, self.use_position)

    def action_share(self) -> None:
        self.referee.save()
        if (saved := self.mode.saved) and saved.result:
            self.copy(share_line(saved))
        else:
            self.referee.say("Finish the game first.")

    def action_export(self) -> None:
        text = Replay.of(self.playthrough).to_text()
        save_as(self.screen, "Export a replay", self.game.name + SUFFIX, text)

    def action_lab(self) -> None:
        self.referee.note_help()  # the lab solves the position
        self.screen.post_message(OpenLab(self.game.name, self.state))
