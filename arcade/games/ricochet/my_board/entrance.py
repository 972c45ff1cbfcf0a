"""The menu's way in: to the board that is remembered, or else to the finder."""

from arcade.games.ricochet.my_board.chips import Chips
from arcade.games.ricochet.my_board.chips_view import ChipsView
from arcade.games.ricochet.my_board.finder_view import FinderView
from arcade.games.ricochet.my_board.sitting import Sitting
from arcade.referee.launch import Launch
from arcade.ui.game_screen import GameScreen
from engines.core import GameError


class Entrance(GameScreen):
    def __init__(self, launch: Launch) -> None:
        saved, trouble = self.services.store.unfinished(Chips.game.name, Chips.name), None
        try:
            if saved:
                Sitting.read(saved)
        except GameError as error:
            saved, trouble = None, GameError(f"your last board cannot be read: {error}")
        super().__init__(ChipsView if saved else FinderView, Launch(saved=saved))
        if trouble:
            self.refuse(trouble)
