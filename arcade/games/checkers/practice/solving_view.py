"""What the screens of problems, lessons and kept mistakes share: the task, and the word on each try."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich.text import Text

from arcade.drawing.text import counted, printable
from arcade.games.checkers.practice.solving import Solving
from arcade.games.checkers.view import ANALYSE, CheckersView
from arcade.ui.widgets.base import Key, spread
from engines.checkers.state import SIDES

AnySolving = TypeVar("AnySolving", bound=Solving)
LIST_KEY: Key = ("b", "List", "browse")
ANALYSE_KEY: Key = ("a", "Analyse", ANALYSE.call)


def paragraph(text: str, width: int, style: str = "") -> Iterator[Text]:
    return (Text(line, style) for line in textwrap.wrap(printable(text), width, break_on_hyphens=False))


class SolvingView(CheckersView[AnySolving]):
    def hinted_squares(self) -> Sequence[int]:
        return super().hinted_squares()[: 1 if self.mode.hints == 1 else None]

    def status(self) -> Text | str:
        is_waiting = self.mode.is_judging and self.playthrough.at_end
        return Text("Judging your move…", self.theme.muted) if is_waiting else super().status()

    def prompt(self) -> Text | str:
        judgement = self.mode.judgement
        if not self.playthrough.at_end:
            return f"{SIDES[self.state.turn]} to move."
        if self.playthrough.cursor == 0 or not judgement:
            return f"{self.mode.problem.task}."
        if judgement.verdict != "right":
            return judgement.reason
        return Text.assemble((judgement.reason, self.theme.good), "" if self.mode.refusal() else " Go on.")

    def tally(self, progress: str, width: int) -> Text:
        """How far the set has got, and the wrong tries at this one."""
        misses = counted(self.mode.wrong_tries, "miss", "misses") if self.mode.wrong_tries else ""
        return spread(Text(progress, self.theme.muted), Text(misses, self.theme.bad), width)

    def action_take_over(self) -> None:
        launch = self.mode.playing_on(self.playthrough.played, self.mode.problem.solver)
        self.referee.note_help()
        self.open("play", launch)
