"""Watching tic-tac-toe, on the screen."""

from arcade.games.tictactoe.board_view import GridView
from arcade.games.tictactoe.watch import TicTacToeWatch
from arcade.ui.watch import WatchView


class TicTacToeWatchView(WatchView[TicTacToeWatch], GridView[TicTacToeWatch]):
    mode_class = TicTacToeWatch

    def legend(self) -> str:
        side = self.game.sides[self.state.turn]
        return f"Faint marks are the line being tried. Each cell gets its value for {side}."
