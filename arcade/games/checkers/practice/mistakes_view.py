"""A kept mistake on the screen, with where it came from and when it comes back."""

from collections.abc import Iterable

from rich.text import Text

from arcade.drawing.text import counted
from arcade.games.checkers.practice.mistakes import NONE_DUE, Mistakes
from arcade.games.checkers.practice.solving_view import ANALYSE_KEY, LIST_KEY, SolvingView, paragraph
from arcade.games.checkers.view import ANALYSE, CheckersView
from arcade.referee.actions import Action
from arcade.storage.drills import Drill
from arcade.ui.dialogs import Choose
from arcade.ui.widgets.base import key_lines
from engines.checkers.state import SIDES
from engines.core import GameError

_HOW_TO_GET_SOME = (
    "Play a game, and press R to review it. Each of your clear mistakes is kept, "
    "and comes back here the next day as a problem."
)


class MistakesView(SolvingView[Mistakes]):
    mode_class = Mistakes
    help_page = "checkers-problems"
    panel_title = "Your mistakes"
    new_label = "Next"
    actions = (*CheckersView.actions, ANALYSE, Action("b", "browse", "List the mistakes, due or not"))

    def heading(self) -> str:
        return f"{super().heading()} ▸ Your mistakes"

    def prompt(self) -> Text | str:
        if not (drill := self.mode.drill):
            return NONE_DUE
        if self.playthrough.moves:
            return super().prompt()
        return self.phrase(f"{SIDES[self.state.turn]} to play. Find a better move than your {drill.played}.")

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        drill, drills = self.mode.drill, self.mode.drills
        if drill:
            yield from paragraph(f"Find a better move than {drill.played}", width, "bold")
            yield from paragraph(f"{drill.source}.", width)
            if self.mode.is_marked:
                fate = (
                    f"It comes back {self._when(drill)}." if drill.due else "Learnt: it will not come back."
                )
                yield from paragraph(fate, width, self.theme.accent)
        elif drills:
            early = "Choose one from the list to practise it early."
            yield from paragraph(f"None is due. The next comes back {self._when(drills[0])}. {early}", width)
        else:
            yield from paragraph(_HOW_TO_GET_SOME, width)
            return
        yield self.tally(f"{len(self.mode.due)} due, {len(drills)} kept", width)
        yield from key_lines(self.theme, [LIST_KEY, *[ANALYSE_KEY] * bool(drill)], width)

    def _when(self, drill: Drill) -> str:
        days = (drill.due - self.mode.today()).days if drill.due else 0
        return "today" if days <= 0 else "tomorrow" if days == 1 else f"in {counted(days, 'day')}"

    def action_browse(self) -> None:
        if not (drills := self.mode.drills):
            raise GameError("no mistake has been kept yet")
        names = [f"{self._when(drill):<11}{drill.source.partition(' (')[0]}" for drill in drills]
        self.screen.ask(Choose("Your mistakes", names), lambda place: self.mode.choose(drills[place]))
