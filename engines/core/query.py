"""What the front ends ask of a Game: its declared options and algorithms, and a search from flat options.

The options may come from flags, a file or the settings. None of this is in the public API.
"""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from engines.core import Limits, Progress, Result
from engines.core.game import Game
from engines.core.options import SEED, Option, Options, pick, resolve
from engines.core.plugins.algorithm import OwnAlgorithm
from engines.core.progress import running
from engines.core.search import DEPTH, LIMIT_OPTIONS, within_clock

AnyGame = Game[Any, Any]
AnyAlgorithm = str | OwnAlgorithm  # a built-in one is known by its name
_STAND_IN_SECONDS = 1.0  # a search that needs longer waits for its kernels


class DeclaredOptions(NamedTuple):
    rules: tuple[Option, ...]
    deal: tuple[Option, ...]
    search: tuple[Option, ...]
    algorithm: Option


def declared_options(game: AnyGame) -> DeclaredOptions:
    names = tuple(game.algorithms)
    algorithm = Option("algorithm", str, names[0], "How to search", choices=names)
    return DeclaredOptions(game._rule_options, game._deal_options, game._search_options, algorithm)


def description_of(game: AnyGame, algorithm: AnyAlgorithm) -> str:
    return algorithm.description if isinstance(algorithm, OwnAlgorithm) else game.algorithms[algorithm]


def tuned_by(game: AnyGame, algorithm: AnyAlgorithm) -> str | None:
    """The name of the limit or option that sets how hard an algorithm searches."""
    if isinstance(algorithm, OwnAlgorithm):
        return DEPTH.name if algorithm.kind == "evaluation" else None
    return game._algorithms[algorithm].tuned_by


def takes_depth(game: AnyGame, algorithm: AnyAlgorithm) -> bool:
    return tuned_by(game, algorithm) == DEPTH.name


def kernel_module(game: AnyGame, algorithm: AnyAlgorithm | None = None) -> str:
    """The module whose import compiles an algorithm, by default the game's first.

    For an algorithm in plain Python it is this module, which is loaded already and has nothing to compile.
    """
    if isinstance(algorithm, OwnAlgorithm):
        return __name__
    return game._algorithms[algorithm or next(iter(game._algorithms))].module or __name__


def kernel_modules(game: AnyGame) -> list[str]:
    """All of a game's kernel modules, the default algorithm's first. A game in plain Python has none."""
    return list(dict.fromkeys(each.module for each in game._algorithms.values() if each.module))


@dataclass(frozen=True)
class Query:
    """A search, ready to run. A person's own algorithm runs in another process; see `plugins.isolated`."""

    game: AnyGame
    state: Any
    algorithm: AnyAlgorithm | None = None
    limits: Limits = field(default_factory=Limits)
    options: Options = field(default_factory=dict)

    def run(self, progress: Progress | None = None) -> Result[Any]:
        if isinstance(self.algorithm, OwnAlgorithm):
            from engines.core.plugins.isolated import search  # the menu does without it

            limits = within_clock(self.limits)
            return search(self.algorithm, self.game, self.state, limits, progress or Progress(), self.options)
        return self.game.search(
            self.state, self.algorithm, limits=self.limits, progress=progress, **self.options
        )

    def run_stand_in(self, progress: Progress) -> Result[Any] | None:
        """For a built-in algorithm whose kernels are not ready. None unless plain Python soon finishes."""
        game, limits = self.game, Limits(depth=self.limits.depth)
        algorithm = str(self.algorithm or next(iter(game.algorithms)))
        options = resolve(game._search_options, self.options)
        with running(progress, _STAND_IN_SECONDS, self.limits.states):
            result = game._stand_in(self.state, algorithm, limits, progress, options)
        if result is None or result.status == "stopped":
            return None
        return replace(result, states=progress.states, seconds=progress.seconds)


def all_options(game: AnyGame) -> tuple[Option, ...]:
    declared = declared_options(game)
    options = (declared.algorithm, *LIMIT_OPTIONS, SEED, *declared.rules, *declared.deal, *declared.search)
    return tuple({option.name: option for option in options}.values())


def check_options(game: AnyGame, given: Options) -> dict[str, Any]:
    """The given options in their proper types, or an OptionError. Defaults stay with the game.

    A person's own algorithm passes only as an object, so no text in a file can name one.
    """
    own = {"algorithm": given["algorithm"]} if isinstance(given.get("algorithm"), OwnAlgorithm) else {}
    checked = resolve(all_options(game), {**given, **dict.fromkeys(own)}) | own
    return {name: checked[name] for name, value in given.items() if value is not None}


def query_for(game: AnyGame, state: Any, options: Options) -> Query:
    """A search with those of the options that concern searching."""
    algorithm, declared = options.get("algorithm"), declared_options(game).search
    if isinstance(algorithm, OwnAlgorithm):
        declared = (SEED, *declared)  # in any game, it may draw random numbers
    return Query(game, state, algorithm, Limits(**pick(LIMIT_OPTIONS, options)), pick(declared, options))


def deal(game: AnyGame, options: Options) -> Any:
    declared = declared_options(game)
    return game.deal(options.get("seed"), **pick(declared.rules + declared.deal, options))


def measure_speed(game: AnyGame, algorithm: str | None, seconds: float) -> float:
    """An algorithm's best rate on one core, in states a second. A short search is repeated."""
    state = game.parse(game._hard_position) if game._hard_position else game.deal(0)
    results: list[Result[Any]] = []
    while sum(result.seconds for result in results) < seconds / 2:
        results.append(game.search(state, algorithm, limits=Limits(time=seconds)))
    return max(result.states / result.seconds for result in results)
