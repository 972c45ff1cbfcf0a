"""The modes of Color Walk: alone, in a race against a rival on a copy of the board, and Watch."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any, NotRequired, Self, TypedDict

from arcade.background.jobs import Scope
from arcade.background.tasks import has_kernels
from arcade.drawing.text import counted, finding, printable
from arcade.games.colorwalk.drawing import gain
from arcade.games.colorwalk.settings import (
    ALGORITHM,
    BOARD,
    DEEPEST,
    DEPTH,
    DIGITS,
    FLOOD_IT,
    LIMIT,
    PALETTE,
    RIVAL,
    RIVAL_DEPTH,
    START,
    TIME,
    WIDTH,
)
from arcade.games.colorwalk.shapes import (
    board_text,
    flood_colour,
    move_limit,
    shape_options,
    with_coloured_start,
)
from arcade.games.colorwalk.walk import Reviewer, WalkPar, WalkTuning, begin_on_board, pick, strategy_depths
from arcade.referee.actions import REVIEW, Action
from arcade.referee.engine import on_all_cores
from arcade.referee.launch import Launch
from arcade.referee.opponent import Reaction, opponent_in, stranger
from arcade.referee.puzzle import Puzzle
from arcade.referee.referee import Referee
from arcade.referee.tuning import DepthRange, Tuning
from arcade.referee.watch import Watch, WatchPreset
from arcade.storage.ladders import CALM, GLAD, SHOCKED, Step
from arcade.storage.replay import MOST_MOVES
from arcade.storage.settings import Setting
from arcade.storage.store import GameResult, SavedGame
from engines.colorwalk import ColorWalk, State, rules
from engines.colorwalk.game import boards_with_par
from engines.colorwalk.strategies import RIVALS, STRATEGIES
from engines.core import AlgorithmError, GameError, Outcome, Result
from engines.core.options import Options
from engines.core.playthrough import Playthrough
from engines.core.query import AnyAlgorithm, Query, deal, kernel_module, query_for, takes_depth
from engines.core.seeded_random import daily_seed

_ACTIONS = (*Puzzle.actions, REVIEW)
_EASY_DAILY = {"columns": 10, "rows": 8, "colours": 4}
_GREAT_PICK = 0.08  # of the board: a rival crows over a pick that clears so much
_LAST_PICKS = 3


class Solo(Puzzle[State, int]):
    """Against par, within a limit if one is set, with the strategies to step through."""

    game = ColorWalk()
    par_class = WalkPar
    par: WalkPar
    last_move_hint = "it clears the board"
    tuning_class = WalkTuning
    own_settings = (DEPTH, ALGORITHM, TIME, LIMIT, *BOARD, FLOOD_IT, WIDTH)
    actions = (*_ACTIONS, Action("m", "step_strategy", "Let the engine make one move"))

    _plan: tuple[Query, Sequence[int]] | None = None  # the rest of the line being stepped through

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self.reviewer = self.add(Reviewer(self))
        was_flood_it = bool(self.saved and self.saved.extra.get(FLOOD_IT.name) is True)
        is_new = not (self.saved or self.daily or self.ladder_board or launch.helped or self.is_replay)
        self.is_flood_it = was_flood_it or (is_new and bool(self.settings[FLOOD_IT.name]))

    def successor(self, launch: Launch) -> Self:
        following = super().successor(launch)
        following.par.inherit(self.par)
        return following

    def news(self) -> str:
        return self.reviewer.news() or super().news()

    def new_start(self, flags: Options) -> State:
        start: State = deal(self.game, flags) if flags.get("series") else super().new_start(flags)
        is_exact = "seed" in flags or "series" in flags
        if not (is_exact or has_kernels(kernel_module(self.game))):
            alike = [board for board in boards_with_par() if shape_options(board) == shape_options(start)]
            start = secrets.choice(alike or [start])
        return with_coloured_start(start) if self.settings[FLOOD_IT.name] and not is_exact else start

    def daily_start(self, day: date, *, is_easy: bool) -> State:
        start: State = self.game.deal(daily_seed(day), **(_EASY_DAILY if is_easy else {}))
        return start

    def choose_board(self, start: State, is_flood_it: bool = False) -> None:
        self.settings.set(FLOOD_IT.name, is_flood_it)
        begin_on_board(self, with_coloured_start(start) if is_flood_it else start)

    def settings_in_force(self) -> Options:
        return {**shape_options(self.playthrough.start), FLOOD_IT.name: self.is_flood_it}

    def extra(self) -> Mapping[str, Any]:
        return {FLOOD_IT.name: True} if self.is_flood_it else {}

    def level(self) -> str:
        return "Flood-It, " * self.is_flood_it + board_text(self.playthrough.start)

    @property
    def limit(self) -> int | None:
        """The moves allowed. A board that has a limit of its own, as a Flood ID does, keeps to that."""
        allowance: int | None = self.settings[LIMIT.name]
        if self.playthrough.start.limit is not None:
            return self.playthrough.start.limit
        if allowance is None or self.is_replay:
            return max(move_limit(self.state), self.par.length or 0) if self.is_flood_it else None
        return min(len(self.par.best_line), self.par.length or MOST_MOVES) + allowance

    def make(self, move: int) -> None:
        if self.is_flood_it and move == flood_colour(self.state):
            raise GameError("the flood has that colour already")
        pick(self, move, self.limit)

    def action_hint(self) -> None:
        """From a shortest solution, whatever the AI in the settings would play."""
        exact = replace(self.tuning.query(), algorithm=None)
        self.find_solution(exact, self.show_hint, "hint", line=0)

    def action_step_strategy(self) -> None:
        if self._plan and self._plan[0] == self.tuning.query() and self._plan[1]:
            self._step(self._plan[1])
        else:
            self.find_solution(self.tuning.query(), lambda result: self._step(result.moves), "move")

    def _step(self, line: Sequence[int]) -> None:
        cells = counted(gain(self.state, line[0]), "cell")
        self.engines_line = self.line_after(line[:1])
        pick(self, line[0], self.limit)
        if not self.playthrough.outcome:
            self._plan = self.tuning.query(), line[1:]
            self.referee.say("The engine picks ", line[0], f" and clears {cells}.")


class RaceData(TypedDict):
    rival: str
    rival_depth: int | None  # None is the rival's own
    line: NotRequired[str]  # the rival's picks


class RivalTuning(Tuning):
    """In a race the dial sets the rival's depth."""

    mode: "Race"
    heading = WalkTuning.heading

    def charted_query(self) -> Query:
        game, start, player = self.mode.game, self.mode.playthrough.start, self.mode.player
        depth = self.settings[RIVAL_DEPTH.name]
        if level := RIVALS.get(str(player)):
            limits = replace(level.limits, depth=depth or level.limits.depth)
            return Query(game, start, level.algorithm, limits, level.options)
        return query_for(game, start, {**self.settings.options(), "algorithm": player, "depth": depth})

    def depth_range(self) -> DepthRange:
        level = RIVALS.get(str(self.mode.player))
        return (
            DepthRange(level.limits.depth or 1, DEEPEST) if level else strategy_depths(self.charted_query())
        )

    def ignored_by(self) -> str | None:
        algorithm = self.charted_query().algorithm
        return None if algorithm and takes_depth(self.mode.game, algorithm) else self.mode.rival_title


class Race(Puzzle[State, int]):
    """The rival plans its whole game at the start, and the plan is shown a move at a time."""

    game = ColorWalk()
    par_class = WalkPar
    par: WalkPar
    last_move_hint = "it clears the board"
    tuning_class = RivalTuning
    name = "race"
    actions = _ACTIONS
    how_to_retry = "press r"
    own_settings = (RIVAL_DEPTH, RIVAL, TIME, *BOARD, WIDTH)

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self.reviewer = self.add(Reviewer(self))
        self.player: AnyAlgorithm = self.stored(RIVAL)  # a level's name, too
        self._data = RaceData(rival=str(self.player), rival_depth=self.stored(RIVAL_DEPTH))
        self.rival: Playthrough[State, int] | None = None
        if self.saved:
            self._adopt_line(self.saved.extra.get("line"))
            if self.rival and ".py:" in (name := str(self.saved.extra.get(RIVAL.name))):
                self._data["rival"] = name  # its line is known, so its code is not run again

    def successor(self, launch: Launch) -> Self:
        following = super().successor(launch)
        following.par.inherit(self.par)
        return following

    def news(self) -> str:
        return self.reviewer.news() or super().news()

    def choose_board(self, start: State, is_flood_it: bool = False) -> None:
        begin_on_board(self, start)

    @property
    def limit(self) -> int | None:
        return self.playthrough.start.limit

    def make(self, move: int) -> None:
        pick(self, move, self.limit)

    def _adopt_line(self, line: object) -> None:
        """A stored line that does not clear the board is dropped, and the rival plans again."""
        if isinstance(line, str) and len(line) <= MOST_MOVES:
            with suppress(GameError):
                picks = [rules.colour_of(digit) for digit in line]
                walk = Playthrough(self.game, self.playthrough.start, picks)
                if walk.final_outcome:
                    self.rival, self._data["line"] = walk, line

    @property
    def rival_title(self) -> str:
        name, depth = self._data["rival"], self._data["rival_depth"]
        if level := RIVALS.get(name):
            return level.title + f", depth {depth}" * bool(depth and level.limits.depth)
        looks_ahead = name in STRATEGIES and STRATEGIES[name].looks_ahead
        return f"{name} {depth}" if depth and looks_ahead else printable(name)

    @property
    def opponent(self) -> Step:
        return opponent_in(self) or stranger(self.rival_title, RIVAL.explain(self.player))

    @property
    def reaction(self) -> Reaction:
        """To its plan, and then to the pick of it that has just been shown."""
        made = self.playthrough.cursor
        if not (self.rival and 0 < made < len(self.rival.moves)):
            return Reaction()
        if made == 1:
            return Reaction(CALM, f"I have a way in {len(self.rival.moves)} picks.")
        if (left := len(self.rival.moves) - made) <= _LAST_PICKS:
            return Reaction(GLAD, f"Just {left} more for me.")
        if not (cells := gain(self.rival.states[made - 1], self.rival.moves[made - 1])):
            return Reaction(SHOCKED, "That cleared nothing.")
        is_great = cells >= _GREAT_PICK * len(self.state.cells)
        return Reaction(GLAD, f"{cells} cells in one go!") if is_great else Reaction()

    @property
    def rival_state(self) -> State:
        states = self.rival.states if self.rival else [self.playthrough.start]
        return states[min(self.playthrough.cursor, len(states) - 1)]

    def advance(self) -> None:
        """The rival plans before the par search starts, so that it has every core."""
        if not self.rival:
            self.jobs.ensure("rival", self._plan, Scope.GAME)
        elif len(self.playthrough.moves) >= len(self.rival.moves) and not self.playthrough.final_outcome:
            self.referee.declare(Outcome(None, f"{self.rival_title} cleared the board first"))
        else:
            super().advance()

    async def _plan(self) -> None:
        plan = await self.engine.search(query := on_all_cores(self.tuning.charted_query()), "rival")
        if plan.status != "solved":
            raise AlgorithmError(f"{self.rival_title} cannot race. {finding(plan, query)}")
        self._adopt_line("".join(map(rules.digit_of, plan.moves)))
        self.referee.proceed()

    def settings_in_force(self) -> Options:
        return {**shape_options(self.playthrough.start), **self._data}

    def setting_changed(self, setting: Setting) -> None:
        """Another rival is another race, on the same board."""
        if setting is RIVAL:
            self.settings.set(RIVAL_DEPTH.name, None)
        if setting in (RIVAL, RIVAL_DEPTH) or (
            setting in (TIME, WIDTH) and self._data["rival"] not in RIVALS
        ):
            self.referee.restart()
        super().setting_changed(setting)

    def level(self) -> str:
        return f"vs {self.rival_title}"

    def result(self, outcome: Outcome) -> GameResult:
        if self.rival is None:
            return "played"
        lead = len(self.rival.moves) - len(self.playthrough.moves)
        return "loss" if outcome.winner is None or lead < 0 else "win" if lead else "draw"

    def verdict(self, outcome: Outcome) -> str:
        own = len(self.playthrough.moves)
        if self.rival is None:
            return f"Cleared in {own}. The rival has yet to finish."
        theirs, title = len(self.rival.moves), self.opponent.name
        if outcome.winner is None and own < theirs:  # at the board's limit
            return super().verdict(outcome)
        winner = "The engine wins" if self.is_engines_finish else "You win" + " with help" * self.had_help
        verdicts = {
            "win": f"{winner}: {own} picks to {theirs}.",
            "draw": f"A dead heat at {counted(own, 'move')}.",
        }
        return verdicts.get(self.result(outcome), f"{title} wins: it cleared the board in {theirs}.")

    def extra(self) -> RaceData:
        return self._data

    def record(self) -> SavedGame | None:
        """A race is recorded against the rival rather than par, and only once both have a result."""
        game = super().record()
        return replace(game, par=None) if game and (self.rival or not game.result) else None


def _preset(depth: int, **shape: int) -> WatchPreset:
    return WatchPreset({"algorithm": "lookahead", "depth": depth}, shape)


class WalkWatch(Watch[State, int]):
    game = ColorWalk()
    own_settings = (ALGORITHM, DEPTH, DIGITS, PALETTE, START, WIDTH)
    tuning_class = WalkTuning
    presets = {
        0: _preset(1, columns=9, rows=6),
        10: _preset(1),
        100: _preset(2),
        1000: _preset(4),
        10_000: _preset(5),
        100_000: _preset(7),
        1_000_000: _preset(9),
        None: _preset(DEEPEST),
    }

    def show(self, result: Result[int]) -> None:
        """The search has just shown the flood spreading, so there is no replay."""
        self.referee.set_line([*self.playthrough.played, *result.moves])
