"""Checkers under the Game contract."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, Self

from engines.checkers import notation, rules
from engines.checkers.algorithms import ALGORITHMS, SEARCH_OPTIONS
from engines.checkers.draws import draw_reason
from engines.checkers.state import SIDES, VARIANTS, Move, State, opening_position
from engines.core import Game, Limits, Outcome
from engines.core.options import Option, Options
from engines.core.search import Searcher

VARIANT = Option(
    "variant", str, None, "The rules: English, unless a FEN has algebraic squares", choices=VARIANTS
)
AUTO_DRAW = Option("auto_draw", bool, True, "Whether repetitions and move counts draw the game")
DEFAULT_SECONDS = 1.0


class Checkers(Game[State, Move]):
    """Squares count from 0 at b8 to 31 at g1 in both variants: the English number less one."""

    name = "checkers"
    title = "Checkers"
    sides = SIDES
    _algorithms = ALGORITHMS
    _rule_options = (VARIANT, AUTO_DRAW)
    _search_options = SEARCH_OPTIONS
    _memory: dict[object, Any] | None = None  # see engine/memory.py

    def remembering(self) -> Self:
        """The same game, whose `pvs` keeps its transposition table from one search to the next."""
        game = copy(self)
        game._memory = {}
        return game

    def _searcher(self, algorithm: str) -> Searcher:
        searcher: Callable[..., Any] = super()._searcher(algorithm)
        return partial(searcher, memory=self._memory) if algorithm == "pvs" else searcher

    def _parse(self, text: str, options: Options) -> State:
        return notation.parse_position(text, options["variant"], auto_draw=options["auto_draw"])

    def _deal(self, seed: int, options: Options) -> State:
        return opening_position(options["variant"] or "english", auto_draw=options["auto_draw"])

    def _complete_limits(self, limits: Limits) -> Limits:
        return (
            limits if limits.depth or limits.time or limits.states else replace(limits, time=DEFAULT_SECONDS)
        )

    def format(self, state: State) -> str:
        return notation.format_position(state)

    def options(self, state: State) -> dict[str, Any]:
        return {"variant": state.variant} | ({} if state.auto_draw else {"auto_draw": False})

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> Sequence[Move]:
        return rules.distinct(self.routes(state))

    def routes(self, state: State) -> Sequence[Move]:
        """Like `moves`, but with a capture once for each route it can take. `play` accepts them all."""
        return [] if draw_reason(state) else rules.routes(state)

    def play(self, state: State, move: Move) -> State:
        return rules.play(state, move)

    def outcome(self, state: State) -> Outcome | None:
        return rules.outcome(state)

    def parse_move(self, state: State, text: str) -> Move:
        return notation.parse_move(state, text)

    def format_move(self, state: State, move: Move) -> str:
        return notation.format_move(state, move)
