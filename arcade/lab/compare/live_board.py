"""The board beside a comparison."""

from functools import reduce
from typing import Any

from arcade.drawing import Canvas, Theme
from arcade.drawing.text import counted, printable
from arcade.games import spec_of
from arcade.lab.compare.comparison import Comparison
from arcade.lab.compare.plan import Entrant
from arcade.lab.compare.trials import Trial

_FRAMES_A_SOLUTION = 12


class LiveBoard:
    """Most puzzles are solved within a frame, so the latest solution is played through instead."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison, self._game = comparison, comparison.plan.game
        self._trial: Trial | None = None
        self._made = 0
        self._state: Any = None
        self._captions = ("", "")

    def advance(self, *, animate: bool) -> None:
        """Go on by one frame of the run."""
        latest, trial = self._comparison.latest, self._trial
        if animate and trial and self._made < len(trial.moves):
            for move in trial.moves[self._made :][: len(trial.moves) // _FRAMES_A_SOLUTION + 1]:
                self._made += 1
                self._show(self._game.play(self._state, move), trial.entrant, f"move {self._made}")
        elif animate and self._game.is_puzzle and latest and latest is not trial:
            self._trial, self._made = latest, 0
            self._show(latest.position.state, latest.entrant, f"position {latest.position.id}")
        elif searches := self._comparison.searches[:1]:
            self._show(searches[0].state, searches[0].entrant, "searching")

    def rest_on(self, trial: Trial | None) -> None:
        """Show a row's best game: a puzzle as it began, and any other as it ended."""
        if trial:
            game = self._game
            state = reduce(game.play, () if game.is_puzzle else trial.moves, trial.position.state)
            self._show(state, trial.entrant, f"best: {describe(trial, game.is_puzzle)}")

    def draw(self, width: int, height: int, theme: Theme) -> Canvas:
        if self._state is None:
            return Canvas(0, 0)
        board = spec_of(self._game.name).draw(self._state, width, height - len(self._captions), theme)
        return board.captioned(self._captions, width, height, theme.muted)

    def _show(self, state: Any, entrant: Entrant, caption: str) -> None:
        self._state, self._captions = state, (entrant.label, printable(caption))


def describe(trial: Trial, is_puzzle: bool) -> str:
    if trial.opponent:
        return f"{trial.verdict} against {trial.opponent.label}"
    length = f"{counted(len(trial.moves), 'move')}, " if is_puzzle else ""
    return f"{length}{counted(trial.states, 'state')}"
