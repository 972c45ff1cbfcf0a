"""A game for one, with a par to beat and a solver to watch."""

from collections.abc import Callable

from rich.text import Text

from arcade.drawing.text import counted, puzzle_summary, sentence
from arcade.inputs.queries import Query
from arcade.play.board_screen import Move, State
from arcade.play.game_screen import GameScreen
from arcade.play.runner import Runner
from arcade.referee.launch import Launch
from arcade.ui.widgets.base import key_button
from engines.core import Limits, Outcome, Result

_PAR_LIMITS = Limits(time=20, memory=1024)


class PuzzleScreen(GameScreen[State, Move]):
    """Par is sought once for each start, by the default algorithm, beside whatever else the engine does."""

    def __init__(self, launch: Launch) -> None:
        self.par: Result[Move] | None = None
        self._par_is_due = True
        self._solution_note = ""  # shown while the engine's solution replays
        super().__init__(launch)
        self.par_engine = Runner(self, self.game, self.engine_panel)

    def par_query(self) -> Query:
        return Query(self.game, self.playthrough.start, limits=_PAR_LIMITS)

    def par_found(self, result: Result[Move]) -> None:
        self.par = result
        self.sitting.par = len(result.moves) if result.status == "solved" else None
        self.save()
        self.refresh_view()

    def par_text(self) -> str:
        """Par, claiming no more than is proven."""
        if self.par is None:
            return "…" if self.par_engine.busy or self._par_is_due else "unknown"
        if self.par.status == "solved":
            return f"{'optimal' if self.par.optimal else 'best known'} {len(self.par.moves)}"
        return "no solution" if self.par.status == "unsolvable" else f"at least {self.par.lower_bound}"

    def sat_down(self) -> None:
        self.par = None
        self._par_is_due = True

    def proceed(self) -> None:
        if self._par_is_due and not self.par_engine.busy:
            self._par_is_due = False
            self.par_engine.search(self.par_query(), self.par_found, "finding par", show_line=False)

    def interrupt(self) -> None:
        super().interrupt()
        self._par_is_due = self._par_is_due or self.par_engine.busy
        self.par_engine.cancel()

    def verdict(self, outcome: Outcome) -> str:
        if outcome.winner is None:
            return sentence(outcome.reason)
        moves, par = self.playthrough.cursor, self.sitting.par
        solved = f"Solved in {counted(moves, 'move')}"
        if par is None:
            return f"{solved}."
        if moves == par:
            return f"{solved}: {'perfect' if self.par and self.par.optimal else 'par'}."
        return f"{solved}, {abs(moves - par)} {'over' if moves > par else 'under'} par."

    def closing_buttons(self) -> list[Text]:
        return [*super().closing_buttons(), key_button(self.look, "p", "Replay", "toggle_replay")]

    def action_solve(self) -> None:
        self.find_solution(self.show_solution, "solving")

    def action_hint(self) -> None:
        self.find_solution(self.show_hint, "finding a hint", show_line=False)

    def find_solution(
        self, use: Callable[[Result[Move]], None], activity: str, *, show_line: bool = True
    ) -> None:
        """Search from the board by the settings. `use` gets a solution; anything else is explained."""

        def done(result: Result[Move]) -> None:
            if result.status == "solved":
                self.sitting.assisted = True
                use(result)
            else:
                self.say(sentence(puzzle_summary(result)), bad=True)

        if self.playthrough.outcome:
            self.say("The game is over. Undo or restart, then ask again.")
        else:
            self.action_seek(self.playthrough.cursor)
            self.engine.search(self.engine_query(), done, activity, show_line=show_line)
            self.say(f"{activity.capitalize()}…")

    def show_solution(self, result: Result[Move]) -> None:
        self.playthrough.continue_with(result.moves)
        self._solution_note = sentence(f"The engine's way: {puzzle_summary(result)}")
        self.start_replay()

    def show_hint(self, result: Result[Move]) -> None:
        self.hint = result.moves[0]
        rest = f"then {len(result.moves) - 1} more" if result.moves[1:] else "it is the last move"
        self.say(f"Try {self.game.format_move(self.state, self.hint)}: {rest}.")

    def status(self) -> Text | str:
        if not self.replaying:
            self._solution_note = ""
        return self._solution_note or super().status()
