"""Matches between two players: seeded openings, each played from both sides, on equal CPU time.

A player is any object with the two methods of `MatchPlayer`, so another program's engine can take part.
"""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from math import exp, log, sqrt
from statistics import fmean, pstdev, pvariance
from typing import Any, Protocol

import numpy as np

from engines.checkers import Checkers, Move, State, rules
from engines.checkers.engine.constants import SearchConstants
from engines.checkers.engine.evaluation import NETWORK, Network, learned_network
from engines.checkers.engine.workspace import Parameters
from engines.checkers.game import ALGORITHMS, SEARCH_OPTIONS
from engines.checkers.levels import LEVELS
from engines.checkers.state import BLACK, WHITE, piece_count
from engines.core import Limits, Line, OptionError, Outcome, kernel_cache
from engines.core.errors import quoted
from engines.core.options import Option, pick, resolve
from engines.core.playthrough import play_out, verdict_for
from engines.core.query import kernel_module
from engines.core.search import LIMIT_OPTIONS, MOVES_TO_GO, Searcher
from engines.core.seeded_random import SeededRandom

_OPENING_PLIES, _BALANCE_DEPTH = 4, 8
_SHARP_PLIES, _SHARP_SCORES, _SHARP_STATES = range(5, 11), range(25, 66), 5000
_CORRECTION_RATE = 0.02  # how quickly a player's allowance follows the time that it has really used
# With adjudication a game ends when the last few scores of each player agree on its result.
_WON_SCORE, _WON_MOVES = 200, 2
_DEAD_SCORE, _DEAD_MOVES, _DEAD_PIECES = 20, 4, 10
SPRT_BOUND = log(0.95 / 0.05)  # the test errs once in twenty, either way
_FEWEST_PAIRS = 30  # with fewer, their variance is not known well enough
_CONSTANTS = [
    Option(name, int, value, "A constant of the search", minimum=1, maximum=10_000)
    for name, value in SearchConstants()._asdict().items()
]
_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class MatchPlayer(Protocol):
    def start_game(self, seed: int) -> None: ...

    def choose(self, state: State, seconds: float | None) -> Line[Move]:
        """A line that starts with the move, in about `seconds` of this process's CPU time if given."""


def read_network(path: str) -> Network:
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


class _Altered(Checkers):
    """Checkers whose `pvs` has other constants than the shipped ones, and perhaps other weights."""

    def __init__(self, network: Network | None, constants: SearchConstants) -> None:
        self._network, self._constants = network, constants

    def _searcher(self, algorithm: str) -> Searcher:
        searcher: Callable[..., Any] = super()._searcher(algorithm)

        def search(state: State, *arguments: Any) -> Any:
            network = learned_network(state.variant) if self._network is None else self._network
            return searcher(state, *arguments, parameters=Parameters(network, self._constants))

        return search


class EnginePlayer:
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
        self._game = Checkers()
        if self._algorithm == "pvs":
            network = read_network(str(given.pop("weights"))) if "weights" in given else None
            constants = {each.name: each.check(given.pop(each.name, None)) for each in _CONSTANTS}
            self._game = _Altered(network, SearchConstants(**constants))
        checked = resolve(LIMIT_OPTIONS + SEARCH_OPTIONS, given)
        self._limits, self._options = Limits(**pick(LIMIT_OPTIONS, checked)), pick(SEARCH_OPTIONS, checked)
        kernel_cache.load(kernel_module(self._game, self._algorithm))  # or its first move would pay for that
        self.start_game(0)

    def start_game(self, seed: int) -> None:
        self._rng = SeededRandom(seed)
        self._game = self._game.remembering()

    def choose(self, state: State, seconds: float | None) -> Line[Move]:
        """With `seconds` it plays as on a clock that allows so much for an ordinary move."""
        limits = replace(self._limits, clock=seconds * MOVES_TO_GO) if seconds else self._limits
        options: dict[str, Any] = self._options | {"seed": self._rng.below(2**63), "purpose": "play"}
        result = self._game.search(state, self._algorithm, limits=limits, **options)
        return Line(moves=result.moves, score=result.score or 0)


@dataclass
class Seat:
    """A player, and the CPU time that it has really used. Forced moves are made for it, and not counted.

    Engines overrun and underrun their time, so the allowance drifts until the mean used is `seconds`.
    """

    player: MatchPlayer
    seconds: float | None = None
    correction_rate: float = _CORRECTION_RATE
    used: float = 0.0
    moves: int = 0

    def choose(self, state: State) -> Line[Move]:
        allowance = None
        if self.seconds:
            moves_in_hand = self.moves - self.used / self.seconds
            allowance = self.seconds * exp(min(self.correction_rate * moves_in_hand, 2))
        began = time.process_time()
        line = self.player.choose(state, allowance)
        self.used += time.process_time() - began
        self.moves += 1
        return line


@dataclass
class MatchScore:
    """The first player's points in each game. Games come in pairs, which share an opening."""

    points: list[float] = field(default_factory=list)

    @property
    def _pairs(self) -> list[float]:
        return [fmean(self.points[game : game + 2]) for game in range(0, len(self.points), 2)]

    @property
    def margin(self) -> float:
        """Half of the 95% confidence interval of the mean, from the spread of the pairs."""
        pairs = self._pairs
        return 1.96 * pstdev(pairs) / sqrt(max(1, len(pairs) - 1))

    def log_likelihood_ratio(self, elo: float) -> float:
        """The log-likelihood ratio that the first player is `elo` stronger, rather than only as strong.

        The sequential probability ratio test (SPRT) ends when this passes SPRT_BOUND either way.
        """
        pairs, hoped = self._pairs, 1 / (1 + 10 ** (-elo / 400))
        if len(pairs) < _FEWEST_PAIRS:
            return 0.0
        # Two pairs more, so that results all alike have some spread too.
        variance = pvariance([*pairs, 0.25, 0.75])
        return len(pairs) * (hoped - 0.5) * (fmean(pairs) - (hoped + 0.5) / 2) / variance

    def __str__(self) -> str:
        wins, draws, losses = (self.points.count(points) for points in _POINTS.values())
        return f"+{wins} ={draws} -{losses}: {fmean(self.points):.1%} ± {self.margin:.1%}"


def openings(variant: str, seed: int) -> Iterator[State]:
    """An endless shuffle of the positions four plies into a game in which material stays level."""
    game, rng = Checkers(), SeededRandom(seed)
    states = [game.deal(variant=variant)]
    for _ in range(_OPENING_PLIES):
        states = list(dict.fromkeys(game.play(state, move) for state in states for move in game.moves(state)))
    while True:
        for state in rng.shuffled(states):
            if game.search(state, "alphabeta", limits=Limits(depth=_BALANCE_DEPTH)).score == 0:
                yield state


def sharp_openings(variant: str, seed: int) -> Iterator[State]:
    """Random openings that are on the edge between a draw and a win, where a small gain shows soonest."""
    game, rng, limits = Checkers(), SeededRandom(seed), Limits(states=_SHARP_STATES)
    while True:
        state = game.deal(variant=variant)
        for _ in range(rng.choice(_SHARP_PLIES)):
            state = rules.advance(state, rng.choice(rules.moves(state)))
        if abs(game.search(state, limits=limits, purpose="play").score or 0) in _SHARP_SCORES:
            yield state


def _adjudicated(state: State, scores_by_side: Sequence[Sequence[int]]) -> Outcome | None:
    """The result, if both players' scores agree on a win or a dead draw. All scores are for White."""

    def all_last(moves: int, holds: Callable[[int], bool]) -> bool:
        return all(len(scores) >= moves and all(map(holds, scores[-moves:])) for scores in scores_by_side)

    if all_last(_WON_MOVES, lambda score: score >= _WON_SCORE):
        return Outcome(WHITE, "adjudicated")
    if all_last(_WON_MOVES, lambda score: score <= -_WON_SCORE):
        return Outcome(BLACK, "adjudicated")
    is_ending = piece_count(state) <= _DEAD_PIECES
    is_dead = is_ending and all_last(_DEAD_MOVES, lambda score: abs(score) <= _DEAD_SCORE)
    return Outcome(None, "adjudicated") if is_dead else None


def play_game(start: State, seats: Sequence[Seat], *, adjudicate: bool) -> float:
    """White's points. `seats` has White's first."""
    scores_by_side: list[list[int]] = [[], []]

    def answer(seat: Seat, state: State) -> Move | Outcome:
        move, *others = rules.moves(state)
        if not others:
            return move
        line = seat.choose(state)
        scores_by_side[state.turn].append(line.score if state.turn == WHITE else -line.score)
        return (_adjudicated(state, scores_by_side) if adjudicate else None) or line.moves[0]

    played = play_out(Checkers(), start, [partial(answer, seat) for seat in seats])
    return _POINTS[verdict_for(WHITE, played)]


def play_pair(
    opening: State, first: Seat, second: Seat, rng: SeededRandom, *, adjudicate: bool
) -> list[float]:
    """The first player's points from each side of an opening."""
    scored = []
    for seats in ((first, second), (second, first)):
        for seat in seats:
            seat.player.start_game(rng.below(2**63))
        points = play_game(opening, seats, adjudicate=adjudicate)
        scored.append(points if seats[WHITE] is first else 1 - points)
    return scored


def play_match(
    variant: str, first: Seat, second: Seat, seed: int, *, adjudicate: bool, sharp: bool = False
) -> Iterator[MatchScore]:
    """Play pairs of games until the caller stops, and yield the score after each pair."""
    score, rng = MatchScore(), SeededRandom(seed)
    for opening in (sharp_openings if sharp else openings)(variant, seed):
        score.points += play_pair(opening, first, second, rng, adjudicate=adjudicate)
        yield score
