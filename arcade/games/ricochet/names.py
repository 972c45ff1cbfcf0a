"""What the players of a match are called."""

from engines.ricochet.match import Match


def name_of(match: Match, player: int) -> str:
    """Such as You, Player 2, Novice or Novice 2."""
    level = match.players[player]
    if match.players.count(level) == 1:
        return (level or "you").capitalize()
    return f"{(level or 'player').capitalize()} {match.players[: player + 1].count(level)}"


def does(match: Match, player: int, verb: str) -> str:
    """A name with its verb: You take, Novice takes."""
    name = name_of(match, player)
    return f"{name} {verb}{'' if name == 'You' else 's'}"
