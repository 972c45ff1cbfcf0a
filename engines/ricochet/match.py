"""The board game's match: chips, bids, the timer and the showing of solutions, on any clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, Literal

from engines.core import GameError, IllegalMoveError, OptionError, UnreadableError
from engines.core.options import SEED, Option
from engines.core.seeded_random import SeededRandom, seed_for
from engines.ricochet import notation, rules
from engines.ricochet.board import Target
from engines.ricochet.rivals import LEVELS, PATIENCE_SECONDS, TIMER_SECONDS, Find, hurried
from engines.ricochet.rules import Move, State, retarget
from engines.ricochet.ways import Way

Clock = Callable[[], float]
SECONDS = Option("seconds", float, 0.0, "What a stopwatch read when it was saved", maximum=10**9)
HIGHEST_BID = 99
_BID = Option("a bid", int, None, "Moves", minimum=1, maximum=HIGHEST_BID)
_CHIPS_TO_WIN = {2: 8, 3: 6}  # by the number of players
_FEWEST_CHIPS_TO_WIN = 5

Phase = Literal["between chips", "bidding", "showing", "over"]


class Stopwatch:
    """Time that counts only while someone can see the board. It begins stopped, at `seconds`."""

    def __init__(self, clock: Clock, seconds: float = 0.0) -> None:
        self._clock, self._banked = clock, seconds
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else self._clock() - self._since)

    @property
    def running(self) -> bool:
        return self._since is not None

    def run(self, running: bool) -> None:
        self._banked, self._since = self.seconds, self._clock() if running else None


@dataclass(frozen=True)
class Bid:
    """`player` is an index of `Match.players`, and `seconds` runs from the turn of the chip."""

    player: int
    moves: int
    seconds: float


@dataclass
class Round:
    """One chip. `queue` is the order of showing, fixed when the bidding ends.

    `tries` has the moves of each bid that failed, where they are known. `ruling` is set if the chip was
    awarded for a solution that the rules do not accept, and gives the reason.
    """

    start: State
    bids: list[Bid] = field(default_factory=list)
    queue: list[Bid] | None = None
    tries: list[Way] = field(default_factory=list)
    winner: int | None = None
    solution: Way = ()
    ruling: str = ""

    @property
    def failures(self) -> int:
        return len(self.tries)

    @property
    def shown(self) -> dict[int, Way]:
        """What each player has shown, in order."""
        lines = [*self.tries, *[self.solution] * (self.winner is not None)]
        return {bid.player: line for bid, line in zip(self.queue or (), lines, strict=False)}


class Match:
    """A player is None for a person, or a rival's level. `is_short` ends the match at 8, 6 or 5 chips.

    The clock counts only while `running`. Nothing happens by itself: call `catch_up` as time passes.
    """

    def __init__(
        self, start: State, players: Sequence[str | None], *, seed: int, is_short: bool, clock: Clock
    ) -> None:
        self._chips = [chip for chip in start.board.targets if any(map(chip.accepts, start.colours))]
        if not self._chips:
            raise OptionError("a match needs a board with printed targets for its robots")
        if not players or any(level is not None and level not in LEVELS for level in players):
            raise OptionError(f"the players are people, or rivals of level {', '.join(LEVELS)}")
        self.start, self.players, self.seed, self.is_short = start, tuple(players), seed, is_short
        self.rounds: list[Round] = []
        self.position = start  # where the robots were left by the last solution
        self._clock, self._stopwatch = clock, Stopwatch(clock)
        self._finds: dict[int, list[Find]] = {}  # by rival
        self._planned: list[Bid] = []  # the rivals' bids to come, the earliest first
        self._ways: dict[Bid, Way] = {}  # behind their bids, made or to come
        self._shortest: Way = ()

    # How things stand.

    @property
    def phase(self) -> Phase:
        if self.rounds and self.rounds[-1].queue is None:
            return "bidding"
        if self.showing:
            return "showing"
        has_winner = self.chips_to_win is not None and max(self.scores) >= self.chips_to_win
        return "over" if has_winner or not self._playable_chips() else "between chips"

    @property
    def chips_to_win(self) -> int | None:
        if not self.is_short or len(self.players) == 1:
            return None
        return _CHIPS_TO_WIN.get(len(self.players), _FEWEST_CHIPS_TO_WIN)

    @property
    def scores(self) -> list[int]:
        winners = [past.winner for past in self.rounds]
        return [winners.count(player) for player in range(len(self.players))]

    @property
    def leaders(self) -> list[int]:
        return [player for player, score in enumerate(self.scores) if score == max(self.scores)]

    @property
    def pile(self) -> list[Target]:
        """The chips that nobody has won."""
        won = {past.start.target for past in self.rounds if past.winner is not None}
        return [chip for chip in self._chips if chip not in won]

    @property
    def ranking(self) -> list[Bid]:
        """Each bidder's last bid: the lowest first, then that of fewer chips, then the earlier."""
        if not self.rounds:
            return []
        if (queue := self.rounds[-1].queue) is not None:
            return queue
        bids, scores = self.rounds[-1].bids, self.scores
        standing = {bid.player: bid for bid in bids}.values()
        return sorted(standing, key=lambda bid: (bid.moves, scores[bid.player], bids.index(bid)))

    @property
    def showing(self) -> Bid | None:
        """The bid whose solution must now be shown."""
        if not self.rounds or (latest := self.rounds[-1]).winner is not None:
            return None
        return next(iter((latest.queue or [])[latest.failures :]), None)

    def bid_of(self, player: int) -> Bid | None:
        return next((bid for bid in self.ranking if bid.player == player), None)

    def way_behind(self, bid: Bid) -> Way:
        """The moves that a rival will show. If none of its finds led to the bid, the shortest way."""
        return self._ways.get(bid, self._shortest)

    def _playable_chips(self) -> list[Target]:
        """A chip that went unsolved, or needs no move, waits until the robots have moved."""
        failed = {past.start.target for past in self.rounds if past.start.cells == self.position.cells}
        fresh = (chip for chip in self.pile if chip not in failed)
        return [chip for chip in fresh if not rules.outcome(retarget(self.position, chip))]

    # Time.

    @property
    def seconds(self) -> float:
        """Since the chip was turned up, pauses left out."""
        return self._stopwatch.seconds

    @property
    def running(self) -> bool:
        return self._stopwatch.running

    def run(self, running: bool) -> None:
        self._stopwatch.run(running)

    @property
    def seconds_left(self) -> float | None:
        """What the timer shows; None until the first bid starts it."""
        return max(self._deadline - self.seconds, 0.0) if self.rounds and self.rounds[-1].bids else None

    @property
    def _deadline(self) -> float:
        bids = self.rounds[-1].bids
        return bids[0].seconds + TIMER_SECONDS if bids else float("inf")

    @property
    def rivals_gave_up(self) -> bool:
        return self.seconds_left is None and self.seconds >= PATIENCE_SECONDS and any(self.players)

    def catch_up(self) -> bool:
        """Make the rivals' bids that are due and end the bidding if time is up. True if either happened."""
        return self.phase == "bidding" and self._pass_time(self.seconds)

    def _pass_time(self, now: float) -> bool:
        latest = self.rounds[-1]
        bids_before = len(latest.bids)
        while self._planned and (due := self._planned[0].seconds) <= now and due < self._deadline:
            self._take(self._planned.pop(0))
        if now >= self._deadline:
            latest.queue = self.ranking
        return latest.queue is not None or len(latest.bids) > bids_before

    # Steps.

    def turn_chip(self) -> None:
        self._expect("between chips")
        chip = SeededRandom(self.seed + len(self.rounds)).choice(self._playable_chips())
        self.rounds.append(Round(retarget(self.position, chip)))
        self._stopwatch = Stopwatch(self._clock)
        self.brief_rivals([])

    def brief_rivals(self, ways: Sequence[Way]) -> None:
        """Give the rivals the chip's `ways_to_see`. That settles who will bid what, and when.

        Each rival has its own random numbers for each round, so a resumed match goes on as it would have.
        """
        self._shortest = ways[0] if ways else ()
        self._finds = {
            player: list(
                LEVELS[level].finds(ways, SeededRandom(seed_for(self.seed, len(self.rounds), player)))
            )
            for player, level in enumerate(self.players)
            if level
        }
        self._plan_bids(self.seconds)

    def _plan_bids(self, now: float) -> None:
        self._planned, self._ways, bids = [], {}, self.rounds[-1].bids
        for player, finds in self._finds.items():
            standing = self.bid_of(player)
            for find in hurried(finds, bids[0].moves, bids[0].seconds) if bids else finds:
                self._ways[Bid(player, find.moves, find.seconds)] = find.way
                if find.moves < (standing.moves if standing else HIGHEST_BID + 1):
                    self._planned.append(Bid(player, find.moves, max(find.seconds, now)))
        self._planned.sort(key=lambda bid: bid.seconds)

    def _take(self, bid: Bid) -> None:
        self.rounds[-1].bids.append(bid)
        if len(self.rounds[-1].bids) == 1:  # the timer starts
            self._plan_bids(bid.seconds)

    def bid(self, player: int, moves: int) -> None:
        """A bid may be higher than other people's, but replaces one's own only if it is lower."""
        now = self.seconds
        if self.phase == "bidding":
            self._pass_time(now)
        self._expect("bidding")
        if player not in range(len(self.players)):
            raise IllegalMoveError("there is no such player")
        if (standing := self.bid_of(player)) and standing.moves <= moves:
            raise IllegalMoveError(f"a bid of {standing.moves} stands, and can only be lowered")
        self._take(Bid(player, _BID.check(moves), now))

    def end_bidding(self) -> None:
        """The people have no more to say: the rivals make the bids that they had time for, at once."""
        self._expect("bidding")
        self._pass_time(float("inf"))

    def show(self, moves: Sequence[Move], ruling: str = "") -> None:
        """Show a solution within the bid. The chip is won, and the robots stay where they end."""
        self._expect("showing")
        latest, bid = self.rounds[-1], self.showing
        end = reduce(rules.play, moves, latest.start)
        if not (bid and len(moves) <= bid.moves and (ruling or rules.outcome(end))):
            raise IllegalMoveError("those moves do not reach the target within the bid")
        latest.winner, latest.solution, self.position = bid.player, tuple(moves), end
        latest.ruling = ruling

    def fail(self, moves: Sequence[Move] = ()) -> None:
        """The next bidder tries, from the same start. If there is none, the chip is shuffled back."""
        self._expect("showing")
        reduce(rules.play, moves, self.rounds[-1].start)  # refuses any that are illegal
        self.rounds[-1].tries.append(tuple(moves))

    def _expect(self, phase: Phase) -> None:
        if self.phase != phase:
            reasons = {"bidding": "the bidding is still open", "showing": "the bidding has ended"}
            raise IllegalMoveError({**reasons, "over": "the match is over"}.get(self.phase, "no chip is up"))

    # The stored format. A change to it needs a conversion in arcade/storage/migrations.py.

    def fields(self) -> dict[str, Any]:
        return {
            "position": notation.format_position(self.start),
            "ricochet_rule": self.start.ricochet_rule,
            "players": list(self.players),
            "seed": self.seed,
            "short": self.is_short,
            "seconds": min([self.seconds, *(bid.seconds for bid in self._planned[:1])]),  # none is overdue
            "rounds": [
                {
                    "bids": [[bid.player, bid.moves, bid.seconds] for bid in past.bids],
                    "closed": past.queue is not None,
                    "tries": [list(map(str, moves)) for moves in past.tries],
                    "solution": list(map(str, past.solution)),
                    **({"ruling": past.ruling} if past.ruling else {}),
                }
                for past in self.rounds
            ],
        }

    @classmethod
    def from_fields(cls, fields: dict[str, Any], clock: Clock) -> "Match":
        """Every step is taken again under the rules, so only a match that could be played loads."""
        try:
            start = notation.parse(fields["position"], bool(fields["ricochet_rule"]))
            seed, is_short = SEED.check(int(fields["seed"])), bool(fields["short"])
            match = cls(start, fields["players"], seed=seed, is_short=is_short, clock=clock)
            for past in fields["rounds"]:
                match._take_again(past)
            match._stopwatch = Stopwatch(clock, SECONDS.check(fields["seconds"]))
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
            cause = error if isinstance(error, GameError) else "a part is missing or of the wrong kind"
            raise UnreadableError(f"the saved match is damaged: {cause}") from error
        return match

    def _take_again(self, past: dict[str, Any]) -> None:
        self.turn_chip()
        for player, moves, seconds in past["bids"]:
            self._stopwatch = Stopwatch(self._clock, SECONDS.check(seconds))
            self.bid(int(player), int(moves))
        if past["closed"]:
            self.end_bidding()
        for moves in past["tries"]:
            self.fail(_read(moves))
        if solution := _read(past["solution"]):
            self.show(solution, str(past.get("ruling", "")))


def _read(texts: Sequence[str]) -> list[Move]:
    return [Move(*text.split()) for text in texts]
