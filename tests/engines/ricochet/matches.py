"""Playing a match as the screen does, on a clock that a test moves."""

from functools import cache

from engines.ricochet.match import Match
from engines.ricochet.ways import ways_to_see
from tests.engines.ricochet.boards import GAME

# Green slides out, waits for a move of yellow's, and slides back.
TRICK_POSITION = "4AF1+41+FB246979+21"
TRICK = ["green left", "green down", "yellow right", "green up"]
AWARDED = {
    "position": TRICK_POSITION,
    "ricochet_rule": True,
    "players": [None, "novice"],
    "seed": 3,
    "short": False,
    "seconds": 9.0,
    "rounds": [
        {"bids": [[0, 4, 9.0]], "closed": True, "tries": [], "solution": TRICK, "ruling": "by agreement"}
    ],
}


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@cache
def ways_of(state):
    return ways_to_see(state, GAME.search(state).moves)


def new_match(*players, seed=1, is_short=False, start=None):
    clock = Clock()
    return Match(start or GAME.deal(seed), players, seed=seed, is_short=is_short, clock=clock), clock


def turn_chip(match):
    """Gives the chip's shortest solution, if it has one."""
    match.turn_chip()
    match.brief_rivals(ways := ways_of(match.rounds[-1].start))
    match.run(True)
    return ways[0] if ways else None


def settle_chip(match):
    """The bidding ends, and the bidders show: a rival its own way, and a person the shortest."""
    if match.phase == "bidding":
        match.end_bidding()
    while bid := match.showing:
        way = match.way_behind(bid)
        match.show(way) if 0 < len(way) <= bid.moves else match.fail(way[: bid.moves])


def play_out(match):
    while match.phase != "over":
        turn_chip(match)
        settle_chip(match)
