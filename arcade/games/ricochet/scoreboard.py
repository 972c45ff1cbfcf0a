"""A match in words: the players' names, the scoreboard, the timer and the outcome."""

import math

from rich.text import Text

from arcade.drawing import Theme
from arcade.drawing.text import clock_face, counted
from arcade.games.ricochet.match import does, name_of
from arcade.games.ricochet.symbols import ink_of, shape
from arcade.ui.widgets.text import clickable, gauge, spread
from engines.ricochet.match import Match
from engines.ricochet.rivals import TIMER_SECONDS

_HURRY_SECONDS = 10


def bidding_news(match: Match) -> str:
    """How the lowest bid came to lead."""
    lead, bids = match.ranking[0], match.rounds[-1].bids
    beaten = min(bids[: bids.index(lead)], key=lambda bid: bid.moves, default=lead)
    if beaten.moves <= lead.moves:
        return f"{does(match, lead.player, 'bid')} {lead.moves}."
    if beaten.player == lead.player:
        return f"{does(match, lead.player, 'improve')} from {beaten.moves} to {lead.moves}."
    loser = name_of(match, beaten.player).replace("You", "you")
    return f"{does(match, lead.player, 'undercut')} {loser} with {lead.moves}."


def showing_news(match: Match, prompt: str) -> str:
    """What has come of the chip since the bidding ended. `prompt` is for a bid that is being shown."""
    latest, failed = match.rounds[-1], ""
    if latest.failures:
        player = match.ranking[latest.failures - 1].player
        failed = f"{name_of(match, player)} {'miscounted' if match.players[player] else 'failed'}. "
    if latest.winner is not None:
        moves = counted(len(latest.solution), "move")
        return f"{failed}{does(match, latest.winner, 'take')} the chip in {moves}."
    if not (bid := match.showing):
        return f"{failed or 'Nobody bid. '}The chip goes back into the pile."
    is_tied = any(other.moves == bid.moves for other in match.ranking[latest.failures + 1 :])
    tie = "It is a tie: fewer chips go first, then the earlier bid." * (is_tied and not failed)
    return f"{failed}{does(match, bid.player, 'show')} {bid.moves}. {tie or prompt}"


def verdict_of(match: Match) -> str:
    leaders, chips = match.leaders, counted(max(match.scores), "chip")
    if len(leaders) == 1:
        return f"{does(match, leaders[0], 'win')} the match with {chips}."
    return f"The match is drawn at {chips}."


def timer_line(match: Match, width: int, theme: Theme) -> Text:
    left = match.seconds_left
    if left is None:
        return Text("A bid starts the timer", theme.muted)
    ink, room = theme.bad if left <= _HURRY_SECONDS else theme.accent, max(width - len(" 1:00"), 0)
    sand = gauge(theme, math.ceil(room * left / TIMER_SECONDS), room, ink)
    return sand.append(f" {clock_face(math.ceil(left))}", f"bold {ink}")


def score_lines(match: Match, pointed_at: int | None, width: int, theme: Theme) -> list[Text]:
    """A line for each player. Clicking a person's makes the next bid theirs."""
    goal = f"First to {match.chips_to_win}" if match.chips_to_win else f"{len(match.pile)} to play"
    lines = [spread(Text(goal, theme.muted), Text("Chips  Bid", theme.muted), width)]
    for player, score in enumerate(match.scores):
        is_pointed_at = player == pointed_at
        name = Text(f"{'▸' if is_pointed_at else ' '} {name_of(match, player)}", "bold" * is_pointed_at)
        figures = Text.assemble((f"{score:>2}", f"bold {theme.accent}"), _bid_cell(match, player, theme))
        chips = _chips_of(match, player, theme)
        if name.cell_len + chips.cell_len + figures.cell_len < width:
            figures = chips + figures
        line = spread(name, figures, width)
        lines.append(line if match.players[player] else clickable(line, f"screen.bidder({player})"))
    return lines


def _chips_of(match: Match, player: int, theme: Theme) -> Text:
    won = (past.start.target for past in match.rounds if past.winner == player)
    return Text.assemble(*((shape(chip, theme), ink_of(chip.colour, theme)) for chip in won), " ")


def _bid_cell(match: Match, player: int, theme: Theme) -> Text:
    """A star marks the bid that leads or has won, and a cross one that failed."""
    if (bid := match.bid_of(player)) is None:
        return Text("    –", theme.muted)
    place = match.ranking.index(bid) - match.rounds[-1].failures
    mark, style = ("✗", theme.bad) if place < 0 else ("★", f"bold {theme.good}") if place == 0 else (" ", "")
    return Text(f"{mark}{bid.moves}".rjust(5), style)
