"""Runs the search that suits a person's function in this process, and reports faults by file and line."""

import inspect
import math
import traceback
from collections.abc import Callable, Iterable
from dataclasses import replace
from numbers import Real
from pathlib import Path
from textwrap import shorten
from types import FrameType
from typing import Any

from engines.core.alphabeta import AlphaBetaSearch
from engines.core.astar import AStarSearch
from engines.core.errors import AlgorithmError, IllegalMoveError, OptionError, quoted
from engines.core.options import Options, plain
from engines.core.plugins.algorithm import (
    DEFAULT_DEPTH,
    DEFAULT_STATES,
    MOST_MOVES,
    kind_of,
    objection_to,
    place,
)
from engines.core.progress import Progress, report, running
from engines.core.search import Limits, Result, Rules, is_solved
from engines.core.watching import SearchSnapshot, count_states, showing

_LONGEST_MESSAGE = 300


def innermost_place(frames: Iterable[tuple[FrameType, int]], file: str) -> str | None:
    """The last of the frames that is in the person's file, or in one beside it."""
    found = None
    for frame, line in frames:
        source = frame.f_code.co_filename
        if source == file or (Path(source).is_absolute() and Path(source).parent == Path(file).parent):
            found = place(source, line)
    return found


def explain(error: BaseException, file: str, line: int | None = None) -> str:
    """An exception as one line. `line` is blamed if it never passed through the person's code."""
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).suffix == ".py":
        return f"{place(error.filename, error.lineno)}: {type(error).__name__}: {error.msg}"
    where = innermost_place(traceback.walk_tb(error.__traceback__), file) or place(file, line)
    if isinstance(error, SystemExit):
        return f"{where}: it called exit, where it must return"
    said = traceback.format_exception_only(error)[0]  # copes with an exception that cannot be printed
    return f"{where}: {shorten(said, _LONGEST_MESSAGE, placeholder=' ...')}"


class _WrongAnswerError(Exception):
    """What the function returned, and why that will not do."""


class CheckedFunction:
    """Calls a person's function, and checks each answer.

    Raises OptionError if the function does not suit the game, and AlgorithmError from a call that fails.
    Another thread may read `under_way`, the number and the state of the call that has not yet returned.
    """

    def __init__(self, game: Rules, function: Callable[..., Any]) -> None:
        self.game, self._function = game, function
        self.name: str = getattr(function, "__name__", "the function")
        if (kind := kind_of(function)) is None:
            raise OptionError(f"{self.name} needs @strategy, @heuristic or @evaluation above it")
        if objection := objection_to(kind, game):
            raise OptionError(f"{self.name} {objection}")
        self.kind = kind
        code = getattr(inspect.unwrap(function), "__code__", None)
        self._file: str = code.co_filename if code else self.name
        self._line: int | None = code.co_firstlineno if code else None
        self._calls = 0
        self.under_way: tuple[int, Any] | None = None

    def move(self, state: Any) -> Any:
        return self._call(state, self._legal_move)

    def number(self, state: Any) -> float:
        number: float = self._call(state, self._real_number)
        return number

    def _call(self, state: Any, check: Callable[[Any, Any], Any]) -> Any:
        self._calls += 1
        self.under_way = self._calls, state
        try:
            return check(state, plain(self._function(self.game, state)))
        except _WrongAnswerError as wrong:
            cause = f"{place(self._file, self._line)}: {self.name} returned {wrong}"
            raise AlgorithmError(cause, self.game.format(state)) from None
        except (Exception, SystemExit) as error:
            raise AlgorithmError(explain(error, self._file, self._line), self.game.format(state)) from error
        finally:
            self.under_way = None

    def _legal_move(self, state: Any, answer: Any) -> Any:
        legal = self.game.moves(state)
        if not any(type(answer) is type(move) for move in legal):
            raise _WrongAnswerError(f"{quoted(answer)}, not one of game.moves(state), such as {legal[0]!r}")
        if answer in legal:
            return legal[legal.index(answer)]
        try:
            self.game.play(state, answer)  # it may be another route for a legal capture
        except IllegalMoveError as error:
            raise _WrongAnswerError(f"the illegal move {quoted(answer)}: {error}") from None
        return answer

    @staticmethod
    def _real_number(state: Any, answer: Any) -> float:
        if not isinstance(answer, Real) or math.isnan(answer):
            raise _WrongAnswerError(f"{quoted(answer)}, which is not a number")
        return float(answer)


def _one_move(function: CheckedFunction, state: Any, progress: Progress) -> Result[Any]:
    moves = () if function.game.outcome(state) else (function.move(state),)
    report(progress, depth=len(moves), moves=moves)
    with showing(progress, lambda: SearchSnapshot(line=moves)):
        count_states(progress, 1)
    return Result(status="solved", moves=moves, depth=len(moves))


def _play_through(function: CheckedFunction, state: Any, progress: Progress) -> Result[Any]:
    game = function.game
    moves: list[Any] = []
    with showing(progress, lambda: SearchSnapshot(line=tuple(moves), best=tuple(moves))):
        count_states(progress, 1)
        while not game.outcome(state) and not progress.stopped_by and len(moves) < MOST_MOVES:
            moves.append(function.move(state))
            state = game.play(state, moves[-1])
            report(progress, depth=len(moves), moves=moves)
            count_states(progress, 1)
    if is_solved(game, state):
        return Result(status="solved", moves=tuple(moves), depth=len(moves))
    cause = progress.stopped_by or ("depth" if len(moves) == MOST_MOVES else None)
    return Result(status="stopped", depth=len(moves), stopped_by=cause)


def search_with(
    function: CheckedFunction, state: Any, limits: Limits, progress: Progress, options: Options
) -> Result[Any]:
    if function.kind == "heuristic" and not (limits.time or limits.states):
        limits = replace(limits, states=DEFAULT_STATES)
    with running(progress, limits.time, limits.states):
        result = _search(function, state, limits, progress, options)
    return replace(result, states=progress.states, seconds=progress.seconds)


def _search(
    function: CheckedFunction, state: Any, limits: Limits, progress: Progress, options: Options
) -> Result[Any]:
    game = function.game
    if function.kind == "heuristic":
        return AStarSearch(game, function.number, state, progress, proves=False).search(limits)
    if game.is_puzzle:
        return _play_through(function, state, progress)
    if function.kind == "strategy" or game.outcome(state):
        return _one_move(function, state, progress)
    if not (limits.depth or limits.time):
        limits = replace(limits, depth=DEFAULT_DEPTH)
    return AlphaBetaSearch(game, function.number, progress, options, proves=False).search(state, limits)
