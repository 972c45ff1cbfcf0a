"""Color Walk alone: against par, within a limit if you like, with the strategies to step through."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from arcade.drawing.text import counted
from arcade.games.colorwalk import panel
from arcade.games.colorwalk.new_board import shape_text
from arcade.games.colorwalk.review_screen import ReviewingScreen
from arcade.games.colorwalk.settings import ALGORITHM, BOARD, DEPTH, LIMIT, TIME, WIDTH
from arcade.inputs.queries import Query
from arcade.ui.widgets.base import key_button
from engines.colorwalk import rules
from engines.core import Outcome


class SoloScreen(ReviewingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "step_strategy", "Let the strategy make one pick", show=False),
        Binding("A", "choose_strategy", "Choose the strategy", show=False),
    ]

    help_page = "colorwalk"
    own_settings = (ALGORITHM, DEPTH, TIME, LIMIT, *BOARD, WIDTH)

    def sat_down(self) -> None:
        super().sat_down()
        self._plan: tuple[Query, Sequence[int]] | None = None  # the rest of the line being stepped through

    def level(self) -> str:
        return shape_text(self.state)

    @property
    def limit(self) -> int | None:
        allowance: int | None = self.settings[LIMIT.name]
        return None if allowance is None or self.sitting.watching else len(self.best_line) + allowance

    def attempt(self, move: int) -> bool:
        """Only the last move allowed ends a game: a limit set or tightened behind the person does not."""
        made = super().attempt(move)
        if made and self.playthrough.cursor == self.limit and (left := rules.cells_left(self.state)):
            self.playthrough.declared = Outcome(None, f"out of moves, with {counted(left, 'cell')} left")
            self.refresh_view()
        return made

    def standing_lines(self, width: int) -> Iterable[Text]:
        look, made, limit = self.look, self.playthrough.cursor, self.limit
        is_spent = limit is not None and made >= limit and rules.cells_left(self.state)
        moves = Text.assemble((str(made), f"bold {look.bad if is_spent else look.text}"))
        yield panel.progress_line(look, "Clear", self.state, look.good, width)
        yield panel.figure(look, "Moves", moves if limit is None else moves.append(f" of {limit}"), width)

    def play_key_lines(self) -> Iterable[Text]:
        step, choose = ("a", "Step", "step_strategy"), ("A", "Strategy", "choose_strategy")
        yield panel.key_pair(self.look, choose, step)

    def action_choose_strategy(self) -> None:
        self.choose_from(ALGORITHM, "The strategy that steps, hints and solves")

    def action_step_strategy(self) -> None:
        if self._plan and self._plan[0] == self.engine_query() and self._plan[1]:
            self._step(self._plan[1])
        else:
            self.find_solution(lambda result: self._step(result.moves), "thinking")

    def _step(self, line: Sequence[int]) -> None:
        cells = counted(panel.gain(self.state, line[0]), "cell")
        if self.attempt(line[0]) and not self.playthrough.outcome:
            self._plan = self.engine_query(), line[1:]
            picked = Text.assemble(f"{self.settings[ALGORITHM.name]} picks ", self.swatch(line[0]))
            step = key_button(self.look, "a", "Step", "step_strategy")
            run = key_button(self.look, "s", "Let it run", "solve")
            self.say(Text.assemble(picked, f" and clears {cells}.  ", step, "  ", run))
