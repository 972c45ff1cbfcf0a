"""Color Walk alone, on the screen."""

from collections.abc import Iterable

from rich.text import Text

from arcade.games.colorwalk import flood_it, panel
from arcade.games.colorwalk.solo import Solo
from arcade.games.colorwalk.view import WalkView
from engines.colorwalk import State


class SoloView(WalkView[Solo]):
    mode_class = Solo
    help_page = "colorwalk"

    def flood_colour(self, state: State) -> int | None:
        return flood_it.flood_colour(state) if self.mode.is_flood_it else None

    def goal(self, start: str) -> str:
        if self.mode.is_flood_it:
            return f"Flood the board with one colour in {self.mode.limit} moves, from the {start}."
        return super().goal(start)

    def heading(self) -> str:
        return super().heading() + " ▸ Flood-It" * self.mode.is_flood_it

    def standing_lines(self, width: int) -> Iterable[Text]:
        yield panel.progress_line(self.theme, "Clear", self.state, self.theme.good, width)
        yield self.moves_line(width)

    def key_line(self) -> Text:
        return panel.key_pair(
            self.theme, ("A", "Strategy", "choose_algorithm"), ("a", "Step", "step_strategy")
        )

    def remark(self) -> Text:
        if not (remark := super().remark()) or not self.mode.has_stepped:
            return remark
        step, run = self.button("a", "Step", "step_strategy"), self.button("s", "Let it run", "solve")
        return Text("  ").join([remark, step, run])
