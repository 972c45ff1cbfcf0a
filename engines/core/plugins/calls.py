"""Calls a person's function, and trusts nothing about it."""

import inspect
import math
from collections.abc import Callable
from numbers import Real
from typing import Any

from engines.core.errors import AlgorithmError, IllegalMoveError, OptionError, quoted
from engines.core.options import plain
from engines.core.plugins.blame import explain, place
from engines.core.plugins.decorators import kind_of
from engines.core.plugins.rules import objection_to
from engines.core.search import Rules


class _WrongAnswerError(Exception):
    """What the function returned, and why that will not do."""


class Caller:
    """Raises OptionError if the function does not suit the game, and AlgorithmError from a call that fails.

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
