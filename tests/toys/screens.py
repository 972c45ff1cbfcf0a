"""The least that puts a toy on the game screen."""

from arcade.referee.algorithms import algorithm_setting
from arcade.referee.duel import PLAYERS, Duel
from arcade.referee.puzzle import Puzzle
from arcade.storage.settings import depth_setting
from arcade.ui.duel import duel_prompt
from arcade.ui.view import View
from tests.toys import doubling, nim


class NimDuel(Duel):
    game = nim.GAME
    own_settings = (depth_setting("Plies ahead", 9), PLAYERS)


class NimView(View):
    mode_class = NimDuel
    prompt = duel_prompt

    def draw(self, width, height):
        return nim.SPEC.draw(self.state, width, height, self.theme)

    def action_activate(self):
        self.referee.attempt("1")


class DoublingPuzzle(Puzzle):
    game = doubling.GAME
    own_settings = (algorithm_setting(game),)


class DoublingView(View):
    mode_class = DoublingPuzzle

    def draw(self, width, height):
        return doubling.SPEC.draw(self.state, width, height, self.theme)
