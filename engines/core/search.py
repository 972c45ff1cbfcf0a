"""The search contract: a position, an algorithm and limits go in, and a result comes out."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

from engines.core.options import Option, Options
from engines.core.progress import Progress, StopCause

Move = TypeVar("Move")
Status = Literal["solved", "unsolvable", "stopped"]
Verdict = Literal["win", "draw", "loss"]

DEPTH = Option("depth", int, None, "How many moves ahead to search", minimum=1, maximum=100)
TIME = Option("time", float, None, "Seconds to search", minimum=0.001, maximum=86_400)
MEMORY = Option("memory", int, 2048, "Megabytes that a search may use", minimum=1, maximum=65_536)
STATES = Option("states", int, None, "How many states to visit", minimum=1, maximum=10**15)
THREADS = Option("threads", int, 1, "How many cores to use", minimum=1, maximum=256)
LIMIT_OPTIONS = (DEPTH, TIME, MEMORY, STATES, THREADS)
# Only a game in progress has a clock, so these two are neither flags nor settings.
CLOCK = Option("clock", float, None, "Seconds left on the mover's clock", maximum=86_400)
INCREMENT = Option("increment", float, 0.0, "Seconds that the clock gains with each move", maximum=86_400)
LINES = Option("lines", int, 1, "How many of the best first moves to value", minimum=1, maximum=256)
PLAYOUTS = Option("playouts", int, 1000, "How many random games mcts plays out", minimum=1, maximum=10**6)

# An evaluation's scores are hundredths, up to this. Beyond it, alpha-beta has seen a win or a loss.
LARGEST_SCORE = 900_000

# How much of a game's clock one move may take.
MOVES_TO_GO = 16  # the clock is shared as if so many choices were always left
_MOST_SHARES = 4
_LARGEST_PART = 0.3  # of the clock, whatever the increment


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Where a search must stop. None is no limit.

    `time` is in seconds and `memory` in megabytes. Unlike `time`, `states` stops a search at the
    same point on every machine. `clock` is the seconds that the side to move has left for the game, and
    `increment` what each move adds to them: the search takes a share.
    """

    depth: int | None = None
    time: float | None = None
    memory: int = MEMORY.default
    states: int | None = None
    threads: int = THREADS.default
    clock: float | None = None
    increment: float = INCREMENT.default

    def __post_init__(self) -> None:
        for option in (*LIMIT_OPTIONS, CLOCK, INCREMENT):
            object.__setattr__(self, option.name, option.check(getattr(self, option.name)))


def share_of_clock(limits: Limits) -> float | None:
    """The seconds that a move of ordinary difficulty deserves, if there is a clock."""
    return None if limits.clock is None else limits.clock / MOVES_TO_GO + limits.increment


def within_clock(limits: Limits) -> Limits:
    """The limits with a time at which any search must stop, so that its flag never falls."""
    share = share_of_clock(limits)
    if share is None or limits.clock is None:
        return limits
    longest = min(_MOST_SHARES * share, _LARGEST_PART * limits.clock, limits.time or TIME.maximum)
    return replace(limits, time=max(longest, TIME.minimum))


@dataclass(frozen=True, kw_only=True)
class Line(Generic[Move]):
    """One first move with the play expected after it, valued for the side to move."""

    moves: tuple[Move, ...]
    score: int
    verdict: Verdict | None = None
    plies: int | None = None
    visits: int = 0  # the playouts that Monte Carlo tree search began with this move


@dataclass(frozen=True, kw_only=True)
class Result(Generic[Move]):
    """What a search found.

    A puzzle is "solved" when `moves` finishes it, proven shortest or not, "unsolvable" when it is
    proven that nothing does, and otherwise "stopped". A two-player search is "solved" when it proved
    a verdict or finished its depth, and "stopped" when cut short; either way `moves` is the best
    line known, and is empty only when the game is over.
    """

    status: Status
    moves: tuple[Move, ...] = ()
    depth: int = 0
    states: int = 0
    seconds: float = 0.0
    stopped_by: StopCause | None = None
    # Puzzles: `optimal` only when proven; no solution is shorter than `lower_bound`.
    optimal: bool = False
    lower_bound: int | None = None
    # Two-player games, for the side to move: `verdict` only when proven, `plies` to a win or loss.
    score: int | None = None
    verdict: Verdict | None = None
    plies: int | None = None
    lines: tuple[Line[Move], ...] = ()

    @property
    def best(self) -> Move | None:
        return self.moves[0] if self.moves else None


def best_first(lines: Iterable[Line[Move]]) -> list[Line[Move]]:
    """In the order in which their search prefers them."""
    return sorted(lines, key=lambda line: (line.visits, line.score), reverse=True)


def result_of(lines: Sequence[Line[Move]], depth: int) -> Result[Move]:
    """A solved two-player result whose best line is the first."""
    best = lines[0]
    return Result(
        status="solved",
        moves=best.moves,
        depth=depth,
        score=best.score,
        verdict=best.verdict,
        plies=best.plies,
        lines=tuple(lines),
    )


def final_result(winner: int | None, win_score: int) -> Result[Any]:
    """The result of searching a game that is over, in which only the side that has just moved can win."""
    if winner is None:
        return Result(status="solved", score=0, verdict="draw")
    return Result(status="solved", score=-win_score, verdict="loss", plies=0)


class Rules(Protocol):
    """The part of a Game that a search needs. Game imports the searches, so they cannot import it."""

    name: ClassVar[str]
    title: ClassVar[str]

    @property
    def is_puzzle(self) -> bool: ...
    def turn(self, state: Any) -> int: ...
    def format(self, state: Any) -> str: ...
    def moves(self, state: Any) -> Sequence[Any]: ...
    def play(self, state: Any, move: Any) -> Any: ...
    def outcome(self, state: Any) -> Any: ...


def is_solved(game: Rules, state: Any) -> bool:
    outcome = game.outcome(state)
    return outcome is not None and outcome.winner == 0


def key_of(state: Hashable) -> Hashable:
    """Equal for states with the same future. A state that also records its past has a `_key` without it."""
    return getattr(state, "_key", state)


Searcher = Callable[[Any, str, Limits, Progress, Options], Result[Any]]


class Algorithm(NamedTuple):
    """A row of a game's table of algorithms.

    `module` has a function `search(state, algorithm, limits, progress, options)`. It is named rather than
    imported, because importing it loads numba and compiles its kernels. The default searches below are in
    plain Python, and have none. `tuned_by` names the limit or option that sets how hard the algorithm
    searches, if any does. Unless that is the depth, the algorithm ignores a depth.
    """

    description: str
    module: str | None = None
    tuned_by: str | None = DEPTH.name


# For a two-player game's own table. Its search options must include SEED, LINES and PLAYOUTS.
MCTS = Algorithm("Plays random games out, most often after the moves that win them", tuned_by=PLAYOUTS.name)
# What a game has unless it brings a table of its own.
DUEL_ALGORITHMS = {
    "alphabeta": Algorithm("Minimax that skips the moves that cannot matter"),
    "minimax": Algorithm("Tries every move and every reply"),
}
PUZZLE_ALGORITHMS = {
    "astar": Algorithm("Finds a shortest solution, trying the most promising lines first"),
    "bfs": Algorithm("Tries every line of one move, then of two, and so on"),
}
