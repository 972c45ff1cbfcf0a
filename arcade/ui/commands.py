"""A game screen's dialogs and clipboard: typing a move, choosing an algorithm, copying and exporting."""

from collections.abc import Collection
from typing import Any, Generic

from textual.binding import Binding

from arcade.drawing.text import sentence
from arcade.inputs.algorithms import algorithms_folder
from arcade.referee.launch import OpenLab
from arcade.referee.referee import Referee
from arcade.referee.tuning import own_algorithms
from arcade.storage.home import home_folder
from arcade.storage.records import share_line
from arcade.storage.replay import SUFFIX, Replay
from arcade.storage.settings import Setting
from arcade.ui.board import BoardView, Shown
from arcade.ui.dialogs import Ask, Choose
from arcade.ui.saving import save_as
from engines.core import GameError
from engines.core.options import pick
from engines.core.query import declared_options

_MORE = -1


class AskMove(Ask[str]):
    """Unlike other dialogs, it does not stop a duel's clock."""


class _ShortList(Choose):
    BINDINGS = [Binding("m", "more", show=False)]

    def action_more(self) -> None:
        self.answer(_MORE)


class Commands(Generic[Shown]):
    def __init__(self, board: BoardView[Shown]) -> None:
        self.board, self.screen, self.referee, self.game = board, board.screen, board.referee, board.game

    @property
    def mode(self) -> Shown:
        return self.referee.mode

    def action_lab(self) -> None:
        self.referee.open(OpenLab(start=self.mode.state))

    # Positions.

    def read_position(self, text: str) -> Any:
        return read_position(self.referee, text)

    def paste(self, text: str) -> None:
        """Raises GameError."""
        self.use_position(self.read_position(text))

    def use_position(self, start: Any) -> None:
        """One that was pasted or typed."""
        self.mode.begin_at(start)

    def action_type_position(self) -> None:
        dialog = Ask("Paste or type a position", self.read_position, self.game.format(self.mode.state))
        self.screen.ask(dialog, self.use_position)

    def action_copy_position(self) -> None:
        copy(self.board, self.game.format(self.mode.state))

    # Moves and games.

    def action_type_move(self) -> None:
        def check(text: str) -> str:
            self.mode.read_move(text)
            return text  # to be read again: the engine may move before it is used

        moves = self.game.moves(self.mode.state)
        example = f"Such as {self.game.format_move(self.mode.state, moves[0])}" if moves else ""
        dialog = AskMove("Type a move", check, message=example)
        self.screen.ask(dialog, lambda text: self.referee.attempt(self.mode.read_move(text)))

    def action_share(self) -> None:
        self.referee.save()
        if (saved := self.mode.saved) and saved.result:
            copy(self.board, share_line(saved))
        else:
            self.referee.say("Finish the game first.")

    def action_export(self) -> None:
        text = Replay.of(self.mode.playthrough).to_text()
        save_as(self.screen, "Export a replay", self.game.name + SUFFIX, text)

    # Algorithms.

    def action_choose_algorithm(self) -> None:
        self.choose_algorithm(self.referee.settings.setting("algorithm"), "The engine's algorithm")

    def choose_algorithm(self, setting: Setting, heading: str, first: Collection[str] = ()) -> None:
        """If some come `first`, the rest are one key away. A person's own are always listed."""
        game, present = self.game, self.referee.settings[setting.name]
        every = setting.values(present)
        values = [
            each for each in every if not first or each in (*first, present) or each not in setting.choices
        ]
        rows = [
            (each if each in game.algorithms else setting.name_of(each), setting.explain(each))
            for each in values
        ]
        if rest := len(every) - len(values):
            rows.append(("m More…", f"{rest} other strategies"))
        width = max(len(name) for name, _ in rows) + 2
        problems = " ".join(map(sentence, own_algorithms(game).problems))
        invitation = f"Your own, written with `arcade new`, go in {algorithms_folder(home_folder())}"

        def chosen(index: int) -> None:
            if index in range(len(values)):
                self.referee.change_setting(setting, values[index])
            else:
                self.choose_algorithm(setting, heading)

        lines = [name.ljust(width) + words for name, words in rows]
        dialog = (_ShortList if rest else Choose)(
            heading, lines, problems or invitation, at=values.index(present)
        )
        self.screen.ask(dialog.add_class("-broad", "-wrapping"), chosen)


def copy(board: BoardView[Any], text: str) -> None:
    board.screen.app.copy_to_clipboard(text)
    board.referee.say(f"Copied: {text}")


def read_position(referee: Referee[Any], text: str) -> Any:
    """By the rules in the settings if the text allows them, or else by those that the text implies."""
    rules = pick(declared_options(referee.mode.game).rules, referee.settings.options())
    try:
        return referee.mode.game.parse(text, **rules)
    except GameError:
        return referee.mode.game.parse(text)
