"""Worked out from saved games: stars, progress on a ladder, results, streaks, and a line to share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import groupby, takewhile
from typing import NamedTuple

from arcade.drawing.text import counted
from arcade.storage.ladders import Step, step_of
from arcade.storage.store import MISSES, SavedGame, Store
from engines.games import GAMES

MOST_STARS = 3
_NEAR_PAR = 4  # two stars go to a solution that is over par by at most a quarter, or by one move


class Tally(NamedTuple):
    """One game at one level. A streak is games in a row that met par."""

    game: str
    level: str
    wins: int
    draws: int
    losses: int
    helped: int  # which the other figures leave out
    over_par: float | None
    streak: int
    best_streak: int


def counts(saved: SavedGame) -> bool:
    """Whether a game goes into the records: finished, by one person, without the engine's help."""
    return saved.result in ("win", "draw", "loss") and not saved.assisted


def own_moves(saved: SavedGame) -> int:
    """Those of the side that began."""
    return -(-len(saved.replay.moves) // len(GAMES[saved.replay.game].sides))


def over_par(saved: SavedGame) -> int | None:
    return len(saved.replay.moves) - saved.par if saved.result == "win" and saved.par is not None else None


def _meets_par(saved: SavedGame) -> bool:
    """Against an opponent, par is a win, or a draw if it cannot be beaten."""
    if saved.result == "draw":
        return bool((step := step_of(saved)) and step.draw_is_par)
    return saved.result == "win" and (over_par(saved) or 0) <= 0


def awaits_par(saved: SavedGame) -> bool:
    """Whether it is a puzzle that was solved before its par was known."""
    is_a_puzzle = GAMES[saved.replay.game].is_puzzle and saved.mode == "play"
    return is_a_puzzle and saved.result == "win" and saved.par is None


def stars(saved: SavedGame) -> int:
    """Three for par, less one for each wrong try. Two for coming near it, and one for finishing."""
    if not counts(saved) or saved.result == "loss":
        return 0
    if _meets_par(saved) and not awaits_par(saved):
        misses = saved.extra.get(MISSES)
        return max(MOST_STARS - (abs(misses) if isinstance(misses, int) else 0), 1)
    return 2 if saved.par and 0 < (over_par(saved) or 0) <= max(saved.par // _NEAR_PAR, 1) else 1


def best_of(games: Iterable[SavedGame]) -> SavedGame | None:
    def merit(saved: SavedGame) -> tuple[int, ...]:
        return stars(saved), saved.result == "win", -(over_par(saved) or 0), -len(saved.replay.moves)

    return max((saved for saved in games if saved.result in ("win", "draw")), key=merit, default=None)


def clears(saved: SavedGame | None) -> bool:
    """Whether a game takes a person past its step of the ladder."""
    return saved is not None and counts(saved) and (saved.result == "win" or _meets_par(saved))


class Climb:
    """How far a person has got on a ladder. `best` has their best game at each, if any."""

    def __init__(self, store: Store, game: str, steps: Sequence[Step]) -> None:
        games = store.results_at(game, list({level for step in steps for level in step.levels}))
        self.steps = steps
        self.best = [
            best_of(saved for saved in games if step.fits(saved.level, saved.replay.position))
            for step in steps
        ]
        self.stars = [stars(saved) if saved else 0 for saved in self.best]
        self.cleared = [place for place, saved in enumerate(self.best) if clears(saved)]

    @property
    def next_place(self) -> int:
        """The step after the highest that is cleared. From the top, the first that has the fewest stars."""
        above = max(self.cleared, default=-1) + 1
        return above if above < len(self.steps) else self.stars.index(min(self.stars))


def tallies(latest_first: Iterable[SavedGame]) -> list[Tally]:
    groups: dict[tuple[str, str], list[SavedGame]] = defaultdict(list)
    for saved in latest_first:
        if saved.result not in (None, "played"):
            groups[saved.replay.game, saved.level].append(saved)
    return [tally(game, level, games) for (game, level), games in sorted(groups.items())]


def tally(game: str, level: str, latest_first: Sequence[SavedGame]) -> Tally:
    games = list(filter(counts, latest_first))
    results = [saved.result for saved in games]
    excesses = [excess for saved in games if (excess := over_par(saved)) is not None]
    successes = [_meets_par(saved) for saved in games]
    return Tally(
        game,
        level,
        wins=results.count("win"),
        draws=results.count("draw"),
        losses=results.count("loss"),
        helped=sum(saved.assisted for saved in latest_first),
        over_par=sum(excesses) / len(excesses) if excesses else None,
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


def daily_try(tries: Iterable[SavedGame], game: str, day: date, *, is_easy: bool) -> SavedGame | None:
    """The one that counts, among those of `Store.dailies`."""
    wanted = game, str(day), is_easy
    return next((saved for saved in tries if (saved.replay.game, saved.daily, saved.is_easy) == wanted), None)


def occasion(saved: SavedGame) -> str:
    """Which puzzle it was, or against whom."""
    if saved.daily:
        return f"{'easy ' * saved.is_easy}daily {saved.daily}"
    step = step_of(saved)
    return f"{saved.level}, {step.name}" if step else saved.level


def describe(saved: SavedGame) -> str:
    """A game's result in a few words."""
    if saved.result is None:
        return "unfinished"
    words = {"win": "won", "draw": "drawn", "loss": "lost", "played": "played"}[saved.result]
    if saved.result == "win" and (saved.daily or saved.par is not None):
        moves = own_moves(saved)
        words = f"solved in {counted(moves, 'move')}" + ("" if saved.par is None else f" (par {saved.par})")
    return words + (", with help" if saved.assisted else "")


def share_line(saved: SavedGame) -> str:
    title = GAMES[saved.replay.game].title
    return f"Shall We Play, {', '.join(filter(None, (title, occasion(saved))))}: {describe(saved)}"
