"""How a mode's engine searches: the algorithm, the dial of depths, and what each depth buys."""

from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from arcade.drawing.text import printable
from arcade.inputs.algorithms import AlgorithmListing, list_algorithms
from arcade.referee.mode import Mode, Part
from arcade.storage.home import home_folder
from arcade.storage.settings import Setting
from engines.core import Result
from engines.core.plugins.algorithm import OwnAlgorithm
from engines.core.query import AnyGame, Query, declared_options, query_for, takes_depth
from engines.core.search import DEPTH

_JOB = "depths"
_SECONDS_A_ROW = 2.0  # the table ends at the first depth that takes longer


def own_algorithms(game: AnyGame) -> AlgorithmListing:
    return list_algorithms(game, home_folder())


def with_own(setting: Setting, game: AnyGame) -> Setting:
    return replace(setting, own=lambda: own_algorithms(game).algorithms)


def algorithm_setting(game: AnyGame, *, advanced: bool = False) -> Setting:
    names, option = {name: name for name in game.algorithms}, declared_options(game).algorithm
    built_in = Setting.of(
        option, "Algorithm", names, option.default, notes=game.algorithms, advanced=advanced
    )
    return with_own(built_in, game)


class DepthRange(NamedTuple):
    """`natural` is the depth searched when none is set. It is also the dial's end, unless `deepest` is."""

    natural: int
    deepest: int | None = None


class DepthRow(NamedTuple):
    depth: int
    result: Result[Any]


class Tuning(Part):
    """The mode's settings must include a depth and an algorithm. `options` outrank those settings.

    A game subclasses it where its searches need more than the settings say.
    """

    algorithm_setting_name: ClassVar[str] = "algorithm"

    def __init__(self, mode: Mode[Any, Any], **options: object) -> None:
        self.mode, self.referee, self.settings = mode, mode.referee, mode.settings
        self._options = options
        self.rows: list[DepthRow] = []
        self._tabled: Query | None = None  # the table's search, with no depth

    # The search.

    def query(self) -> Query:
        """A search of the position on the board, by the settings."""
        return query_for(self.mode.game, self.mode.state, {**self.settings.options(), **self._options})

    @property
    def is_endless(self) -> bool:
        """Whether only a limit ends a search."""
        return not self.mode.game.is_puzzle

    async def search(self, query: Query, subject: str, line: int) -> Result[Any]:
        """It is shown on the board if the person has asked for that."""
        return await self.mode.overlay.search(query, subject, line=line, endless=self.is_endless)

    @property
    def own_algorithm(self) -> OwnAlgorithm | None:
        """The person's own, if the settings choose one."""
        algorithm = self.settings.options().get("algorithm")
        return algorithm if isinstance(algorithm, OwnAlgorithm) else None

    def strength(self) -> str:
        """A name for how strongly the settings make a built-in algorithm play. Saved games keep it."""
        return strength_at(self.settings[DEPTH.name])

    # The dial.

    def depth_range(self) -> DepthRange:
        return DepthRange(max(filter(None, self.settings.setting(DEPTH.name).choices)))

    def ignored_by(self) -> str | None:
        """The name of the algorithm in use, if it ignores the depth."""
        algorithm = self.settings.options().get("algorithm")
        return printable(algorithm) if algorithm and not takes_depth(self.mode.game, algorithm) else None

    @property
    def depth_algorithm(self) -> str | None:
        """The one to offer in place of an algorithm that ignores depth."""
        return next((name for name in self.mode.game.algorithms if takes_depth(self.mode.game, name)), None)

    @property
    def depth(self) -> int:
        """How deep the search goes by the settings."""
        natural, deepest = self.depth_range()
        return min(int(self.settings[DEPTH.name] or natural), deepest or natural)

    @property
    def text(self) -> str:
        if self.ignored_by():
            return "unused"
        chosen = self.settings[DEPTH.name] or (self.depth_range().deepest and self.depth)
        return self.settings.setting(DEPTH.name).choices[chosen]

    @property
    def note(self) -> str:
        if algorithm := self.ignored_by():
            offer = f". Go deeper to switch to {self.depth_algorithm}" if self.depth_algorithm else ""
            return f"{algorithm} ignores depth{offer}"
        return self.settings.setting(DEPTH.name).help

    def action_depth(self, step: int) -> None:
        """One ply shallower or deeper, and show the table."""
        referee, setting = self.referee, self.settings.setting(DEPTH.name)
        if self.ignored_by() and (step < 0 or not self.depth_algorithm):
            referee.say(f"{self.note}.")
            return
        (natural, deepest), depth = self.depth_range(), self.depth + step
        if self.ignored_by():
            referee.change_setting(self.settings.setting(self.algorithm_setting_name), self.depth_algorithm)
        elif 1 <= depth <= (deepest or natural):
            referee.change_setting(setting, None if depth == natural and not deepest else depth)
            referee.say(f"Depth: {self.text}. {setting.help}.")
        else:
            referee.say("No deeper search would differ." if step > 0 else "1 is the least depth.")
        referee.mode.tuning.tabulate()  # not this one's: a race begins again when its rival changes

    # The table of what each depth buys.

    def tabled_query(self) -> Query:
        return self.query()

    @property
    def is_open(self) -> bool:
        return self._tabled is not None

    @property
    def is_filling(self) -> bool:
        return _JOB in self.referee.jobs

    def close(self) -> None:
        self.referee.jobs.cancel(_JOB)
        self.rows, self._tabled = [], None

    def tabulate(self) -> None:
        """Search the position at each depth in turn. Rows that are already known stay."""
        query = self.tabled_query()
        seconds = min(query.limits.time or _SECONDS_A_ROW, _SECONDS_A_ROW)
        query = replace(query, limits=replace(query.limits, depth=None, time=seconds))
        if query != self._tabled:
            self.close()
        if not (self.ignored_by() or query.game.outcome(query.state)):
            self._tabled = query
            self.referee.jobs.ensure(_JOB, lambda: self._fill(query))

    async def _fill(self, query: Query) -> None:
        natural, deepest = self.depth_range()
        while len(self.rows) < (deepest or natural) and not (self.rows and _is_last(self.rows[-1])):
            depth = len(self.rows) + 1
            result = await self.mode.engine.search(replace(query, limits=replace(query.limits, depth=depth)))
            if result.depth < depth and result.verdict:
                return  # the game ends sooner, so this search was the same as the one before
            self.rows.append(DepthRow(depth, result))

    def position_changed(self) -> None:
        self.close()

    def setting_changed(self, setting: Setting) -> None:
        if setting.name != DEPTH.name:
            self.close()


def strength_at(depth: int | None) -> str:
    return f"depth {depth}" if depth else "full depth"


def _is_last(row: DepthRow) -> bool:
    result = row.result
    return result.optimal or result.status == "unsolvable" or result.stopped_by in ("time", "memory")
