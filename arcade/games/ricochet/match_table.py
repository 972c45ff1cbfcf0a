"""Setting up a match, and keeping it: the half of its screen that does not depend on the phase."""

import secrets
import time
from dataclasses import replace
from typing import ClassVar

from textual import events

from arcade.games.ricochet.options import ROBOTS, RULE
from arcade.games.ricochet.scoreboard import level_of, people_of, result_of
from arcade.games.ricochet.steering import Steering
from arcade.play.game_screen import Sitting
from arcade.referee.launch import Launch
from arcade.storage.replay import Replay
from arcade.storage.settings import Setting
from arcade.storage.store import SavedGame
from arcade.ui.widgets.replay_bar import ReplayBar
from engines.core import UnreadableError
from engines.core.options import Options
from engines.core.playthrough import Playthrough
from engines.ricochet import State
from engines.ricochet.match import Clock, Match
from engines.ricochet.rivals import LEVELS

PEOPLE = Setting(
    "people",
    "People",
    "How many share this keyboard",
    {count: str(count) for count in range(1, 5)},
    1,
    deals=True,
)
RIVALS = tuple(
    Setting(
        f"rival_{seat}",
        f"Rival {seat}",
        "Choose a level to seat a rival here",
        {None: "nobody", **{name: name for name in LEVELS}},
        "novice" if seat == 1 else None,
        deals=True,
        notes={name: level.description for name, level in LEVELS.items()},
    )
    for seat in (1, 2, 3)
)
SHORT = Setting(
    "short_match",
    "Play",
    "A short match ends at 8, 6 or 5 chips, for 2, 3 or more players",
    {False: "all 17 chips", True: "a short match"},
    False,
    deals=True,
)
_NOT_IN_A_MATCH = {"hint", "lab", "type_position", "take_over", "depth"}


class MatchTable(Steering):
    """The match is the sitting's `extra`. The playthrough holds only the latest try at the latest chip."""

    mode = "match"
    help_page = "ricochet-match"
    panel_title = "Match"
    own_settings = (PEOPLE, *RIVALS, SHORT, ROBOTS, RULE)
    clock: ClassVar[Clock] = staticmethod(time.monotonic)

    match: Match

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self.replay_bar = ReplayBar(take_over=False)
        # The menu continues only the game played last, which may have been a puzzle.
        self.left_unfinished = None if launch.saved else self._last_match_if_unfinished()

    def _last_match_if_unfinished(self) -> SavedGame | None:
        games = (saved for saved in self.services.store.history() if saved.replay.game == self.game_name)
        last = next((saved for saved in games if saved.mode == self.mode), None)
        return last if last and last.result is None else None

    def first_sitting(self, launch: Launch) -> Sitting:
        return Sitting.resumed(launch.saved) if launch.saved else self._new_sitting(launch.options)

    def _new_sitting(self, flags: Options) -> Sitting:
        rivals = filter(None, (self.settings[seat.name] for seat in RIVALS))
        players = [*[None] * self.settings[PEOPLE.name], *rivals]
        seed = flags.get("seed", secrets.randbits(32))
        return self._sitting_for(self.new_start(flags), players, seed, self.settings[SHORT.name])

    def _sitting_for(self, start: State, players: list[str | None], seed: int, is_short: bool) -> Sitting:
        match = Match(start, players, seed=seed, is_short=is_short, clock=time.monotonic)
        return Sitting(Playthrough(self.game, start), extra=match.fields())

    def sat_down(self) -> None:
        self.match = match = Match.from_fields(self.sitting.extra, type(self).clock)
        if self.playthrough.start != self.chip_start or not people_of(match):
            raise UnreadableError(
                "the saved match is damaged: it does not fit its board or has no person in it"
            )
        levels = [*filter(None, match.players), *[None] * len(RIVALS)]
        seats = {seat.name: level for seat, level in zip(RIVALS, levels, strict=False)}
        if self.sitting.saved:
            self.settings.adopt({PEOPLE.name: len(people_of(match)), SHORT.name: match.is_short, **seats})
        super().sat_down()

    @property
    def chip_start(self) -> State:
        return self.match.rounds[-1].start if self.match.rounds else self.match.start

    def clear_board(self) -> None:
        """Put the robots where they stood when the chip was turned up."""
        self.playthrough = self.sitting.playthrough = Playthrough(self.game, self.chip_start)
        self.replaying = False
        self.select_goal_robot()

    def worth_saving(self) -> bool:
        return bool(self.match.rounds)

    def save(self) -> None:
        sitting = self.sitting
        sitting.extra = self.match.fields()
        game = SavedGame(
            replay=Replay.of(self.playthrough),
            mode=self.mode,
            cursor=len(self.playthrough.moves) if self.match.phase != "showing" else self.playthrough.cursor,
            extra=sitting.extra,
            level=level_of(self.match),
            result=result_of(self.match),
            assisted=sitting.assisted,
        )
        if self.worth_saving() and (game != sitting.saved or self.services.store.trouble):
            sitting.saved = self.services.store.save(game, sitting.saved)
            self.title_bar.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "resume":
            return self.left_unfinished is not None and not self.match.rounds
        return action not in _NOT_IN_A_MATCH

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()  # a pasted position would replace the match

    def action_new_game(self) -> None:
        self.begin(self._new_sitting({}))

    def action_resume(self) -> None:
        saved, self.left_unfinished = self.left_unfinished, None
        if saved and self.is_active:
            self.action_back()
            self.open(self.game_name, self.mode, Launch(saved=saved))

    def action_restart(self) -> None:
        """The same board and chips again, which no longer count once an answer has been seen."""
        match = self.match
        sitting = self._sitting_for(match.start, list(match.players), match.seed, match.is_short)
        self.begin(replace(sitting, assisted=self.sitting.assisted or bool(match.rounds)))

    def action_undo(self) -> None:
        if self.match.rounds and not (self.match.showing and self.playthrough.cursor):
            self.say("Bids and chips cannot be taken back.")
        else:
            super().action_undo()
