"""A game for one, with a par to beat and a solver to watch."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from arcade.background.jobs import Scope
from arcade.drawing.text import counted, finding, puzzle_summary, sentence
from arcade.referee import actions
from arcade.referee.engine import ENGINE, WHOLE_LINE, on_all_cores
from arcade.referee.launch import Launch
from arcade.referee.mode import Move, State
from arcade.referee.referee import Activity, Referee
from arcade.referee.searching import Searching
from arcade.storage.store import SavedGame
from engines.core import Limits, Outcome, Progress, Result
from engines.core.query import Query

_PAR = "par"
_PAR_LIMITS = Limits(time=20, memory=1024)


class Puzzle(Searching[State, Move]):
    """Par is sought by the default algorithm, beside whatever else the engine does."""

    actions = actions.of_a_game(actions.SOLVE)

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self.par = self.saved.par if self.saved else None
        self.par_result: Result[Move] | None = None
        self.par_progress = Progress()
        self._finding = self._solution_note = ""

    def query(self) -> Query:
        return on_all_cores(super().query())

    def advance(self) -> None:
        if self.par_result is None:
            self.jobs.ensure(_PAR, self._seek_par, Scope.GAME)

    async def _seek_par(self) -> None:
        query, self.par_progress = Query(self.game, self.playthrough.start, limits=_PAR_LIMITS), Progress()
        activity = "finding par" if self.shows_par else ""
        self.par_found(await self.engine.search(query, activity, progress=self.par_progress))

    @property
    def shows_par(self) -> bool:
        return True

    def par_found(self, result: Result[Move]) -> None:
        self.par_result, self.par = result, len(result.moves) if result.status == "solved" else None
        self.referee.proceed()

    @property
    def par_is_proven(self) -> bool:
        return self.par_result is not None and self.par_result.optimal

    def par_text(self) -> str:
        """Par, claiming no more than is proven."""
        if (found := self.par_result) is None:
            return "unknown" if self.referee.activity is Activity.HALTED else "…"
        if found.status == "solved":
            return f"{'optimal' if found.optimal else 'best known'} {self.par}"
        return "no solution" if found.status == "unsolvable" else f"at least {found.lower_bound}"

    def verdict(self, outcome: Outcome) -> str:
        if outcome.winner is None:
            return sentence(outcome.reason)
        moves, par = self.playthrough.cursor, self.par
        solved = f"Solved in {counted(moves, 'move')}"
        if par is None:
            return f"{solved}."
        if moves == par:
            return f"{solved}: {'perfect' if self.par_is_proven else 'par'}."
        return f"{solved}, {abs(moves - par)} {'over' if moves > par else 'under'} par."

    def row(self) -> SavedGame:
        return replace(super().row(), par=self.par)

    def news(self) -> str:
        return self._finding if ENGINE in self.jobs else self._solution_note if self.referee.replaying else ""

    def find_solution(
        self, query: Query, use: Callable[[Result[Move]], None], activity: str, line: int = WHOLE_LINE
    ) -> None:
        """`use` gets a solution from the board. Anything else is explained."""

        async def find() -> None:
            result = await self.sight.search(query, activity, line=line)
            if result.optimal and not self.playthrough.cursor and not self.par_is_proven:
                self.jobs.cancel(_PAR)
                self.par_found(result)
            if result.status == "solved":
                use(result)
            elif result.stopped_by == "depth" and result.lower_bound:
                within = counted(query.limits.depth or 0, "move")
                self.referee.say(f"There is no solution within {within}. Press ] to search deeper.", bad=True)
            else:
                self.referee.say(sentence(finding(result, query)), bad=True)

        if self.playthrough.outcome:
            self.referee.say("The game is over. Undo or restart, then ask again.")
        else:
            self.referee.seek(self.playthrough.cursor)
            self.referee.note_help()
            self._finding = f"{activity.capitalize()}…"
            self.jobs.start(ENGINE, find)

    def action_solve(self) -> None:
        """A finished game is solved from its start, and stays in the records as it was."""
        if self.playthrough.outcome:
            self.referee.seek(0)
        self.find_solution(self.query(), self._show_solution, "solving")

    def _show_solution(self, result: Result[Move]) -> None:
        self._solution_note = sentence(f"The engine's way: {puzzle_summary(result)}")
        line = self.line_after(result.moves)
        self.referee.set_line(line, max(len(line) - len(result.moves), 0), activity=Activity.REPLAYING)

    def line_after(self, moves: Sequence[Move]) -> list[Move]:
        """The whole game, if these moves are made next."""
        return [*self.playthrough.played, *moves]

    def action_toggle_replay(self) -> None:
        self._solution_note = ""
        super().action_toggle_replay()

    def show_a_search(self) -> None:
        if not self.playthrough.outcome:
            self.action_hint()

    def hint_query(self) -> Query:
        return self.query()

    def action_hint(self) -> None:
        self.find_solution(self.hint_query(), self.show_hint, "finding a hint", line=0)

    def show_hint(self, result: Result[Move], last: str = "it is the last move") -> None:
        self.referee.hint, *rest = result.moves
        self.referee.say("Try ", self.referee.hint, f": then {len(rest)} more." if rest else f": {last}.")
