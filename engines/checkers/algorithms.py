"""The table of checkers algorithms, and the options of a search."""

from engines.core.options import SEED, Option
from engines.core.search import Algorithm

_BASELINE = "engines.checkers.engine.baseline"
ALGORITHMS = {
    "pvs": Algorithm(
        "Principal variation search with a learned evaluation and endgame tables",
        "engines.checkers.engine.search",
    ),
    "alphabeta": Algorithm("Minimax that skips the moves that cannot matter; counts material", _BASELINE),
    "minimax": Algorithm("Tries every move and every reply; counts material", _BASELINE),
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
SEARCH_OPTIONS = (SEED, LINES, NOISE, HASH, TABLES, BOOK, FINISH, PURPOSE, MAN_VALUE, KING_VALUE)
