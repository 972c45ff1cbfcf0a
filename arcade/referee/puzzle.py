"""A game for one, with a par to beat and a solver to watch."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from arcade.background.jobs import Scope
from arcade.drawing.text import counted, finding, sentence
from arcade.referee import actions
from arcade.referee.engine import CORES, WHOLE_LINE, EngineRun
from arcade.referee.launch import Launch
from arcade.referee.mode import Mode, Move, Part, State
from arcade.referee.referee import ENGINE, Activity, Referee
from arcade.referee.tuning import Tuning, algorithm_setting
from arcade.storage.settings import Setting, depth_setting, time_setting
from arcade.storage.store import SavedGame
from engines.core import Limits, Outcome, Progress, Result
from engines.core.query import Query

_PAR = "par"
_PAR_LIMITS = Limits(time=20, memory=1024)


class Par(Part):
    """The length of the shortest solution known. The default algorithm seeks it while a person plays."""

    def __init__(self, mode: Mode[Any, Any]) -> None:
        self.mode = mode
        self._known = self.known_in_advance()
        self.length = self._known or (mode.saved.par if mode.saved else None)
        self.result: Result[Any] | None = None  # once the search has ended
        self.progress = Progress()

    def known_in_advance(self) -> int | None:
        return self.mode.ladder_board.par if self.mode.ladder_board else None

    @property
    def is_shown(self) -> bool:
        return True

    @property
    def is_proven(self) -> bool:
        return bool(self._known or (self.result and self.result.optimal))

    def advance(self) -> None:
        if self.result is None:
            self.mode.jobs.ensure(_PAR, self._seek, Scope.GAME)

    async def _seek(self) -> None:
        mode, self.progress = self.mode, Progress()
        query = Query(mode.game, mode.playthrough.start, limits=_PAR_LIMITS)
        search = EngineRun(_PAR * self.is_shown, query, progress=self.progress)
        mode.engine.lasting = search if self.is_shown else None
        self.found(await mode.engine.carry_out(search))

    def found(self, result: Result[Any]) -> None:
        self.result, self.length = result, len(result.moves) if result.status == "solved" else None
        self.mode.referee.proceed()

    def text(self) -> str:
        """It claims no more than is proven."""
        if self.is_proven:
            return str(self.length)
        if (found := self.result) is None:
            return "unknown" if self.mode.referee.activity is Activity.HALTED else "…"
        if found.status == "solved":
            return f"{self.length}, so far"
        return "no solution" if found.status == "unsolvable" else f"at least {found.lower_bound}"

    def saving(self, row: SavedGame) -> SavedGame:
        return replace(row, par=self.length)


class Puzzle(Mode[State, Move]):
    tuning_class: ClassVar[type[Tuning]] = Tuning
    par_class: ClassVar[type[Par]] = Par
    last_move_hint: ClassVar[str] = "it is the last move"
    actions = actions.OF_A_GAME

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self.tuning = self.add(self.tuning_class(self, threads=CORES))
        self.par = self.add(self.par_class(self))
        self._finding = self._solution_note = ""
        self.engines_line: list[Move] = []  # the whole game, as the engine last left it

    @property
    def is_rated(self) -> bool:
        return not self.is_replay

    @property
    def is_engines_finish(self) -> bool:
        return self.engines_line == self.playthrough.moves

    @classmethod
    def all_settings(cls) -> tuple[Setting, ...]:
        depth = depth_setting("The longest solution that it tries, in moves", 30, unset="any")
        return cls.own_settings or (depth, algorithm_setting(cls.game), time_setting(30))

    def verdict(self, outcome: Outcome) -> str:
        if outcome.winner is None:
            return sentence(outcome.reason)
        moves, par = self.playthrough.cursor, self.par.length
        solved = f"Solved in {counted(moves, 'move')}"
        if self.is_engines_finish:
            return f"The engine solved it in {counted(moves, 'move')}."
        if self.had_help and self.is_rated:
            return f"{solved}, with help."
        if par is None:
            return f"{solved}."
        if moves == par:
            return f"{solved}: {'perfect' if self.par.is_proven else 'par'}."
        return f"{solved}, {abs(moves - par)} {'over' if moves > par else 'under'} par."

    def news(self) -> str:
        return self._finding if ENGINE in self.jobs else self._solution_note if self.referee.replaying else ""

    def find_solution(
        self, query: Query, use: Callable[[Result[Move]], None], subject: str, line: int = WHOLE_LINE
    ) -> None:
        """Solve from the position on the board, and give `use` the solution, or say why there is none."""

        async def find() -> None:
            result = await self.tuning.search(query, subject, line)
            if result.optimal and not self.playthrough.cursor and not self.par.is_proven:
                self.jobs.cancel(_PAR)
                self.par.found(result)
                if self.engine.lasting and self.engine.shown:
                    self.engine.lasting = replace(self.engine.shown, subject=_PAR, line=0)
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
            self.referee.pause_replay()
            self._finding = f"Finding a {subject}…"
            self.referee.consult(find)

    def action_solve(self) -> None:
        """A finished game is solved from its start, and stays in the records as it was."""
        if self.playthrough.outcome:
            self.referee.seek(0)
        self.find_solution(self.tuning.query(), self._show_solution, "solution")

    def action_engine_move(self) -> None:
        self.action_solve()

    def _show_solution(self, result: Result[Move]) -> None:
        self._solution_note = sentence(f"The engine's way takes {counted(len(result.moves), 'move')}")
        self._solution_note += " There is none shorter." * result.optimal
        line = self.engines_line = self.line_after(result.moves)
        self.referee.set_line(line, max(len(line) - len(result.moves), 0), activity=Activity.REPLAYING)

    def line_after(self, moves: Sequence[Move]) -> list[Move]:
        """The whole game, if these moves are made next."""
        return [*self.playthrough.played, *moves]

    def action_toggle_replay(self) -> None:
        self._solution_note = ""
        self.referee.action_toggle_replay()

    def action_hint(self) -> None:
        self.find_solution(self.tuning.query(), self.show_hint, "hint", line=0)

    def show_hint(self, result: Result[Move]) -> None:
        move, *rest = result.moves
        then = f": then {len(rest)} more." if rest else f": {self.last_move_hint}."
        self.referee.show_hint(move, "Try ", move, then)
