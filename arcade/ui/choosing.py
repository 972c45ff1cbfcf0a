"""Choosing an algorithm from a list, which has room for the descriptions that the settings pane has not."""

from collections.abc import Collection
from typing import Any

from textual.binding import Binding

from arcade.drawing.text import sentence
from arcade.inputs.algorithms import algorithms_folder
from arcade.referee.algorithms import own_algorithms
from arcade.referee.referee import Referee
from arcade.storage.home import home_folder
from arcade.storage.settings import Setting
from arcade.ui.dialogs import Choose
from arcade.ui.screen import ArcadeScreen

_MORE = -1


class _ShortList(Choose):
    BINDINGS = [Binding("m", "more", show=False)]

    def action_more(self) -> None:
        self.answer(_MORE)


def choose_algorithm(
    screen: ArcadeScreen, referee: Referee[Any], setting: Setting, heading: str, first: Collection[str] = ()
) -> None:
    """The person's own are always listed. If some of the others come `first`, the rest are one key away."""
    game, present = referee.mode.game, referee.settings[setting.name]
    every = setting.values(present)
    values = [each for each in every if not first or each in (*first, present) or each not in setting.choices]
    rows = [
        (each if each in game.algorithms else setting.name_of(each), setting.explain(each)) for each in values
    ]
    if rest := len(every) - len(values):
        rows.append(("m More…", f"{rest} other strategies"))
    width = max(len(name) for name, _ in rows) + 2
    problems = " ".join(map(sentence, own_algorithms(game).problems))
    invitation = f"Your own, written with `arcade new`, go in {algorithms_folder(home_folder())}"

    def chosen(index: int) -> None:
        if index in range(len(values)):
            referee.set(setting, values[index])
        else:
            choose_algorithm(screen, referee, setting, heading)

    lines = [name.ljust(width) + words for name, words in rows]
    dialog = (_ShortList if rest else Choose)(
        heading, lines, problems or invitation, at=values.index(present)
    )
    screen.ask(dialog.add_class("-broad", "-wrapping"), chosen)
