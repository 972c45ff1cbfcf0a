"""One puzzle at a time: dealing it, par, and hints in steps."""

import secrets
from dataclasses import replace
from datetime import date
from typing import Any

from arcade.drawing.text import counted, sentence
from arcade.games.ricochet import options
from arcade.games.ricochet.dealing import (
    BANDS,
    DIFFICULTY,
    EASIEST,
    HELPERS,
    seek_puzzle,
    wanted_puzzle,
    wanted_theme,
)
from arcade.games.ricochet.options import BARRIERS, ROBOTS, RULE
from arcade.games.ricochet.sliding import Sliding
from arcade.games.ricochet.timed import Timed
from arcade.referee.actions import TUNING
from arcade.referee.algorithms import algorithm_setting
from arcade.referee.launch import Launch
from arcade.referee.puzzle import Puzzle
from arcade.referee.referee import Referee
from arcade.referee.tuning import DepthRange
from arcade.storage.settings import ON_OFF, Setting, time_setting
from arcade.storage.store import SavedGame
from engines.core import Outcome, Result
from engines.core.options import Options
from engines.core.query import Query
from engines.ricochet import Move, State
from engines.ricochet.daily import daily_puzzle
from engines.ricochet.easy import any_puzzle, easy_puzzle

_UNKNOWN_PAR = 16  # as deep as the dial goes while par is not known, or is hidden
PAR = Setting(
    "par",
    "Par",
    "Whether par shows before you have solved the puzzle",
    {True: "shown", False: "hidden"},
    True,
)
BOUNDS = Setting(
    "bounds", "Bounds", "Show the fewest moves from each cell to the target", ON_OFF, False, advanced=True
)
HINT_STEPS = ("how many moves", "which robots", "the next move")


class RobotPuzzle(Sliding, Timed[State, Move], Puzzle[State, Move]):
    """`Launch.document` is true if the position is to be solved as soon as it is shown."""

    own_settings = (
        DIFFICULTY,
        HELPERS,
        PAR,
        ROBOTS,
        RULE,
        options.DEPTH,
        BARRIERS,
        algorithm_setting(Sliding.game, advanced=True),
        time_setting(30),
        BOUNDS,
        options.MEMORY,
    )
    actions = (*TUNING, *Puzzle.actions)

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        is_given = launch.playthrough or launch.saved or launch.daily or "seed" in launch.options
        self._deal_is_due = not is_given and self._must_seek(at_hand=EASIEST)
        self._solve_is_due = bool(launch.document)
        self.hints_given = 0

    def _must_seek(self, at_hand: str | None = None) -> bool:
        """Whether the puzzle that is wanted takes the solver to find."""
        return bool(wanted_theme(self)) or self.settings[DIFFICULTY.name] in BANDS.keys() - {at_hand}

    def new_start(self, flags: Options) -> State:
        if "seed" in flags:
            return super().new_start(flags)
        deal = easy_puzzle if self.settings[DIFFICULTY.name] == EASIEST else any_puzzle
        return deal(secrets.randbits(32), *(self.settings[each.name] for each in (ROBOTS, RULE, BARRIERS)))

    @property
    def shows_par(self) -> bool:
        return bool(self.settings[PAR.name] or self.playthrough.final_outcome)

    @property
    def is_being_solved(self) -> bool:
        return super().is_being_solved and not self._deal_is_due

    def depth_range(self) -> DepthRange:
        """Any depth from par up finds the same solution."""
        return DepthRange(self.par if self.par and self.shows_par else _UNKNOWN_PAR)

    def query(self) -> Query:
        """Here a robot may slide straight back, so the engine need not waste a move before it does."""
        return replace(super().query(), state=replace(self.state, last=None))

    def hint_query(self) -> Query:
        """A hint tells of a shortest way, whatever depth or home-made algorithm was last tried."""
        query = self.query()
        if self.own_algorithm:
            query = Query(self.game, query.state, limits=query.limits)
        return replace(query, limits=replace(query.limits, depth=None))

    def daily_start(self, day: date) -> State:
        return daily_puzzle(day)

    def level(self) -> str:
        par = self.par or 0
        bands = (band for band, (fewest, most) in BANDS.items() if fewest <= par <= (most or par))
        return next((DIFFICULTY.choices[band] for band in bands), "other puzzles")

    def news(self) -> str:
        return f"Looking for {wanted_puzzle(self)}…" if self._deal_is_due else super().news()

    def advance(self) -> None:
        if self._deal_is_due:
            self.keep_time()
            self.jobs.ensure("deal", self._deal)
            return
        super().advance()
        if self._solve_is_due:
            self._solve_is_due = False
            self.action_solve()

    async def _deal(self) -> None:
        band = BANDS.get(self.settings[DIFFICULTY.name], (2, None))
        if start := await seek_puzzle(self, *band, secrets.randbits(32), wanted_theme(self)):
            self.begin_at(start)
        else:
            self._deal_is_due = False
            self.referee.proceed()
            self.referee.say(sentence(f"{wanted_puzzle(self)} is too rare to find"), " Try d or H.", bad=True)

    def position_changed(self) -> None:
        super().position_changed()
        self._deal_is_due = False  # whoever goes on with the board that is there wants to keep it

    def setting_changed(self, setting: Setting) -> None:
        if setting is RULE:
            self.begin_at(replace(self.playthrough.start, ricochet_rule=self.settings[RULE.name]))
        else:
            super().setting_changed(setting)
        if setting is PAR and not self.shows_par:
            self.engine.shown = None  # its figures tell par

    def show_hint(self, result: Result[Move], last: str = "it is the last move") -> None:
        """Each call tells more than the one before, until it tells the next move."""
        step, self.hints_given = self.hints_given, min(self.hints_given + 1, len(HINT_STEPS) - 1)
        if step == 0:
            made, needed, total = (
                self.playthrough.cursor,
                len(result.moves),
                len(self.line_after(result.moves)),
            )
            back = ", since sliding straight back replaces a move" if total < made + needed else ""
            in_all = f", which makes {total}{back}" if made else ""
            self.referee.say(f"The shortest way from here takes {counted(needed, 'move')}{in_all}.")
        elif step == 1:
            movers = [each for each in self.state.colours if any(move.robot == each for move in result.moves)]
            self.referee.say(f"It moves {', '.join(movers)}{'.' if movers[1:] else ' alone.'}")
        else:
            self.selected = result.moves[0].robot
            super().show_hint(result, last)

    def par_text(self) -> str:
        if not self.playthrough.declared:
            return super().par_text()
        return f"was {self.saved.par}" if self.saved and self.saved.par else f"now {self.par or '…'}"

    def verdict(self, outcome: Outcome) -> str:
        return sentence(outcome.reason) if self.playthrough.declared else super().verdict(outcome)

    def record(self) -> SavedGame | None:
        """Par is no measure of a game that was loaded with a declared ending, so its record is kept."""
        return self.saved if self.playthrough.declared else super().record()

    def action_new_game(self) -> None:
        if self._must_seek():
            self.referee.halt()
            self._deal_is_due = True
            self.referee.seek(self.playthrough.cursor)
        else:
            super().action_new_game()

    def action_stop(self) -> None:
        self._deal_is_due = False
        super().action_stop()
