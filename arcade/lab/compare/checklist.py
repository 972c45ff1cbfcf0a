"""The list on which algorithms are ticked. Textual's SelectionList shows a tick by colour alone."""

from collections.abc import Collection, Sequence

from rich.text import Text
from textual.binding import Binding
from textual.widgets import OptionList

from arcade.drawing.text import printable
from arcade.lab.compare.plan import Entrant
from arcade.ui.widgets.lists import ChoiceList
from engines.core.query import AnyGame, description_of


class Checklist(ChoiceList):
    BINDINGS = [Binding("space", "select", show=False)]

    def __init__(self, game: AnyGame) -> None:
        super().__init__(classes="panel")
        self.entrants: Sequence[Entrant] = ()
        self._game = game
        self._ticked: set[Entrant] = set()

    @property
    def ticked(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant in self._ticked]

    def offer(self, entrants: Sequence[Entrant], ticked: Collection[Entrant]) -> None:
        self.entrants, self._ticked = entrants, set(ticked)
        self.set_options(map(self._prompt, entrants))
        self.highlighted = 0
        self._count()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option not in self.options:  # the list has been replaced since
            return
        entrant = self.entrants[event.option_index]
        self._ticked ^= {entrant}
        self.replace_option_prompt_at_index(event.option_index, self._prompt(entrant))
        self._count()

    def _count(self) -> None:
        self.border_title = f"Algorithms: {len(self._ticked)} ticked"

    def _prompt(self, entrant: Entrant) -> Text:
        name = entrant.label.ljust(max(len(other.label) for other in self.entrants) + 2)
        about = description_of(self._game, entrant.algorithm)
        if entrant.depth:
            about = f"{entrant.algorithm} at depth {entrant.depth}"
        box = (f"[x] {name}", "bold") if entrant in self._ticked else f"[ ] {name}"
        return Text.assemble(box, (printable(about), "dim"))
