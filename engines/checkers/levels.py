"""The named strengths of the engine, and how it varies its first move, finishes, and answers a draw offer."""

from dataclasses import dataclass, replace
from typing import Any

from engines.checkers.state import Move, State, opening_position, piece_count
from engines.core import Limits, Result
from engines.core.options import Options

# The most, in hundredths of a man, with which the engine accepts a draw: early in a game, and late.
_WORSE, _LEVEL = -40, 15
# It is late once so few pieces are left, or after so many plies without progress.
_FEW_PIECES, _IDLE_PLIES = 12, 20
# An engine with more pieces finishes once the other side has so few, or after so many plies without progress.
_LAST_PIECES, _DRIFTING_PLIES = 2, 10
_FINISHING_DEPTH = 14
_FIRST_MOVE_NOISE = 30


@dataclass(frozen=True)
class Level:
    """A preset of the default algorithm. `depth` is in plies (None: no limit) and `time` in seconds."""

    name: str
    description: str
    depth: int | None
    time: float
    noise: int = 0
    tables: bool = False
    book: bool = False
    finish: bool = True

    @property
    def options(self) -> dict[str, Any]:
        """The options of `Checkers.search`. Add a fresh `seed` for each move, or mistakes will repeat."""
        return {"noise": self.noise, "tables": self.tables, "book": self.book, "finish": self.finish}


LEVELS = (
    Level("Beginner", "Knows the rules, and gives men away", 1, 1.0, noise=700, finish=False),
    Level("Novice", "Sees a plain threat, most of the time", 1, 1.0, noise=250, finish=False),
    Level("Casual", "Keeps its men, but walks into traps", 2, 1.0, noise=120),
    Level("Amateur", "Spots short combinations, and drifts in quiet positions", 3, 1.0, noise=60),
    Level("Club", "Sound, with a loose move here and there", 5, 1.0, noise=30),
    Level("Expert", "Punishes mistakes and seldom makes one", 7, 1.0, noise=15),
    Level(
        "Master",
        "Looks ten plies ahead, and is perfect with four pieces left",
        10,
        1.0,
        tables=True,
        book=True,
    ),
    Level("Champion", "Full strength: as deep as its time allows", None, 2.0, tables=True, book=True),
)


def for_play(state: State, options: Options) -> Options:
    """The options for a move in a game, unless they have a purpose already.

    Without the book, some noise on each side's first move makes the games differ.
    """
    if options.get("purpose"):
        return options
    is_first_move = state.pieces(state.turn) == opening_position(state.variant).pieces(state.turn)
    least_noise = _FIRST_MOVE_NOISE if is_first_move and not options.get("book") else 0
    return {**options, "purpose": "play", "noise": max(options.get("noise") or 0, least_noise)}


def to_finish(
    state: State, limits: Limits, options: Options, *, is_won: bool = False
) -> tuple[Limits, Options]:
    """Stronger settings if the search must `finish` a won ending, which a shallow, noisy one cannot."""
    own, other = (state.pieces(side).bit_count() for side in (state.turn, 1 - state.turn))
    is_ahead = own > other and (other <= _LAST_PIECES or state.quiet_plies >= _DRIFTING_PLIES)
    if options["finish"] and (is_ahead or is_won):  # the quickest win may give the extra piece back
        depth = limits.depth and max(limits.depth, _FINISHING_DEPTH)
        return replace(limits, depth=depth), {**options, "noise": 0, "tables": True}
    return limits, options


def accepts_draw(result: Result[Move], state: State, side: int) -> bool:
    """Whether the engine, playing `side`, agrees to a draw. `result` is a search of `state`."""
    if result.score is None:
        return False
    score = result.score if side == state.turn else -result.score
    if result.verdict is not None:
        return score <= 0
    is_late = piece_count(state) <= _FEW_PIECES or state.quiet_plies >= _IDLE_PLIES
    return score <= (_LEVEL if is_late else _WORSE)
