"""What a comparison is asked to do: who takes part, on what, and within which limits."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from arcade.drawing.text import compact
from arcade.inputs.positions import Case
from engines.core import OptionError
from engines.core.declarations import AnyGame, declared_options
from engines.core.options import Option, Options
from engines.core.search import DEPTH

COUNT = Option("count", int, None, "How many positions", minimum=1, maximum=10_000)
MOST_ENTRANTS = 24
DEFAULT_STATES = 20_000_000  # for each search, unless a limit of time or states is given
DEFAULT_SEED = 1


class Kind(Enum):
    """What is compared."""

    MOVES = auto()  # the lengths of solutions
    WORK = auto()  # the work to find a shortest solution
    TOUR = auto()  # the same, for each target of one board
    DEPTHS = auto()  # the work at each depth
    MATCH = auto()  # the results of games


@dataclass(frozen=True)
class Entrant:
    """An algorithm, perhaps held to a depth of its own."""

    algorithm: str
    depth: int | None = None

    @property
    def name(self) -> str:
        return f"{self.algorithm}:{self.depth}" if self.depth else self.algorithm


@dataclass(frozen=True, kw_only=True)
class Custom:
    """How a game is compared when nothing else is asked for."""

    kind: Kind
    lineup: str
    count: int
    depth: int | None = None
    match_kind: Kind | None = None
    match_lineup: str = ""
    remark: str = ""  # on how to read the table
    opening_plies: int = 0  # the random moves that make a seeded two-player position


_LADDER = "dfs,bfs,goal-first,early-goal,wall-stops,sorted-helpers,astar,pair-bound"
CUSTOMS = {
    "tictactoe": Custom(
        kind=Kind.DEPTHS,
        lineup="minimax,alphabeta,transposition",
        count=1,
        match_kind=Kind.MATCH,
        match_lineup="alphabeta:1,alphabeta:2,alphabeta:9",
        opening_plies=1,
    ),
    "colorwalk": Custom(kind=Kind.MOVES, lineup="round-robin,greedy,lookahead,dijkstra,beam,astar", count=20),
    "ricochet": Custom(kind=Kind.WORK, lineup=_LADDER, count=10, match_kind=Kind.TOUR, match_lineup=_LADDER),
    "checkers": Custom(
        kind=Kind.DEPTHS,
        lineup="minimax,alphabeta,pvs",
        count=10,
        depth=7,
        match_kind=Kind.MATCH,
        match_lineup="alphabeta:3,alphabeta:4,pvs:1",
        remark="pvs also counts its shallower passes, and captures beyond its depth.",
        opening_plies=4,
    ),
}
_MATCH_OPENINGS = 10


def read_lineup(game: AnyGame, text: str | None, *, match: bool = False) -> tuple[Entrant, ...]:
    """Entrants from text such as "greedy, lookahead:3" or "all"; the usual ones for None."""
    custom = CUSTOMS[game.name]
    if text is None:
        text = custom.match_lineup if match else custom.lineup
    names = list(game.algorithms) if text.strip().lower() == "all" else text.split(",")
    return tuple(dict.fromkeys(_read_entrant(game, name) for name in names if name.strip()))


def _read_entrant(game: AnyGame, text: str) -> Entrant:
    algorithm, colon, depth = (part.strip() for part in text.partition(":"))
    plies = int(depth) if depth.isdecimal() and len(depth) < 10 else depth
    return Entrant(declared_options(game).algorithm.check(algorithm), DEPTH.check(plies) if colon else None)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The positions are `cases`, or else `state`, or else dealt from the seed. Raises OptionError."""

    game: AnyGame
    entrants: Sequence[Entrant]
    options: Options = field(default_factory=dict)  # checked, as flags give them
    cases: Sequence[Case] | None = None
    state: Any = None
    count: int | None = None
    match: bool = False
    threads: int = 1

    def __post_init__(self) -> None:
        COUNT.check(self.count)
        if self.match and not self.custom.match_kind:
            raise OptionError(f"{self.game.title} has no matches")
        fewest = 2 if self.kind is Kind.MATCH else 1
        if not fewest <= len(self.entrants) <= MOST_ENTRANTS:
            raise OptionError(f"choose from {fewest} to {MOST_ENTRANTS} algorithms")

    @property
    def custom(self) -> Custom:
        return CUSTOMS[self.game.name]

    @property
    def kind(self) -> Kind:
        return self.custom.match_kind if self.match and self.custom.match_kind else self.custom.kind

    @property
    def seed(self) -> int:
        seed: int = self.options.get("seed", DEFAULT_SEED)
        return seed

    @property
    def deals(self) -> int:
        """How many positions to deal when none are given."""
        return self.count or {Kind.MATCH: _MATCH_OPENINGS, Kind.TOUR: 1}.get(self.kind, self.custom.count)

    @property
    def limited_options(self) -> dict[str, Any]:
        """The options of every search. A limit on states ends it at the same point on any machine."""
        options = {name: value for name, value in self.options.items() if name != "seed"}
        if self.custom.depth and not (self.kind is Kind.MATCH and "time" in options):
            options.setdefault("depth", self.custom.depth)
        if "time" not in options:
            options.setdefault("states", DEFAULT_STATES)
        return options

    @property
    def limit(self) -> str:
        """The limit on each search, in words."""
        options = self.limited_options
        states = [f"{compact(options['states'])} states"] if "states" in options else []
        return " or ".join(states + ([f"{options['time']:g} s"] if "time" in options else []))
