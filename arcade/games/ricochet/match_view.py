"""A match on the screen: making a bid, and what is said of each step."""

from collections.abc import Iterable
from dataclasses import replace

from rich.text import Text

from arcade.games.ricochet.board import REVIEW, STEERING, RobotBoard, RobotView, dial
from arcade.games.ricochet.drawing import Marks
from arcade.games.ricochet.gallery import SolutionList
from arcade.games.ricochet.match import MatchMode, name_of
from arcade.games.ricochet.review import ReviewSet
from arcade.games.ricochet.scoreboard import bidding_news, score_lines, showing_news, timer_line, verdict_of
from arcade.games.ricochet.symbols import goal_line
from arcade.referee.actions import Action
from arcade.referee.launch import Help
from arcade.ui.widgets.text import figure, spread
from engines.ricochet.board import COLOURS
from engines.ricochet.match import HIGHEST_BID

_USUAL_BID = 7


class MatchBoard(RobotBoard[MatchMode]):
    """While the bidding lasts, the keys make a bid."""

    bidder = 0

    def reset(self) -> None:
        self.amount = _USUAL_BID
        self.bidder = self.bidder if self.bidder in self.mode.people else self.mode.people[0]

    def forget_input(self) -> None:
        self._typed = 0

    @property
    def is_face_up(self) -> bool:
        return bool(self.mode.match.rounds) and not self.mode.is_paused

    def marks(self) -> Marks:
        return replace(super().marks(), shows_goal=self.is_face_up)

    def action_digit(self, digit: int) -> None:
        if self.mode.match.phase == "bidding":
            self._typed = self._typed * 10 + digit if self._typed < 10 else digit
            self.amount = self._typed or self.amount
            self.screen.refresh_view()
        elif 1 <= digit <= len(COLOURS):
            self.mode.steering.action_select(COLOURS[digit - 1])

    def action_bidder(self, player: int) -> None:
        self.bidder, self._typed = player, 0
        self.screen.refresh_view()

    def action_cursor(self, across: int, down: int) -> None:
        if self.mode.match.phase != "bidding":
            super().action_cursor(across, down)
            return
        people = self.mode.people
        self.amount = max(1, min(self.amount + across, HIGHEST_BID))
        self.action_bidder(people[(people.index(self.bidder) + down) % len(people)])

    def action_activate(self) -> None:
        phase, self._typed = self.mode.match.phase, 0
        if phase == "bidding":
            self.mode.bid(self.bidder, self.amount)
        elif self.mode.is_rivals_turn or self.referee.replaying:
            self.referee.action_seek(-1)
        elif phase == "showing":
            super().action_activate()
        elif phase == "between chips":
            self.mode.turn_chip()


class MatchView(RobotView[MatchMode]):
    mode_class = MatchMode
    board_class = MatchBoard
    board: MatchBoard
    help_page = "ricochet-match"
    panel_title = "Match"
    actions = (
        *STEERING,
        *(Action(str(digit), f"digit({digit})") for digit in range(10)),
        Action("backspace", "escape"),
        Action("s", "optimum", "Optimal", "Watch the optimal solutions of the chip just played", True),
        REVIEW,
        Action("", "bidder"),
    )

    def heading(self) -> str:
        return f"{self.game.title} ▸ Match"

    @property
    def _is_between_chips(self) -> bool:
        return bool(self.mode.match.rounds) and self.mode.match.phase in ("between chips", "over")

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        match, theme = self.mode.match, self.theme
        shower = match.showing.player if match.showing else None
        yield (
            goal_line(self.state, theme)
            if self.board.is_face_up
            else Text("The chip is face down", theme.muted)
        )
        yield ""
        yield from score_lines(match, self.board.bidder if match.phase == "bidding" else shower, width, theme)
        yield ""
        yield from self._controls(width)

    def _controls(self, width: int) -> Iterable[Text | str]:
        mode, match, theme = self.mode, self.mode.match, self.theme
        if match.phase == "bidding":
            amount = dial(
                Text(f" {self.board.amount:>2} ", "bold reverse"), "cursor(-1, 0)", "cursor(1, 0)", theme
            )
            pause = self.button("x", "Resume" if mode.is_paused else "Pause", "pause")
            yield timer_line(match, width, theme)
            yield spread(amount, self.button("enter", "Bid", "activate"), width)
            yield spread(self.button("d", "No more bids", "done"), pause, width)
        elif match.showing:
            used = Text(f"{self.playthrough.cursor} of {match.showing.moves}", "bold")
            yield figure(theme, "Moves", used, width)
            if not mode.is_rivals_turn:
                yield from (self.robot_buttons(self.mode.steering), self.button("d", "Give up", "done"))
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
        return (bid and self.arrival_note(self.mode.steering)) or showing_news(match, "Slide the robots.")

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
        how = "To lower your bid, type a number" if match.bid_of(self.board.bidder) else "Type a number"
        return f"{lead}{how}, then enter.{' Up and down choose who bids.' * (len(mode.people) > 1)}"

    def action_restart(self) -> None:
        if self.mode.match.showing:
            self.mode.reset_try()
        elif self.mode.match.rounds:
            question = "Start this match again, with no chips won?"
            self.screen.confirm(question, {"Start it again": self.mode.rematch})

    def action_optimum(self) -> None:
        if self._is_between_chips:
            self.referee.action_seek(-1)
            self.referee.open(SolutionList(start=self.mode.chip_start, help=Help.NONE))
        else:
            self.referee.say("The optimal solution can be watched once a chip has been played.")

    def action_review(self) -> None:
        if self.board.may_move:
            self.mode.steering.action_select("red")
        elif self._is_between_chips:
            self.referee.open(ReviewSet.of_match(self.mode.match))
        else:
            self.referee.say("The review opens between chips.")
