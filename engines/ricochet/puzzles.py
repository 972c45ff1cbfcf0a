"""Puzzles of a chosen difficulty and theme: random deals, solved one after another until one fits."""

from dataclasses import dataclass, replace
from itertools import accumulate, count

from engines.core import Limits, OptionError, Progress
from engines.core.errors import quoted
from engines.core.options import SEED, Option
from engines.core.progress import running
from engines.core.search import DEPTH
from engines.core.seeded_random import SeededRandom
from engines.ricochet import rules
from engines.ricochet.engine import solver
from engines.ricochet.game import BARRIERS, RICOCHET_RULE, ROBOTS
from engines.ricochet.rules import Move, State, corners_of
from engines.ricochet.solutions import MOST_SOLUTIONS, shortest_solutions
from engines.ricochet.ways import THEMES, theme_of

# Longer puzzles are too rare to find while someone waits.
SHORTEST = Option("shortest", int, 1, "The fewest moves that the puzzle may take", minimum=1, maximum=15)
_LONGEST = 18
MOST_DEALS = 10_000  # that are tried for a theme


@dataclass(frozen=True)
class FoundPuzzle:
    """The length of `solution` is par."""

    state: State
    solution: tuple[Move, ...]


def find_puzzle(
    shortest: int,
    longest: int | None = None,
    *,
    seed: int,
    robots: int = ROBOTS.default,
    ricochet_rule: bool = True,
    barriers: bool = False,
    theme: str | None = None,
    progress: Progress | None = None,
) -> FoundPuzzle | None:
    """A deal whose shortest solution has from `shortest` to `longest` moves; None if stopped.

    Without `longest`, it has at most 18. Par is the same with the ricochet rule and without, unless only
    one move is allowed. Every shortest solution has the `theme`, if one is given; if none of MOST_DEALS
    fits, the answer is None too. With `barriers`, a robot bounces off one in the solution. The same
    arguments give the same position on every machine.
    """
    shortest, longest = SHORTEST.check(shortest), DEPTH.check(longest) or _LONGEST
    robots, ricochet_rule = ROBOTS.check(robots), RICOCHET_RULE.check(ricochet_rule)
    if theme and theme not in THEMES:
        raise OptionError(f"unknown theme {quoted(theme)} (known: {', '.join(THEMES)})")
    if longest < max(shortest, THEMES[theme].fewest_moves if theme else 2 if ricochet_rule else 1):
        kind = f"puzzle with {THEMES[theme].phrase}" if theme else "puzzle"
        raise OptionError(f"no {kind} takes from {shortest} to {longest} moves")
    rng, progress = SeededRandom(SEED.check(seed)), progress or Progress()
    with running(progress, seconds=None, states=None):
        for _ in range(MOST_DEALS) if theme else count():
            if progress.stopped_by:
                return None
            state = rules.deal(rng, robots, ricochet_rule, BARRIERS.check(barriers))
            puzzle = FoundPuzzle(state, _solution(state, longest, progress))
            if (
                len(puzzle.solution) >= shortest
                and (not barriers or _has_bounce(puzzle))
                and (longest == 1 or _has_one_par(puzzle, progress))
                and (not theme or _has_theme(puzzle, theme))
            ):
                return puzzle
    return None


def _solution(state: State, longest: int, progress: Progress) -> tuple[Move, ...]:
    """Empty if there is none so short. `Game.search` would restart the clock of `progress`."""
    return solver.search(state, "", Limits(depth=longest), progress, {}).moves


def _has_bounce(puzzle: FoundPuzzle) -> bool:
    states = accumulate(puzzle.solution, rules.play, initial=puzzle.state)
    return any(map(corners_of, map(rules.path, states, puzzle.solution)))


def _has_one_par(puzzle: FoundPuzzle, progress: Progress) -> bool:
    state, par = puzzle.state, len(puzzle.solution)
    if not rules.tracks_in_doubt(replace(state, ricochet_rule=True)):
        return True
    return len(_solution(replace(state, ricochet_rule=not state.ricochet_rule), par, progress)) == par


def _has_theme(puzzle: FoundPuzzle, theme: str) -> bool:
    if theme_of(puzzle.state, puzzle.solution) != theme:
        return False
    lines = shortest_solutions(puzzle.state).lines
    is_whole_list = 0 < len(lines) < MOST_SOLUTIONS
    return is_whole_list and all(theme_of(puzzle.state, line.moves) == theme for line in lines)
