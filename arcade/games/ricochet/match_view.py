"""A match on the screen: making a bid, and what is said of each step."""

from collections.abc import Iterable
from dataclasses import replace

from rich.text import Text

from arcade.games.ricochet.board import Marks
from arcade.games.ricochet.casebook import Casebook
from arcade.games.ricochet.controls import dial
from arcade.games.ricochet.gallery import Album
from arcade.games.ricochet.match import MatchMode
from arcade.games.ricochet.names import name_of
from arcade.games.ricochet.scoreboard import bidding_news, score_lines, showing_news, timer_line, verdict_of
from arcade.games.ricochet.steering import REVIEW, SteeringView
from arcade.games.ricochet.symbols import goal_line
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.ui.widgets.base import spread
from engines.ricochet.board import COLOURS
from engines.ricochet.match import HIGHEST_BID

_USUAL_BID = 7


class MatchView(SteeringView[MatchMode]):
    mode_class = MatchMode
    help_page = "ricochet-match"
    panel_title = "Match"
    actions = (
        *SteeringView.actions,
        *(Action(str(digit), f"digit({digit})") for digit in range(10)),
        Action("backspace", "escape"),
        Action("s", "optimum", "Optimal", "Watch the optimal solutions of the chip just played", True),
        REVIEW,
        Action("", "bidder"),
    )

    _bidder = 0

    def reset(self) -> None:
        self._amount = _USUAL_BID
        self._bidder = self._bidder if self._bidder in self.mode.people else self.mode.people[0]

    def forget_input(self) -> None:
        self._typed = 0

    def heading(self) -> str:
        return f"{self.game.title} ▸ Match"

    @property
    def _is_face_up(self) -> bool:
        return bool(self.mode.match.rounds) and not self.mode.is_paused

    @property
    def _is_between_chips(self) -> bool:
        return bool(self.mode.match.rounds) and self.mode.match.phase in ("between chips", "over")

    def marks(self) -> Marks:
        return replace(super().marks(), shows_goal=self._is_face_up)

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        match, theme = self.mode.match, self.theme
        shower = match.showing.player if match.showing else None
        yield goal_line(self.state, theme) if self._is_face_up else Text("The chip is face down", theme.muted)
        yield ""
        yield from score_lines(match, self._bidder if match.phase == "bidding" else shower, width, theme)
        yield ""
        yield from self._controls(width)

    def _controls(self, width: int) -> Iterable[Text | str]:
        mode, match, theme = self.mode, self.mode.match, self.theme
        if match.phase == "bidding":
            amount = dial(
                Text(f" {self._amount:>2} ", "bold reverse"), "cursor(-1, 0)", "cursor(1, 0)", theme
            )
            pause = self.button("x", "Resume" if mode.is_paused else "Pause", "pause")
            yield timer_line(match, width, theme)
            yield spread(amount, self.button("enter", "Bid", "activate"), width)
            yield spread(self.button("d", "No more bids", "done"), pause, width)
        elif match.showing:
            used = Text(f"{self.playthrough.cursor} of {match.showing.moves}", "bold")
            yield spread(Text("Moves", theme.muted), used, width)
            if not mode.is_rivals_turn:
                yield from (self.robot_buttons(), self.button("d", "Give up", "done"))
            else:
                yield "" if mode.has_run_out else self.button("enter", "Skip to the end", "activate")
        elif not match.rounds:
            yield self.button("enter", "Turn up a chip", "activate")
            yield self.button("o", "Choose the players", "settings")
            if mode.may_resume:
                yield self.button("m", "Resume the last match", "resume")
        else:
            if match.phase != "over":
                yield self.button("enter", "Next chip", "activate")
            length = f": {len(mode.best.moves)}" if mode.best and mode.best.moves else ""
            yield self.button("s", f"Watch the optimum{length}", "optimum")
            yield self.button("R", "Review the chips", "review")

    def status(self) -> Text | str:
        match = self.mode.match
        if not match.rounds:
            return "Find a way in your head and bid its length. The lowest bidder shows theirs."
        if match.phase == "bidding":
            return self._bidding_news()
        if match.phase == "over" and not self.referee.replaying:
            return self.banner(verdict_of(match), self.mode.standing())
        if (bid := match.showing) and self.mode.has_run_out:
            miscount = f" {name_of(match, bid.player)} has miscounted." * self.mode.is_rivals_turn
            return Text(f"That was move {bid.moves} of {bid.moves}.{miscount}", self.theme.bad)
        if self.mode.is_rivals_turn:
            return showing_news(match, "" if self.referee.replaying else "Press p to let it go on.")
        return (bid and self.arrival_note()) or showing_news(match, "Slide the robots.")

    def closing_buttons(self) -> list[Text]:
        keys = (("R", "Review", "review"), ("C", "Share", "share"), ("n", "New match", "new_game"))
        return [self.button(*key) for key in keys]

    def _bidding_news(self) -> str:
        mode, match = self.mode, self.mode.match
        if mode.is_paused:
            return "Paused."
        if mode.best is None:
            return "The rivals are looking at the board. The clock waits for them."
        if match.ranking:
            lead = f"{bidding_news(match)} "
        elif mode.best.status == "unsolvable":
            return "No robot can take this chip from here. Press d to put it back."
        elif match.rivals_gave_up:
            return "The rivals have given up. Bid, or press d to put the chip back."
        else:
            lead = ""
        how = "To lower your bid, type a number" if match.bid_of(self._bidder) else "Type a number"
        return f"{lead}{how}, then enter.{' Up and down choose who bids.' * (len(mode.people) > 1)}"

    def action_digit(self, digit: int) -> None:
        if self.mode.match.phase == "bidding":
            self._typed = self._typed * 10 + digit if self._typed < 10 else digit
            self._amount = self._typed or self._amount
            self.screen.refresh_view()
        elif 1 <= digit <= len(COLOURS):
            self.mode.action_select(COLOURS[digit - 1])

    def action_bidder(self, player: int) -> None:
        self._bidder, self._typed = player, 0
        self.screen.refresh_view()

    def action_cursor(self, across: int, down: int) -> None:
        if self.mode.match.phase != "bidding":
            super().action_cursor(across, down)
            return
        people = self.mode.people
        self._amount = max(1, min(self._amount + across, HIGHEST_BID))
        self.action_bidder(people[(people.index(self._bidder) + down) % len(people)])

    def action_activate(self) -> None:
        phase, self._typed = self.mode.match.phase, 0
        if phase == "bidding":
            self.mode.bid(self._bidder, self._amount)
        elif self.mode.is_rivals_turn or self.referee.replaying:
            self.referee.seek(-1)
        elif phase == "showing":
            super().action_activate()
        elif phase == "between chips":
            self.mode.turn_chip()

    def action_restart(self) -> None:
        if self.mode.match.showing:
            self.mode.reset_try()
        elif self.mode.match.rounds:
            question = "Start this match again, with no chips won?"
            self.screen.confirm(question, "Start it again", self.mode.rematch)

    def action_optimum(self) -> None:
        if self._is_between_chips:
            self.referee.seek(-1)
            self.open("gallery", Launch(document=Album.of_solutions(self.mode.chip_start)))
        else:
            self.referee.say("The optimal solution can be watched once a chip has been played.")

    def action_review(self) -> None:
        if self.may_move:
            self.mode.action_select("red")
        elif self._is_between_chips:
            self.open("review", Launch(document=Casebook.of_match(self.mode.match)))
        else:
            self.referee.say("The review opens between chips.")
