"""The list of games, in the order of the menu."""

from engines.checkers import Checkers
from engines.colorwalk import ColorWalk
from engines.core.query import AnyGame
from engines.ricochet import Ricochet
from engines.tictactoe import TicTacToe

GAMES: dict[str, AnyGame] = {game.name: game for game in (TicTacToe(), ColorWalk(), Ricochet(), Checkers())}
