"""Checkers under the Game contract: its algorithms, its options and its methods."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, Self

from engines.checkers import notation, rules
from engines.checkers.state import SIDES, VARIANTS, Move, State, opening_position
from engines.core import Game, Limits, Outcome, Progress, Result, search
from engines.core.decoding import PositionText
from engines.core.options import SEED, Option, Options
from engines.core.search import MCTS, Algorithm, Searcher

_BASELINE = "engines.checkers.engine.baseline"
ALGORITHMS = {
    "pvs": Algorithm(
        "Principal variation search with a learned evaluation and endgame tables",
        "engines.checkers.engine.search",
    ),
    "alphabeta": Algorithm("Minimax that skips the moves that cannot matter; counts material", _BASELINE),
    "minimax": Algorithm("Tries every move and every reply; counts material", _BASELINE),
    "mcts": MCTS,
}

LINES = Option("lines", int, 1, "How many of the best first moves to value", minimum=1, maximum=64)
NOISE = Option("noise", int, 0, "Hundredths of a man that pvs may give away on a move", maximum=1000)
HASH = Option("hash", int, 64, "Most megabytes for the transposition table of pvs; 0 is none", maximum=65_536)
TABLES = Option("tables", bool, True, "Whether pvs uses the endgame tables that are built")
MAN_VALUE = Option("man", int, 100, "What a man counts in minimax and alphabeta", maximum=1000)
KING_VALUE = Option("king", int, 300, "What a king counts in minimax and alphabeta", maximum=1000)
BOOK = Option("book", bool, False, "Whether pvs takes its move from the opening book, where that has one")
FINISH = Option("finish", bool, False, "Whether pvs lifts its noise and a low depth to finish a won ending")
PURPOSE = Option(
    "purpose",
    str,
    "analysis",
    "Whether pvs saves time, as in a game, or looks harder for short wins",
    choices=("play", "analysis"),
)
PLAYOUTS = replace(search.PLAYOUTS, default=100)  # since a random game takes some milliseconds
SEARCH_OPTIONS = (SEED, LINES, NOISE, HASH, TABLES, BOOK, FINISH, PURPOSE, MAN_VALUE, KING_VALUE, PLAYOUTS)

VARIANT = Option(
    "variant", str, None, "The rules: English, unless a FEN has algebraic squares", choices=VARIANTS
)
AUTO_DRAW = Option("auto_draw", bool, True, "Whether repetitions and move counts draw the game")


class Checkers(Game[State, Move]):
    """Squares count from 0 at b8 to 31 at g1 in both variants: the English number less one."""

    name = "checkers"
    title = "Checkers"
    sides = SIDES
    _algorithms = ALGORITHMS
    _rule_options = (VARIANT, AUTO_DRAW)
    _search_options = SEARCH_OPTIONS
    _memory: dict[object, Any] | None = None  # see `kept_table` in engine/workspace.py

    def remembering(self) -> Self:
        """The same game, whose `pvs` keeps its transposition table from one search to the next."""
        game = copy(self)
        game._memory = {}
        return game

    def _searcher(self, algorithm: str) -> Searcher:
        searcher: Callable[..., Any] = super()._searcher(algorithm)
        return partial(searcher, memory=self._memory) if algorithm == "pvs" else searcher

    def _stand_in(
        self, state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
    ) -> Result[Move] | None:
        from engines.checkers.engine import stand_in  # loads numpy

        return stand_in.search(state, limits, progress, options) if algorithm == "pvs" else None

    def _parse(self, text: str, options: Options) -> State:
        return notation.parse_position(text, options["variant"], auto_draw=options["auto_draw"])

    def _deal(self, seed: int, options: Options) -> State:
        return opening_position(options["variant"] or "english", auto_draw=options["auto_draw"])

    def positions_in(self, text: str) -> Iterator[PositionText]:
        """A FEN tag may come with the SetUp tag and the * of its PDN game."""
        return (line for line in super().positions_in(text) if line.text.lower() not in ("*", '[setup "1"]'))

    def format(self, state: State) -> str:
        return notation.format_position(state)

    def options(self, state: State) -> dict[str, Any]:
        return {"variant": state.variant} | ({} if state.auto_draw else {"auto_draw": False})

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> Sequence[Move]:
        return [] if rules.draw_reason(state) else rules.moves(state)

    def play(self, state: State, move: Move) -> State:
        return rules.play(state, move)

    def outcome(self, state: State) -> Outcome | None:
        return rules.outcome(state)

    def parse_move(self, state: State, text: str) -> Move:
        return notation.parse_move(state, text)

    def format_move(self, state: State, move: Move) -> str:
        return notation.format_move(state, move)
