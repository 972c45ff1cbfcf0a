"""Statistics of the saved games: results by level, streaks, and a line to share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby, takewhile
from statistics import fmean

from arcade.drawing.text import counted
from arcade.storage.store import SavedGame
from engines.games import GAMES


@dataclass(frozen=True)
class Tally:
    """One game at one level. A streak is wins in a row; a puzzle with a par must be solved within it."""

    game: str
    level: str
    wins: int
    draws: int
    losses: int
    over_par: float | None
    streak: int
    best_streak: int


def counts(saved: SavedGame) -> bool:
    """Whether a game goes into the records: finished, by one person, without the engine's help."""
    return saved.result in ("win", "draw", "loss") and not saved.assisted


def over_par(saved: SavedGame) -> int | None:
    return len(saved.replay.moves) - saved.par if saved.result == "win" and saved.par is not None else None


def tallies(latest_first: Iterable[SavedGame]) -> list[Tally]:
    groups: dict[tuple[str, str], list[SavedGame]] = defaultdict(list)
    for saved in filter(counts, latest_first):
        groups[saved.replay.game, saved.level].append(saved)
    return [_tally(game, level, games) for (game, level), games in sorted(groups.items())]


def _tally(game: str, level: str, games: Sequence[SavedGame]) -> Tally:
    results = [saved.result for saved in games]
    excesses = [excess for saved in games if (excess := over_par(saved)) is not None]
    successes = [saved.result == "win" and (over_par(saved) or 0) <= 0 for saved in games]
    return Tally(
        game,
        level,
        wins=results.count("win"),
        draws=results.count("draw"),
        losses=results.count("loss"),
        over_par=fmean(excesses) if excesses else None,
        streak=len(list(takewhile(bool, successes))),
        best_streak=max((len(list(run)) for success, run in groupby(successes) if success), default=0),
    )


def daily_streak(games: Iterable[SavedGame], today: date) -> int:
    """Days in a row with a daily puzzle solved unaided. Today's need not be solved yet."""
    solved = {saved.daily for saved in games if counts(saved) and saved.result == "win"}
    day = today if str(today) in solved else today - timedelta(days=1)
    days = 0
    while str(day - timedelta(days=days)) in solved:
        days += 1
    return days


def describe(saved: SavedGame) -> str:
    """A game's result in a few words."""
    game = GAMES[saved.replay.game]
    if saved.result is None:
        return "unfinished"
    words = {"win": "won", "draw": "drawn", "loss": "lost", "played": "played"}[saved.result]
    if saved.result == "win" and (saved.daily or saved.par is not None):
        moves = -(-len(saved.replay.moves) // len(game.sides))
        words = f"solved in {counted(moves, 'move')}" + ("" if saved.par is None else f" (par {saved.par})")
    return words + (", with help" if saved.assisted else "")


def share_line(saved: SavedGame) -> str:
    title = GAMES[saved.replay.game].title
    occasion = f"daily {saved.daily}" if saved.daily else saved.level
    return f"Shall We Play, {', '.join(filter(None, (title, occasion)))}: {describe(saved)}"
