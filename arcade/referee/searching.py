"""What duels, puzzles and Watch share: an engine whose depth can be tuned and whose search can be seen."""

from typing import Any, ClassVar

from arcade.drawing.text import printable
from arcade.referee.launch import Launch
from arcade.referee.mode import Mode, Move, State
from arcade.referee.referee import Referee
from arcade.referee.sight import SearchOverlay
from arcade.referee.tuning import DepthRange, Tuning
from arcade.storage.settings import PACE, Setting
from engines.core.declarations import takes_depth
from engines.core.plugins.algorithm import OwnAlgorithm
from engines.core.query import Query, query_for
from engines.core.search import DEPTH
from engines.core.watching import SearchSnapshot


class Searching(Mode[State, Move]):
    """If it lists the actions of TUNING, its `own_settings` include a depth and an algorithm."""

    endless: ClassVar[bool] = False  # only a limit ends a search

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self.tuning, self.sight = Tuning(self), SearchOverlay(referee, self.engine, endless=self.endless)

    def query(self) -> Query:
        """A search of the position on the board, by the settings."""
        return query_for(self.game, self.state, self.settings.options())

    @property
    def own_algorithm(self) -> OwnAlgorithm | None:
        """The person's own, if the settings choose one."""
        algorithm = self.settings.options().get("algorithm")
        return algorithm if isinstance(algorithm, OwnAlgorithm) else None

    def snapshot(self) -> SearchSnapshot | None:
        return self.sight.snapshot()

    def position_changed(self) -> None:
        self.sight.forget()
        self.tuning.close()

    def setting_changed(self, setting: Setting) -> None:
        if setting.name != DEPTH.name:
            self.tuning.close()
        super().setting_changed(setting)

    def preference_changed(self, setting: Setting) -> None:
        if setting is PACE:
            self.sight.keep_pace()

    # Depth.

    @property
    def depth_algorithm(self) -> str:
        """The one to offer in place of an algorithm that ignores depth."""
        return next(name for name in self.game.algorithms if takes_depth(self.game, name))

    def tuned_query(self) -> Query:
        """The search that the depth is for."""
        return self.query()

    def depth_range(self) -> DepthRange:
        return DepthRange(max(filter(None, self.settings.setting(DEPTH.name).choices)))

    def depth_ignorer(self) -> str | None:
        """The name of the algorithm in use, if depth means nothing to it."""
        algorithm = self.settings.options().get("algorithm")
        return printable(algorithm) if algorithm and not takes_depth(self.game, algorithm) else None

    def use_algorithm(self, name: str) -> None:
        self.referee.set(self.settings.setting("algorithm"), name)

    def action_depth(self, step: int) -> None:
        self.tuning.turn(step)

    # The search on the board.

    def action_show_search(self) -> None:
        """Any search under way begins again, in sight or out of it."""
        referee = self.referee
        referee.shows_search = not referee.shows_search
        referee.start_again()
        if referee.shows_search:
            referee.note_help()
            self.show_a_search()
        else:
            referee.say("The search is hidden.")

    def show_a_search(self) -> None:
        """So that there is something to see at once."""

    def action_pace(self, step: int) -> None:
        """Slower and faster mean the search while that is shown, and otherwise the replay."""
        if self.referee.shows_search:
            self.nudge(PACE, step)
        else:
            self.action_speed(step)
