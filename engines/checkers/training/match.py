"""Matches between two players: seeded openings, each played from both sides, on equal CPU time."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import exp, log, sqrt
from statistics import fmean, pstdev, pvariance

from engines.checkers import Checkers, Move, State, rules
from engines.checkers.state import BLACK, WHITE
from engines.checkers.training.players import Player
from engines.core import Limits, Line, Outcome
from engines.core.playthrough import play_out, verdict_for
from engines.core.seeded_random import SeededRandom

_OPENING_PLIES, _BALANCE_DEPTH = 4, 8
_PACE_GAIN = 0.02
# With adjudication a game ends when the last few scores of each player agree on its result.
_WON_SCORE, _WON_MOVES = 200, 2
_DEAD_SCORE, _DEAD_MOVES, _DEAD_PIECES = 20, 4, 10
# The sequential test errs once in twenty, either way. With fewer pairs their spread is not known.
SURE = log(0.95 / 0.05)
_FEWEST_PAIRS = 30
_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


@dataclass
class Seat:
    """A player, and the CPU time that it has really used. Forced moves are made for it, and not counted.

    Engines overrun and underrun their time, so the allowance drifts until the mean used is `seconds`.
    """

    player: Player
    seconds: float | None = None
    used: float = 0.0
    moves: int = 0

    def choose(self, state: State) -> Line[Move]:
        allowance = None
        if self.seconds:
            moves_in_hand = self.moves - self.used / self.seconds
            allowance = self.seconds * exp(min(_PACE_GAIN * moves_in_hand, 2))
        began = time.process_time()
        line = self.player.choose(state, allowance)
        self.used += time.process_time() - began
        self.moves += 1
        return line


@dataclass
class Tally:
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

    def evidence(self, elo: float) -> float:
        """The log-likelihood ratio that the first player is `elo` stronger, rather than only as strong.

        The sequential probability ratio test (SPRT) ends when this passes SURE, or -SURE.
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
    """Without end: the positions four plies into a game in which material stays level, shuffled."""
    game, rng = Checkers(), SeededRandom(seed)
    states = [game.deal(variant=variant)]
    for _ in range(_OPENING_PLIES):
        states = list(dict.fromkeys(game.play(state, move) for state in states for move in game.moves(state)))
    while True:
        for state in rng.shuffled(states):
            if game.search(state, "alphabeta", limits=Limits(depth=_BALANCE_DEPTH)).score == 0:
                yield state


def _agreed_outcome(state: State, opinions: Sequence[Sequence[int]]) -> Outcome | None:
    """The result if the game is decided or dead by the scores of both players, which are White's."""

    def all_last(moves: int, holds: Callable[[int], bool]) -> bool:
        return all(len(scores) >= moves and all(map(holds, scores[-moves:])) for scores in opinions)

    if all_last(_WON_MOVES, lambda score: score >= _WON_SCORE):
        return Outcome(WHITE, "adjudicated")
    if all_last(_WON_MOVES, lambda score: score <= -_WON_SCORE):
        return Outcome(BLACK, "adjudicated")
    is_thin = (state.white | state.black).bit_count() <= _DEAD_PIECES
    is_dead = is_thin and all_last(_DEAD_MOVES, lambda score: abs(score) <= _DEAD_SCORE)
    return Outcome(None, "adjudicated") if is_dead else None


def play_game(start: State, seats: Sequence[Seat], *, adjudicate: bool) -> float:
    """White's points. `seats` has White's first."""
    opinions: list[list[int]] = [[], []]

    def answer(seat: Seat, state: State) -> Move | Outcome:
        move, *others = rules.moves(state)
        if not others:
            return move
        line = seat.choose(state)
        opinions[state.turn].append(line.score if state.turn == WHITE else -line.score)
        return (_agreed_outcome(state, opinions) if adjudicate else None) or line.moves[0]

    played = play_out(Checkers(), start, [partial(answer, seat) for seat in seats])
    return _POINTS[verdict_for(WHITE, played)]


def play_match(variant: str, first: Seat, second: Seat, seed: int, *, adjudicate: bool) -> Iterator[Tally]:
    """The tally after each pair of games, without end."""
    tally, rng = Tally(), SeededRandom(seed)
    for opening in openings(variant, seed):
        for seats in ((first, second), (second, first)):
            for seat in seats:
                seat.player.start_game(rng.below(2**63))
            points = play_game(opening, seats, adjudicate=adjudicate)
            tally.points.append(points if seats[WHITE] is first else 1 - points)
        yield tally
