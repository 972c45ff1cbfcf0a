"""Choosing a setting's value from a list, which has room for the descriptions that the pane has not."""

from collections.abc import Collection
from typing import Any

from textual.binding import Binding

from arcade.storage.settings import Setting
from arcade.ui.dialogs import Choose
from arcade.ui.view import View

_MORE = -1


class _ShortList(Choose):
    BINDINGS = [Binding("m", "more", show=False)]

    def action_more(self) -> None:
        self.answer(_MORE)


def choose_value(view: View[Any], setting: Setting, heading: str, first: Collection[Any] = ()) -> None:
    """If some values come `first`, the rest are one key away."""
    present = view.settings[setting.name]
    values = [value for value in setting.choices if not first or value in first or value == present]
    names = [value if value in view.game.algorithms else setting.choices[value] for value in values]
    width = max(map(len, names)) + 2
    lines = [f"{name:<{width}}{setting.explain(value)}" for name, value in zip(names, values, strict=True)]

    def chosen(index: int) -> None:
        if index in range(len(values)):
            view.referee.set(setting, values[index])
        else:
            choose_value(view, setting, heading)

    if rest := len(setting.choices) - len(values):
        dialog: Choose = _ShortList(
            heading, [*lines, f"{'m More…':<{width}}{rest} other strategies"], at=values.index(present)
        )
    else:
        dialog = Choose(heading, lines, at=values.index(present))
    view.screen.ask(dialog.add_class("-broad"), chosen)
