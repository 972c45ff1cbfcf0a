"""What the views of Watch share: a few words on the search, taking over, and the tour of all games."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap
from typing import Any, TypeVar

from rich.text import Text

from arcade.drawing.text import counted, printable, valuation
from arcade.referee.actions import Action
from arcade.referee.referee import Activity
from arcade.referee.watch import Watch
from arcade.ui.host import OpenMode, TourOn
from arcade.ui.view import View
from arcade.ui.widgets.base import spread

AnyWatch = TypeVar("AnyWatch", bound=Watch[Any, Any])
_RANKED_MOVES = {False: 4, True: 7}  # by whether the terminal is tall


class WatchView(View[AnyWatch]):
    """Put it before the game's own view of a board, among the bases."""

    help_page = "watch"
    panel_title = "Watch"
    actions: Sequence[Action] = ()
    _has_left = False

    def legend(self) -> Text | str:
        """What the marks of a search mean on this board."""
        raise NotImplementedError

    def heading(self) -> str:
        return f"{self.game.title} ▸ Watch"

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        theme, setting = self.theme, self.settings.setting("algorithm")
        search = self.mode.engine.shown
        algorithm = search.query.algorithm if search and search.query else self.settings[setting.name]
        yield Text(printable(algorithm), f"bold {theme.accent}")
        yield from (Text(line, theme.muted) for line in wrap(setting.explain(algorithm), width, max_lines=4))
        if not self.game.is_puzzle:
            yield from self._ranking(width)

    def _ranking(self, width: int) -> Iterator[Text]:
        """The best first moves so far. The lines are kept, so that nothing below shifts."""
        theme, snapshot, count = (
            self.theme,
            self.mode.snapshot(),
            _RANKED_MOVES[self.screen.has_class("-tall")],
        )
        ranked = sorted(snapshot.values if snapshot else (), key=lambda value: -value.score)[:count]
        yield Text()
        for value in ranked:
            ink = "bold" if value.score == ranked[0].score else theme.muted
            move = Text(self.game.format_move(self.state, value.moves[0]), ink)
            yield spread(move, Text(valuation(value), ink), width)
        yield from [Text()] * (count - len(ranked))

    def status(self) -> Text | str:
        if self.referee.activity is Activity.HALTED:
            buttons = self.button("s", "Go on", "go_on"), self.button("t", "Take over", "take_over")
            return Text("  ").join([Text("Stopped."), *buttons])
        if outcome := self.playthrough.outcome:
            return self.banner(self.mode.verdict(outcome), None)
        if self.referee.replaying:
            return f"The way that it found, in {counted(len(self.playthrough.moves), 'move')}."
        return self.legend()

    def closing_buttons(self) -> list[Text]:
        return [self.button("t", "Try it yourself", "take_over")]

    def update(self) -> None:
        if self.mode.has_had_its_turn:
            self._leave(TourOn(self.game.name, self.mode.next_stop()))

    def clicked(self, x: int, y: int) -> None:
        self.referee.say(self.mode.refusal())

    def action_take_over(self) -> None:
        self._leave(OpenMode(self.game.name, "play", self.mode.taken_over(), replaces=True))

    def _leave(self, asked: OpenMode | TourOn) -> None:
        if self.screen.is_active and not self._has_left:
            self._has_left = True
            self.screen.app.post_message(asked)
