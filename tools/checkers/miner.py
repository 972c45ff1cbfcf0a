"""Finds problems in the engine's own games: `python -m tools.checkers.miner VARIANT FILE`.

Every search is limited by depth or states, so the same engine always mines the same set.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from engines.checkers import Checkers, pdn, rules
from engines.checkers.pdn.record import result_of
from engines.checkers.state import VARIANTS, Move, State, Variant, opening_position, piece_count
from engines.checkers.study.analyst import Analyst, has_won_material, lead
from engines.checkers.study.problems import GRADE_TAG, GRADES
from engines.core import Limits, Outcome
from engines.core.files import write_atomically
from engines.core.playthrough import play_out
from engines.core.seeded_random import SeededRandom

QUOTAS = {"easy": 35, "medium": 40, "hard": 35}
MOST_GAMES = 20_000
DEEP_CHECK = Limits(states=3_000_000)
_QUICK_CHECK = Limits(states=4_000)

# In hundredths of a man: the key move must reach the first, and no other move the second.
WINNING, NOT_WINNING = 100, 35
_LONGEST_SOLUTION = 15
_MOST_FREE_DEFENCES = 1  # replies other than captures: with more it is a squeeze, not a combination
_FEWEST_PIECES = 8
_RANDOM_PLIES = 4
_LONGEST_GAME = 70
_OPENING_PLIES = 12  # shots before this are too much alike
_PLAYER = Limits(depth=5)
_PLAYER_NOISE = 25


@dataclass(frozen=True)
class Combination:
    start: State
    solution: tuple[Move, ...]

    @property
    def difficulty(self) -> tuple[int, int]:
        """How many moves the winner makes, then how many of them are quiet, and so hard to see."""
        own = self.solution[::2]
        return len(own), sum(not move.captured for move in own)

    @property
    def grade(self) -> str:
        """A combination of two moves is easy, of three medium, and of more hard."""
        return GRADES[min(self.difficulty[0] - 2, len(GRADES) - 1)]


def combination_in(state: State, analyst: Analyst) -> Combination | None:
    """The combination here, if exactly one move wins and it does so by giving up a piece."""
    if lead(state, state.turn) > 0 or rules.captures(state) or len(rules.moves(state)) < 2:
        return None
    if not any(rules.captures(rules.advance(state, move)) for move in rules.moves(state)):
        return None
    best, second = analyst.lines(state, 2)
    if best.score < WINNING or second.score > NOT_WINNING:
        return None
    solution = _until_won(state, best.moves[:_LONGEST_SOLUTION])
    defences = solution[1::2]
    if not defences or not defences[0].captured:
        return None
    is_forcing = sum(not move.captured for move in defences) <= _MOST_FREE_DEFENCES
    return Combination(state, solution) if is_forcing else None


def _until_won(start: State, line: Sequence[Move]) -> tuple[Move, ...]:
    """The line as far as the capture that leaves the winner safely ahead; empty if it ends otherwise."""
    for plies, state in enumerate(accumulate(line, rules.advance, initial=start)):
        if plies % 2 and has_won_material(start, state, start.turn):
            return tuple(line[:plies]) if line[plies - 1].captured else ()
    return ()


def self_play(variant: Variant, seed: int) -> list[State]:
    """The positions of one seeded game, from a random opening, while it is still a contest."""
    rng, states = SeededRandom(seed), []

    def choose(state: State) -> Move | Outcome:
        moves, pieces = rules.moves(state), piece_count(state)
        if pieces < _FEWEST_PIECES or (lead(state, state.turn) and not moves[0].captured):
            return Outcome(None, "no longer a contest")
        states.append(state)
        if len(states) > _RANDOM_PLIES and len(moves) > 1:
            player = Analyst(
                _PLAYER, noise=_PLAYER_NOISE, seed=rng.below(2**32), tables=False, purpose="play"
            )
            moves = [player.best_line(state).moves[0]]
        return rng.choice(moves)

    play_out(Checkers(), opening_position(variant, auto_draw=False), [choose, choose], _LONGEST_GAME)
    return states


def _after_a_slip(variant: Variant, seed: int) -> Iterator[State]:
    """Every position that one careless move leads to in a game. Sound play alone allows too few shots."""
    for state in self_play(variant, seed)[_OPENING_PLIES:]:
        yield from (rules.advance(state, move) for move in rules.moves(state))


def mine(
    variant: Variant, quotas: Mapping[str, int], deep_check: Limits = DEEP_CHECK
) -> Iterator[tuple[int, Combination]]:
    """Yield each game's seed and its hardest combination, until each grade has its quota."""
    screener, checker = Analyst(_QUICK_CHECK, tables=False), Analyst(deep_check, tables=False)
    wanted = Counter(quotas)
    seen: set[tuple[Move, ...]] = set()

    def is_wanted(found: Combination) -> bool:
        return wanted[found.grade] > 0 and found.solution not in seen

    for seed in range(MOST_GAMES):
        if not wanted.total():
            return
        screened = filter(None, (combination_in(state, screener) for state in _after_a_slip(variant, seed)))
        for candidate in sorted(
            filter(is_wanted, screened), key=lambda found: found.difficulty, reverse=True
        ):
            found = combination_in(candidate.start, checker)
            if found and is_wanted(found):
                wanted[found.grade] -= 1
                seen.add(found.solution)
                yield seed, found
                break


def as_records(mined: Sequence[tuple[int, Combination]]) -> Iterator[pdn.Record]:
    """Easiest first. Round is the seed of the game."""
    ranked = sorted(mined, key=lambda entry: entry[1].difficulty)
    for number, (seed, found) in enumerate(ranked, 1):
        result = result_of(found.start.variant, Outcome(found.start.turn, "by the combination"))
        tags = {"Event": f"Problem {number}", "Round": str(seed), "Result": result, GRADE_TAG: found.grade}
        yield pdn.Record.from_moves(found.start, found.solution, tags)


def main() -> None:
    parser = argparse.ArgumentParser(description="Mine a set of problems into a new PDN file.")
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    if arguments.file.exists():
        parser.error(f"{arguments.file} exists")
    mined = []
    for seed, found in mine(arguments.variant, QUOTAS):
        mined.append((seed, found))
        print(f"{len(mined)}: {found.grade}, from game {seed}", flush=True)
    write_atomically(arguments.file, pdn.write_text(as_records(mined)).encode())


if __name__ == "__main__":
    main()
