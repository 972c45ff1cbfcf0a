"""Turns a position and a flat set of options, from flags, a file or settings, into a search."""

from dataclasses import dataclass, field
from typing import Any

from engines.core import Limits, Progress, Result
from engines.core.declarations import AnyAlgorithm, AnyGame, declared_options
from engines.core.options import SEED, Option, Options, pick, resolve
from engines.core.plugins.algorithm import OwnAlgorithm
from engines.core.search import LIMIT_OPTIONS
from engines.core.time_control import within_clock


@dataclass(frozen=True)
class Query:
    """A search, ready to run. A person's own algorithm runs in another process; see `own.isolated`."""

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
