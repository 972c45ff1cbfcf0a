"""A three-move match on the screen: the game, its opening, and the score."""

from collections.abc import Iterable

from rich.text import Text

from arcade.games.checkers.playing.match import MatchGame
from arcade.games.checkers.playing.opening_list import OpeningList
from arcade.games.checkers.playing.play_view import PlayView
from arcade.referee.actions import Action
from arcade.storage.store import GameResult
from engines.checkers.ballots import PLIES
from engines.checkers.state import SIDES

_OPENINGS = Action("O", "choose_opening", "Openings", "Choose the opening of a new match", True)


class MatchView(PlayView[MatchGame]):
    mode_class = MatchGame
    help_page = "checkers-match"
    panel_title = "Match"
    actions = (_OPENINGS, *PlayView.actions)

    def heading(self) -> str:
        return f"{self.game.title} ▸ Three-move match ▸ Game {self.mode.round} of 2"

    def _score(self, *points: float) -> str:
        decimal = "-".join(f"{each:g}" for each in points)
        return self.theme.glyph(decimal.replace("0.5", "½").replace(".5", "½"), decimal)

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        home, away = self.mode.rivals()
        yield Text(f"{home} {self._score(*self.mode.points())} {away}", "bold")
        yield Text.assemble(("Opening ", self.theme.muted), self.mode.opening)
        yield from super().panel_lines(width)

    def status(self) -> Text | str:
        if self.mode.round == 1 or not (outcome := self.playthrough.outcome):
            return super().status()
        verdict, result = self._match_verdict()
        return self.banner(f"{self.mode.verdict(outcome)} {verdict}", result)

    def _match_verdict(self) -> tuple[str, GameResult]:
        home, away = self.mode.points()
        score = self._score(home, away)
        if home == away:
            return f"The match is drawn, {score}.", "draw"
        if len(self.mode.people) != 1:
            winner = self.mode.rivals()[away > home]
            return f"{winner} wins the match {self._score(max(home, away), min(home, away))}.", "played"
        if home > away:
            return f"You win the match {score}.", "win"
        return f"You lose the match {score}.", "loss"

    def closing_buttons(self) -> list[Text]:
        following = "Game 2, colours swapped" if self.mode.round == 1 else "New match"
        return [self.button("n", following, "new_game")]

    def prompt(self) -> Text | str:
        if self.playthrough.final_outcome or self.playthrough.cursor < PLIES:
            return f"{SIDES[self.state.turn]} to move."
        return super().prompt()

    def action_choose_opening(self) -> None:
        self.screen.ask(OpeningList(), self.mode.begin_match)
