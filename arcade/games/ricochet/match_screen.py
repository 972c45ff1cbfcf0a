"""Playing a match: bidding against the timer, showing a solution, and watching the rivals show theirs."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.timer import Timer

from arcade.drawing.text import counted, sentence
from arcade.games.ricochet.board import Marks
from arcade.games.ricochet.controls import dial
from arcade.games.ricochet.gallery import Gallery, Page, SolutionGallery
from arcade.games.ricochet.match_table import MatchTable
from arcade.games.ricochet.scoreboard import (
    does,
    name_of,
    people_of,
    result_of,
    score_lines,
    timer_line,
    verdict_of,
)
from arcade.games.ricochet.symbols import goal_line
from arcade.inputs.queries import Query
from arcade.play.runner import Runner
from arcade.referee.launch import Launch
from arcade.ui.widgets.base import key_button, spread
from engines.core import GameError, Limits, Result
from engines.ricochet import Move
from engines.ricochet.board import COLOURS
from engines.ricochet.match import HIGHEST_BID

_RIVALS_LIMITS = Limits(time=20, memory=1024)
_TICK_SECONDS = 0.25
_FAILURE_PAUSE = 0.8  # seconds for which a failed try stays on the board
_USUAL_BID = 7


class MatchScreen(MatchTable):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(digit), f"digit({digit})", show=False) for digit in range(10)),
        Binding("backspace", "escape", show=False),
        Binding("d", "done", "Done", tooltip="End the bidding now, or give up your try", show=False),
        Binding("x", "pause", "Pause or resume the timer", show=False),
        Binding("s", "solve", "Optimal", tooltip="Watch the optimal solutions of the chip just played"),
        Binding("m", "resume", "Resume the last match", show=False),
        Binding("a", "review", "Watch how each chip was won", show=False),
    ]

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self._solver = Runner(self, self.game)
        self._ticker: Timer | None = None

    def sat_down(self) -> None:
        super().sat_down()
        self._bidder = people_of(self.match)[0]
        self._forget_chip()

    def _forget_chip(self) -> None:
        self._best: Result[Move] | None = None
        self._amount, self._typed, self._is_paused = _USUAL_BID, 0, False

    # What is shown.

    def heading(self) -> str:
        return f"{self.game.title} ▸ Match"

    def marks(self) -> Marks:
        return replace(super().marks(), shows_goal=bool(self.match.rounds) and not self._is_paused)

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        match, look = self.match, self.look
        if not match.rounds or self._is_paused:
            yield Text("The chip is face down", look.muted)
        else:
            yield goal_line(self.state, look)
        shower = match.showing.player if match.showing else None
        yield ""
        yield from score_lines(match, self._bidder if match.phase == "bidding" else shower, width, look)
        yield ""
        yield from self._controls(width)

    def _controls(self, width: int) -> Iterable[Text]:
        match, look = self.match, self.look
        if match.phase == "bidding":
            amount = dial(Text(f" {self._amount:>2} ", "bold reverse"), "cursor(-1, 0)", "cursor(1, 0)", look)
            pause = key_button(look, "x", "Resume" if self._is_paused else "Pause", "pause")
            yield timer_line(match, width, look)
            yield spread(amount, key_button(look, "enter", "Bid", "activate"), width)
            yield spread(key_button(look, "d", "No more bids", "done"), pause, width)
        elif match.showing:
            used = Text(f"{self.playthrough.cursor} of {match.showing.moves}", "bold")
            yield spread(Text("Moves", look.muted), used, width)
            yield self.robot_buttons()
            yield key_button(look, "d", "Give up", "done")
        elif not match.rounds:
            yield key_button(look, "enter", "Turn up a chip", "activate")
            yield key_button(look, "o", "Choose the players", "settings")
            if self.left_unfinished:
                yield key_button(look, "m", "Resume the last match", "resume")
        else:
            if match.phase != "over":
                yield key_button(look, "enter", "Next chip", "activate")
            length = f": {len(self._best.moves)}" if self._best and self._best.moves else ""
            yield key_button(look, "s", f"Watch the optimum{length}", "solve")
            yield key_button(look, "a", "All chips won", "review")

    def status(self) -> Text | str:
        match, look = self.match, self.look
        if not match.rounds:
            return "Find a way in your head and bid its length. The lowest bidder shows theirs."
        if match.phase == "bidding":
            return self._bidding_news()
        if match.phase == "over" and not self.replaying:
            ink = {"win": look.good, "loss": look.bad}.get(result_of(match) or "", look.accent)
            buttons = key_button(look, "C", "Share", "share"), key_button(look, "n", "New match", "new_game")
            return Text("  ").join([Text(f" {verdict_of(match)} ", f"bold reverse {ink}"), *buttons])
        if match.showing and self._has_run_out:
            return Text(f"That was move {match.showing.moves} of {match.showing.moves}.", look.bad)
        return (match.showing and self.arrival_note()) or self._showing_news()

    def _bidding_news(self) -> str:
        if self._is_paused:
            return "Paused."
        if self._best is None:
            return "The rivals are looking at the board. The clock waits for them."
        lead = "".join(
            f"{does(self.match, bid.player, 'bid')} {bid.moves}. " for bid in self.match.ranking[:1]
        )
        others = " Up and down choose who bids." * (len(people_of(self.match)) > 1)
        return f"{lead}Type a number, then enter.{others}"

    def _showing_news(self) -> str:
        match, latest = self.match, self.match.rounds[-1]
        failed = (
            f"{name_of(match, match.ranking[latest.failures - 1].player)} failed. " if latest.failures else ""
        )
        if latest.winner is not None:
            moves = counted(len(latest.solution), "move")
            return f"{failed}{does(match, latest.winner, 'take')} the chip in {moves}."
        if not (bid := match.showing):
            return f"{failed or 'Nobody bid. '}The chip goes back into the pile."
        is_tied = any(other.moves == bid.moves for other in match.ranking[latest.failures + 1 :])
        tie = " It is a tie: fewer chips go first, then the earlier bid." * (is_tied and not failed)
        return f"{failed}{does(match, bid.player, 'show')} {bid.moves}.{tie or ' Slide the robots.'}"

    # What happens by itself.

    @property
    def _has_run_out(self) -> bool:
        bid = self.match.showing
        return bid is not None and len(self.playthrough.moves) >= bid.moves

    def refusal(self) -> str | None:
        if not (bid := self.match.showing):
            return "The robots move only when a bid is being shown."
        if self.match.players[bid.player] or self._has_run_out or self.playthrough.final_outcome:
            return "Wait for your turn."
        return None

    def proceed(self) -> None:
        match = self.match
        if match.rounds and self._best is None and not self._solver.busy and match.phase != "over":
            self._solver.search(Query(self.game, self.chip_start, limits=_RIVALS_LIMITS), self._solved)
        if bid := match.showing:
            self._judge(is_rival=match.players[bid.player] is not None)
        self._keep_time()

    def _solved(self, result: Result[Move]) -> None:
        self._best = result
        if result.moves and self.match.phase == "bidding":
            self.match.brief_rivals(len(result.moves))
        self.proceed()
        self.refresh_view()

    def _judge(self, is_rival: bool) -> None:
        match, playthrough = self.match, self.playthrough
        if is_rival and self._best and not playthrough.moves:
            playthrough.continue_with(self._best.moves)
            self.start_replay()
        if playthrough.final_outcome and match.showing and len(playthrough.moves) <= match.showing.moves:
            match.show(playthrough.moves)
            self.save()
            self.refresh_view()
        elif is_rival and self._best:  # resumed on a machine that cannot find the solution again in time
            self._fail()
        elif self._has_run_out and not self.animation.is_waiting:
            self.animation.then(self._fail, self.paced(_FAILURE_PAUSE))

    def _fail(self) -> None:
        self.match.fail()
        self.clear_board()
        self.position_changed()

    def _keep_time(self) -> None:
        """The clock runs only while the chip can be seen and the rivals are ready."""
        match = self.match
        match.run(
            match.phase == "bidding" and self._best is not None and self.is_active and not self._is_paused
        )
        if match.running and not self._ticker:
            self._ticker = self.set_interval(_TICK_SECONDS, self._tick)
        elif self._ticker and not match.running:
            self._ticker.stop()
            self._ticker = None
        self._tick()

    def _tick(self) -> None:
        if self.match.catch_up():
            self._stepped()
        elif self.match.seconds_left:
            self.panel.redraw()

    def _stepped(self) -> None:
        typed = self._typed  # a rival's bid must not split a number that is being typed
        self.position_changed()
        self._typed = typed

    def forget_input(self) -> None:
        self._typed = 0

    def interrupt(self) -> None:
        super().interrupt()
        self._solver.cancel()

    def on_screen_suspend(self) -> None:
        self.match.run(False)
        self.call_later(self._keep_time)

    # What people do.

    def action_digit(self, digit: int) -> None:
        if self.match.phase == "bidding":
            self._typed = self._typed * 10 + digit if self._typed < 10 else digit
            self._amount = self._typed or self._amount
            self.refresh_view()
        elif 1 <= digit <= len(COLOURS):
            self.action_select(COLOURS[digit - 1])

    def action_bidder(self, player: int) -> None:
        self._bidder, self._typed = player, 0
        self.refresh_view()

    def action_cursor(self, across: int, down: int) -> None:
        if self.match.phase != "bidding":
            super().action_cursor(across, down)
            return
        people = people_of(self.match)
        self._amount = max(1, min(self._amount + across, HIGHEST_BID))
        self.action_bidder(people[(people.index(self._bidder) + down) % len(people)])

    def action_activate(self) -> None:
        match = self.match
        if match.phase == "bidding":
            self._bid()
        elif match.phase == "showing":
            super().action_activate()
        elif self.replaying:
            self.action_seek(-1)
        elif match.phase == "between chips":
            self.interrupt()
            match.turn_chip()
            self._forget_chip()
            self.clear_board()
            self.position_changed()

    def _bid(self) -> None:
        self._is_paused = False
        try:
            self.match.bid(self._bidder, self._amount)
        except GameError as error:
            self.position_changed()
            self.say(sentence(error), bad=True)
        else:
            self.position_changed()

    def action_done(self) -> None:
        if self.match.phase == "bidding" and self._best is None:
            self.say("The rivals are still looking at the board.")
        elif self.match.phase == "bidding":
            self._is_paused = False
            self.match.end_bidding()
            self.position_changed()
        elif not self.refusal():
            self._fail()

    def action_pause(self) -> None:
        self._is_paused = self.match.phase == "bidding" and not self._is_paused
        self.action_seek(self.playthrough.cursor)

    def action_solve(self) -> None:
        if self.match.rounds and self.match.phase in ("between chips", "over"):
            self.action_seek(-1)
            self.app.push_screen(SolutionGallery(self.chip_start))
        else:
            self.say("The optimal solution can be watched once a chip has been played.")

    def action_review(self) -> None:
        match = self.match
        pages = [
            Page(past.start, past.solution, f"{name_of(match, past.winner)} took this chip.")
            for past in match.rounds
            if past.winner is not None
        ]
        if pages:
            self.app.push_screen(Gallery("The chips of the match", pages))
        else:
            self.say("No chip has been won yet.")
