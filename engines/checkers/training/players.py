"""The players of a match: anything with `start_game` and `choose`, and this project's engines as such."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

import numpy as np

from engines.checkers import Checkers, Move, State
from engines.checkers.algorithms import ALGORITHMS, SEARCH_OPTIONS
from engines.checkers.engine.evaluation import NETWORK, Network
from engines.checkers.levels import LEVELS
from engines.core import Limits, Line, OptionError
from engines.core.errors import quoted
from engines.core.options import pick, resolve
from engines.core.search import LIMIT_OPTIONS, MOVES_TO_GO, Searcher
from engines.core.seeded_random import SeededRandom


class Player(Protocol):
    def start_game(self, seed: int) -> None: ...

    def choose(self, state: State, seconds: float | None) -> Line[Move]:
        """A line that starts with the move, in about `seconds` of this process's CPU time if given."""


def _read_network(path: str) -> Network:
    with suppress(OSError, ValueError, EOFError):
        network: Network = np.load(path)
        if isinstance(network, np.ndarray) and network.dtype == NETWORK and network.shape == (1,):
            return network
    raise OptionError(f"{quoted(path)} is not a file of weights")


def _read_value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


class _Reweighted(Checkers):
    """Checkers whose `pvs` evaluates with other weights than the shipped ones."""

    def __init__(self, network: Network) -> None:
        self._network = network

    def _searcher(self, algorithm: str) -> Searcher:
        searcher: Callable[..., Any] = super()._searcher(algorithm)
        return partial(searcher, network=self._network)


class Engine:
    """One of our engines: a level or an algorithm, then any settings, as in `pvs,depth=8,weights=new.npy`."""

    def __init__(self, description: str) -> None:
        name, *settings = (part.strip() for part in description.split(","))
        given = {
            key: _read_value(value) for key, _, value in (setting.partition("=") for setting in settings)
        }
        levels = {level.name.lower(): level for level in LEVELS}
        self._algorithm = name.lower()
        if level := levels.get(self._algorithm):
            self._algorithm, given = "pvs", {"depth": level.depth, "time": level.time} | level.options | given
        if self._algorithm not in ALGORITHMS:
            raise OptionError(f"unknown player {quoted(name)} (known: {', '.join([*ALGORITHMS, *levels])})")
        weights = given.pop("weights", None) if self._algorithm == "pvs" else None
        self._game = Checkers() if weights is None else _Reweighted(_read_network(str(weights)))
        checked = resolve(LIMIT_OPTIONS + SEARCH_OPTIONS, given)
        self._limits, self._options = Limits(**pick(LIMIT_OPTIONS, checked)), pick(SEARCH_OPTIONS, checked)
        self.start_game(0)

    def start_game(self, seed: int) -> None:
        self._dice = SeededRandom(seed)
        self._game = self._game.remembering()

    def choose(self, state: State, seconds: float | None) -> Line[Move]:
        """With `seconds` it plays as on a clock that allows so much for an ordinary move."""
        limits = replace(self._limits, clock=seconds * MOVES_TO_GO) if seconds else self._limits
        options: dict[str, Any] = self._options | {"seed": self._dice.below(2**63), "purpose": "play"}
        result = self._game.search(state, self._algorithm, limits=limits, **options)
        return Line(moves=result.moves, score=result.score or 0)
