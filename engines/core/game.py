"""The contract that every game keeps."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import SystemRandom
from typing import Any, ClassVar, Generic, Self, TypeVar

from engines.core import kernel_cache
from engines.core.decoding import PositionText, content_lines
from engines.core.errors import AmbiguousMoveError, IllegalMoveError, OptionError, UnreadableError, quoted
from engines.core.options import SEED, Option, Options, resolve
from engines.core.progress import Progress, running
from engines.core.search import (
    DEPTH,
    DUEL_ALGORITHMS,
    LINES,
    PUZZLE_ALGORITHMS,
    Algorithm,
    Limits,
    Result,
    Searcher,
    within_clock,
)

State = TypeVar("State")
Move = TypeVar("Move")

LONGEST_POSITION = 50_000
_LEAST_DEPTH = 2  # of a two-player search, however early it is stopped
_MOST_MOVES_LISTED = 8  # in a message


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` indexes `Game.sides`: None is a draw, and a solved puzzle has 0."""

    winner: int | None
    reason: str


class Game(ABC, Generic[State, Move]):
    """The rules, notation and search of one game, over immutable states and moves.

    A new game defines `name`, `title` and the abstract methods, and with two players `sides` and `turn`.
    It then has searches in plain Python, which `_evaluate` or `_estimate` can guide. States and moves must
    be hashable. Only the `search` of a game with its own table of algorithms needs numba.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    sides: ClassVar[tuple[str, ...]] = ("You",)

    # Options of `parse` and `deal`; of `deal` alone.
    _rule_options: ClassVar[tuple[Option, ...]] = ()
    _deal_options: ClassVar[tuple[Option, ...]] = ()
    # For a two-player search that is given no limit. With None it searches to the end of the game.
    _default_seconds: ClassVar[float | None] = 1.0
    _hard_position: ClassVar[str] = ""  # on which to measure speed, if a new game is solved too soon

    @property
    def _algorithms(self) -> Mapping[str, Algorithm]:
        """The table of algorithms, the default first. A game with kernels assigns its own."""
        return PUZZLE_ALGORITHMS if self.is_puzzle else DUEL_ALGORITHMS

    @property
    def _search_options(self) -> tuple[Option, ...]:
        """The options of `search`. A game with kernels may assign its own."""
        return () if self.is_puzzle else (SEED, LINES)

    @property
    def is_puzzle(self) -> bool:
        return len(self.sides) == 1

    @property
    def algorithms(self) -> dict[str, str]:
        """Each algorithm's name and one-line description, the default first."""
        return {name: algorithm.description for name, algorithm in self._algorithms.items()}

    def parse(self, text: str, **options: Any) -> State:
        """Read a position. Raises UnreadableError, ImpossiblePositionError or OptionError."""
        if len(text) > LONGEST_POSITION:
            raise UnreadableError(f"a position has at most {LONGEST_POSITION:,} characters")
        return self._parse(text.strip(), resolve(self._rule_options, options))

    def positions_in(self, text: str) -> Iterator[PositionText]:
        """The text of each position in a file. By default there is one on each line."""
        return content_lines(text)

    def deal(self, seed: int | None = None, **options: Any) -> State:
        """The start of a new game. A seed gives the same one in every release."""
        seed = SystemRandom().getrandbits(32) if seed is None else SEED.check(seed)
        return self._deal(seed, resolve(self._rule_options + self._deal_options, options))

    def search(
        self,
        state: State,
        algorithm: str | Callable[..., Any] | None = None,
        *,
        limits: Limits | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> Result[Move]:
        """Search from `state`, compiling the algorithm's kernels first if they are not cached.

        `algorithm` is a name, or a function under @strategy, @solver, @heuristic or @evaluation.
        Pass a new `Progress` to watch or stop the search from another thread.
        """
        limits, progress = within_clock(limits or Limits()), progress or Progress()
        if callable(algorithm):
            from engines.core.plugins.searching import CheckedFunction, search_with  # seldom needed

            checked = resolve((SEED, *self._search_options), options)
            return search_with(CheckedFunction(self, algorithm), state, limits, progress, checked)
        name = next(iter(self._algorithms)) if algorithm is None else algorithm
        if name not in self._algorithms:
            raise OptionError(f"unknown algorithm {quoted(name)} (known: {', '.join(self._algorithms)})")
        checked = resolve(self._search_options, options)
        deepens = not self.is_puzzle and self._algorithms[name].tuned_by == DEPTH.name
        if deepens and not (limits.depth or limits.time or limits.states):
            limits = replace(limits, time=self._default_seconds)
        searcher = self._searcher(name)
        with running(progress, limits.time, limits.states):
            result: Result[Move] = searcher(state, name, limits, progress, checked)
            if result.status == "stopped" and deepens and result.depth < _LEAST_DEPTH:
                # A shallower move could overlook a loss in one. This is instant, and is not counted.
                shallow = Limits(depth=min(limits.depth or _LEAST_DEPTH, _LEAST_DEPTH), memory=limits.memory)
                found = searcher(state, name, shallow, Progress(), checked)
                result = replace(found, status="stopped", stopped_by=result.stopped_by)
        return replace(result, states=progress.states, seconds=progress.seconds)

    def remembering(self) -> Self:
        """The same game, whose searches may each build on the work of those before.

        They go deeper in the same time, but a result then depends on what was searched earlier.
        """
        return self

    def turn(self, state: State) -> int:
        """The side to move, as an index of `sides`."""
        return 0

    def options(self, state: State) -> dict[str, Any]:
        """The options that `parse` needs to read `format(state)` under the same rules."""
        return {}

    @abstractmethod
    def format(self, state: State) -> str:
        """The position in the game's notation. It leaves out history, such as repetitions."""

    @abstractmethod
    def moves(self, state: State) -> Sequence[Move]:
        """Every legal move, in a fixed order; none once the game is over."""

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """The state after a move. Raises IllegalMoveError."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """How the game ended, or None while it goes on."""

    def parse_move(self, state: State, text: str) -> Move:
        """Read a legal move. Raises UnreadableError, IllegalMoveError or AmbiguousMoveError."""
        legal = [(self.format_move(state, move), move) for move in self.moves(state)]
        if not legal:
            raise IllegalMoveError("the game is over")
        wanted = text.strip()
        matches = [move for name, move in legal if name == wanted]
        matches = matches or [move for name, move in legal if name.casefold() == wanted.casefold()]
        if len(matches) > 1:
            raise AmbiguousMoveError(f"{quoted(wanted)} fits {len(matches)} moves")
        if not matches:
            listed = ", ".join(name for name, _ in legal[:_MOST_MOVES_LISTED])
            more = ", ..." if len(legal) > _MOST_MOVES_LISTED else ""
            raise IllegalMoveError(f"{quoted(wanted)} is not a legal move (legal: {listed}{more})")
        return matches[0]

    def format_move(self, state: State, move: Move) -> str:
        """A move that is legal in `state`, as text that `parse_move` reads back."""
        return str(move)

    def format_line(self, state: State, moves: Sequence[Move]) -> list[str]:
        """Each of a sequence of moves from `state`, as text."""
        texts = []
        for move in moves:
            texts.append(self.format_move(state, move))
            state = self.play(state, move)
        return texts

    @abstractmethod
    def _parse(self, text: str, options: Options) -> State:
        """Read what `format` writes, in either case. Raises UnreadableError or ImpossiblePositionError."""

    @abstractmethod
    def _deal(self, seed: int, options: Options) -> State:
        """The start of a new game, which depends on the seed and the options alone."""

    def _evaluate(self, state: State) -> float:
        """For the default alpha-beta: how good an unfinished position is for the side to move.

        Zero is even, and 1 is shown as +1.00. A finished game outweighs any value.
        """
        return 0

    def _estimate(self, state: State) -> int:
        """For the default A*: a lower bound on the moves left in an unfinished puzzle.

        If it is ever too high, A* may call a solution optimal that is not.
        """
        return 0

    def _searcher(self, algorithm: str) -> Searcher:
        module = self._algorithms[algorithm].module
        return kernel_cache.load(module).search if module else self._search_in_python

    def _stand_in(
        self, state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
    ) -> Result[Move] | None:
        """A compiled algorithm's search in plain Python. None where that would be stronger or weaker."""
        return None

    def _search_in_python(
        self, state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
    ) -> Result[Move]:
        from engines.core.alphabeta import AlphaBetaSearch  # the menu does without these
        from engines.core.astar import AStarSearch
        from engines.core.mcts import MonteCarloSearch

        def estimate(state: State) -> int:
            """An unfinished puzzle needs at least a move. Knowing only that, A* is breadth-first search."""
            return 1 if algorithm == "bfs" else max(self._estimate(state), 1)

        if self.is_puzzle:
            return AStarSearch(self, estimate, state, progress, proves=True).search(limits)
        if algorithm == "mcts" and not self.outcome(state):
            return MonteCarloSearch(self, state, progress, options).search()
        search = AlphaBetaSearch(
            self, self._evaluate, progress, options, proves=True, prunes=algorithm != "minimax"
        )
        return search.search(state, limits)
