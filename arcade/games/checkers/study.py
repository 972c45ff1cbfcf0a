"""A recorded game with its comments and variations, in which either side may be moved and analysed."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from arcade.games.checkers.documents import Study
from arcade.games.checkers.mode import CheckersMode
from arcade.games.checkers.preferences import ANALYSIS_TIME, NAMES
from arcade.games.checkers.wording import Opinion
from arcade.referee import actions
from arcade.referee.actions import Action
from arcade.referee.engine import ENGINE, WHOLE_LINE
from arcade.referee.launch import Launch
from arcade.referee.referee import Activity, Referee
from arcade.storage.settings import Setting
from arcade.storage.store import GameResult
from engines.checkers import Move, pdn
from engines.checkers.pdn.variations import VariationPath
from engines.core import Limits, Outcome, Progress
from engines.core.playthrough import Playthrough
from engines.core.query import Query
from engines.core.search import DEPTH

LINES = 3
_PLIES_OF_A_SOLUTION = 12


def study_actions(r_key: Action) -> tuple[Action, ...]:
    return (
        actions.STOP,
        *actions.REPLAY,
        r_key,
        *actions.UNDO,
        actions.HINT,
        Action("s", "solve", "Best line", "Play out the engine's best line", True),
        Action("t", "take_over", "Play on", "Play on from here against the engine", True),
        actions.TYPE_MOVE,
        *actions.EXCHANGE,
        Action("a", "analyse", "Analyse: the best three lines, live"),
        Action("b", "branch", "Go to the next variation of this move"),
        Action("B", "main_line", "Go back to the main line"),
        *(Action(f"{n + 1}", f"play_line({n})", f"Play line {n + 1} of the analysis") for n in range(LINES)),
    )


class StudyMode(CheckersMode):
    """The playthrough holds one line of the record. A new move adds a variation, and replaces nothing."""

    name = "study"
    own_settings: ClassVar[tuple[Setting, ...]] = (ANALYSIS_TIME, NAMES)
    actions = study_actions(Action("r", "rewind", "Rewind", "Go to the start of the main line", True))

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        self.study: Study = launch.document
        self.game_record: pdn.Record = self.study.record.copy()
        self.is_edited = False  # since it was read from its file, or saved
        self.analysing = self.study.analysing
        playthrough = Playthrough(self.game, self.game_record.start, self.game_record.moves)
        playthrough.seek(self.study.cursor)
        super().__init__(referee, Launch(playthrough=playthrough))
        self.path = VariationPath.main_line(self.game_record)
        self._is_a_game = bool(self.game_record.plies)
        self._share = 0.5
        self._remembering = self.game.remembering()  # so that analysis builds on that of the last position
        self.position_changed()

    def record(self) -> None:
        """It belongs to its file, and not among the saved games."""

    def as_pdn(self) -> pdn.Record:
        return self.game_record.copy()

    def main_cursor(self) -> int:
        fork = self.path.fork
        return self.playthrough.cursor if fork is None else min(self.playthrough.cursor, fork)

    def players(self) -> Sequence[str]:
        return [name.strip("? ") for name in (self.game_record.white, self.game_record.black)]

    def result(self, outcome: Outcome) -> GameResult:
        return "played"

    def refusal(self) -> str | None:
        return "The game is over here. Step back to try other moves." if self.playthrough.outcome else None

    # Variations.

    def follow(self, path: VariationPath, cursor: int, *, animate: bool = False) -> None:
        """Put a line of the record on the board."""
        self.path = path
        motion = (self.playthrough.states[cursor - 1], path.moves[cursor - 1]) if animate else None
        self.referee.set_line(path.moves, cursor, motion=motion)

    def go_to_main_line(self, cursor: int) -> None:
        self.follow(VariationPath.main_line(self.game_record), cursor)

    def use_notes(self, record: pdn.Record) -> None:
        """The same game, with other notes and variations."""
        self.game_record = record
        self.action_main_line()

    def make(self, move: Move) -> None:
        self.game.play(self.state, move)  # an illegal move must not reach the record
        self.follow(self._path_with([move]), self.playthrough.cursor + 1, animate=True)

    def _path_with(self, moves: Sequence[Move]) -> VariationPath:
        path, before = self.path, self.game_record.copy()
        for index, move in enumerate(moves, self.playthrough.cursor):
            path = path.playing(index, move, keep_main_line=self._is_a_game)
        self.is_edited = self.is_edited or (self.game_record != before and before.origin is not None)
        return path

    def is_on(self, path: VariationPath) -> bool:
        """Whether the move just played is that line's."""
        index = self.playthrough.cursor - 1
        return path.plies[index] is self.path.plies[index]

    def action_branch(self, number: int | None = None) -> None:
        choices = self.path.choices(self.playthrough.cursor - 1)
        if len(choices) < 2:
            self.referee.say("This move has no variation. Step back and move a piece to make one.")
            return
        if number is None:
            number = next(place + 1 for place, path in enumerate(choices) if self.is_on(path))
        self.follow(choices[number % len(choices)], self.playthrough.cursor, animate=True)

    def action_main_line(self) -> None:
        self.go_to_main_line(self.main_cursor())

    def action_rewind(self) -> None:
        self.go_to_main_line(0)

    # Analysis.

    @property
    def opinions(self) -> list[Opinion]:
        """The best lines so far. They come from this position's own search, so none can outlive it."""
        return [Opinion.of(self.state, line) for line in self._analysis.lines]

    def white_share(self) -> float | None:
        """Until a new position is valued the bar stays where it was, so that it does not flicker."""
        self._share = next((opinion.white_share for opinion in self.opinions), self._share)
        return self._share if self.analysing else None

    def position_changed(self) -> None:
        self._analysis, self._is_analysed = Progress(), False

    def setting_changed(self, setting: Setting) -> None:
        self.position_changed()

    def advance(self) -> None:
        if self.analysing and not (self._is_analysed or self.playthrough.outcome):
            self.need_tablebase(self.state)
            self.jobs.ensure(ENGINE, self._analyse)

    async def _analyse(self) -> None:
        seconds, self._analysis = self.settings[ANALYSIS_TIME.name], Progress()
        limits = Limits(time=seconds) if seconds else Limits(depth=int(DEPTH.maximum))
        query = Query(self._remembering, self.state, limits=limits, options={"lines": LINES})
        await self.engine.search(query, "analysing", progress=self._analysis)
        self._is_analysed = True

    def _with_best_line(self, use: Callable[[Opinion], None], activity: str) -> None:
        async def find() -> None:
            found = await self.engine.search(Query(self.game, self.state), activity, line=WHOLE_LINE)
            self.jobs.cancel(ENGINE)  # this one, to make way for the analysis
            use(Opinion.of(self.state, found))
            self.referee.proceed()

        if refusal := self.refusal():
            self.referee.say(refusal)
        elif self.opinions:
            use(self.opinions[0])
        else:
            self.referee.seek(self.playthrough.cursor)
            self.jobs.start(ENGINE, find)
            self.referee.say(f"{activity.capitalize()}…")

    def action_analyse(self) -> None:
        self.analysing = not self.analysing
        self.follow(self.path, self.playthrough.cursor)

    def action_hint(self) -> None:
        def show(opinion: Opinion) -> None:
            self.referee.hint = opinion.moves[0]
            self.referee.say("Try ", opinion.moves[0], f" ({opinion.verdict}).")

        self._with_best_line(show, "finding a hint")

    def action_solve(self) -> None:
        def show(opinion: Opinion) -> None:
            self.follow(self._path_with(opinion.moves[:_PLIES_OF_A_SOLUTION]), self.playthrough.cursor)
            self.referee.seek(self.playthrough.cursor, activity=Activity.REPLAYING)

        self._with_best_line(show, "finding the best line")

    def action_play_line(self, index: int) -> None:
        if index < len(self.opinions):
            self.referee.attempt(self.opinions[index].moves[0])
