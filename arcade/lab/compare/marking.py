"""The exact solvers mark people's own algorithms: a heuristic's overestimates, and a player's blunders."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from arcade.lab.compare.plan import Entrant
from engines.core import AlgorithmError, Result
from engines.core.plugins.algorithm import DEFAULT_STATES
from engines.core.query import AnyGame
from engines.core.search import Verdict

_FOR_THE_OTHER_SIDE: dict[Verdict, Verdict] = {"win": "loss", "draw": "draw", "loss": "win"}
# Enough for all of 3x3 tic-tac-toe.
_MOST_POSITIONS, _MOST_EXACT_STATES = 5000, 50_000_000


@dataclass(frozen=True)
class Mistake:
    """It is made after `moves` from `start`. The smallest is the nearest to the end of its game."""

    start: Any
    moves: tuple[Any, ...]
    position: str
    size: int
    account: str  # such as "it says 5 where 3 will do"


@dataclass(frozen=True)
class Marks:
    entrant: Entrant
    checked: int = 0  # positions
    mistakes: Sequence[Mistake] = ()
    is_whole: bool = True  # rather than cut short
    error: AlgorithmError | None = None  # of the person's code, which ended the marking


def overestimates(
    game: AnyGame,
    entrant: Entrant,
    start: Any,
    shortest: tuple[Any, ...],
    estimate: Callable[[Sequence[Any]], list[float]],
) -> Marks:
    """Along a shortest solution, the moves left are known at every step."""
    states = list(accumulate(shortest, game.play, initial=start))[:-1]
    estimates = estimate(states)
    mistakes = [
        Mistake(
            start, shortest[:made], game.format(states[made]), left, f"it says {guess:g} where {left} will do"
        )
        for made, guess in enumerate(estimates)
        if guess > (left := len(shortest) - made)
    ]
    return Marks(entrant, len(estimates), mistakes)


class Examiner:
    """Plays an entrant from both sides against every possible reply, in a game that can be solved."""

    def __init__(
        self,
        game: AnyGame,
        choose: Callable[[Any], Result[Any]],
        solve: Callable[[Any], Result[Any]],
    ) -> None:
        self._game, self._choose, self._solve = game, choose, solve
        self._own_states = self._exact_states = 0

    def mark(self, entrant: Entrant, starts: Sequence[Any]) -> Marks:
        game = self._game
        seen: set[Any] = set()
        mistakes: list[Mistake] = []
        pending = [state for start in starts for state in (*self._replies(start), start)]
        while pending and not self._has_spent_enough(len(seen)):
            state = pending.pop()
            if state in seen or game.outcome(state):
                continue
            try:
                chosen = self._choose(state)
            except AlgorithmError as error:
                return Marks(entrant, len(seen), mistakes, is_whole=False, error=error)
            seen.add(state)
            self._own_states += chosen.states
            after = game.play(state, chosen.best)
            if mistake := self._mistake(state, chosen.best, after):
                mistakes.append(mistake)
            pending += self._replies(after)
        return Marks(entrant, len(seen), mistakes, is_whole=not pending)

    def _replies(self, state: Any) -> Iterator[Any]:
        return (self._game.play(state, move) for move in self._game.moves(state))

    def _has_spent_enough(self, positions: int) -> bool:
        return (
            positions >= _MOST_POSITIONS
            or self._own_states > DEFAULT_STATES
            or self._exact_states > _MOST_EXACT_STATES
        )

    def _mistake(self, state: Any, move: Any, after: Any) -> Mistake | None:
        best, left = self._solve(state), self._solve(after)
        self._exact_states += best.states + left.states
        if not (best.verdict and left.verdict):
            return None
        kept = _FOR_THE_OTHER_SIDE[left.verdict]
        if kept == best.verdict:
            return None
        played, better = (self._game.format_move(state, each) for each in (move, best.best))
        account = f"{played} turns a {best.verdict} into a {kept}, where {better} keeps it"
        return Mistake(state, (), self._game.format(state), len(self._game.moves(state)), account)
