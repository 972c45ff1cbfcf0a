"""What a comparison is asked to do: who takes part, on what, and within which limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from arcade.drawing.text import compact, printable
from arcade.games.lab_kit import Contest, Kind, LabKit, kit_of
from arcade.inputs.algorithms import read_depth, read_own
from arcade.inputs.positions import Case
from arcade.storage.home import home_folder
from engines.core import OptionError
from engines.core.options import Options
from engines.core.plugins import algorithm as own_limits
from engines.core.plugins.algorithm import OwnAlgorithm
from engines.core.query import AnyAlgorithm, AnyGame, declared_options, takes_depth, tuned_by
from engines.deals import COUNT, DEFAULT_SEED

MOST_ENTRANTS = 24
DEFAULT_STATES = 20_000_000  # for each search, unless a limit of time or states is given
OWN_STATES = own_limits.DEFAULT_STATES
_LONGEST_LABEL = 28
_PLAIN_MATCH_DEPTHS = (1, 3)  # for a game that names no players of its own


@dataclass(frozen=True)
class Entrant:
    """An algorithm, perhaps held to a depth of its own."""

    algorithm: AnyAlgorithm
    depth: int | None = None

    @property
    def name(self) -> str:
        return f"{self.algorithm}:{self.depth}" if self.depth else str(self.algorithm)

    @property
    def label(self) -> str:
        """The name for a table or a plot, where a long path keeps only its end."""
        name = printable(self.name)
        return name if len(name) <= _LONGEST_LABEL else f"…{name[1 - _LONGEST_LABEL :]}"

    @property
    def own(self) -> OwnAlgorithm | None:
        return self.algorithm if isinstance(self.algorithm, OwnAlgorithm) else None


def contest_of(game: AnyGame, match: bool) -> Contest:
    kit = kit_of(game.name)
    if contest := kit.match if match else kit.contest:
        return contest
    raise OptionError(f"{game.title} has no matches")


def entrants_at(
    game: AnyGame, algorithms: Iterable[AnyAlgorithm], depths: Sequence[int | None]
) -> list[Entrant]:
    """Each algorithm at each of the depths, or just once if it takes none."""
    return [
        Entrant(each, depth)
        for each in algorithms
        for depth in (depths if takes_depth(game, each) else [None])
    ]


def read_lineup(game: AnyGame, text: str | None, *, match: bool = False) -> Sequence[Entrant]:
    """Entrants from text such as "greedy, lookahead:3, mine.py:pick" or "all"; the usual ones for None."""
    contest = contest_of(game, match)
    text = contest.lineup if text is None else text
    if text is None:
        depths = _PLAIN_MATCH_DEPTHS if contest.kind is Kind.MATCH else [None]
        return entrants_at(game, game.algorithms, depths)[:MOST_ENTRANTS]
    names = list(game.algorithms) if text.strip().lower() == "all" else text.split(",")
    return tuple(dict.fromkeys(_read_entrant(game, name) for name in names if name.strip()))


def _read_entrant(game: AnyGame, text: str) -> Entrant:
    if own := read_own(game, text, home_folder()):
        return Entrant(*own)
    name, colon, depth = (part.strip() for part in text.partition(":"))
    algorithm = declared_options(game).algorithm.check(name)
    if not colon:
        return Entrant(algorithm)
    if objection := depth_objection(game, [algorithm]):
        raise OptionError(objection)
    return Entrant(algorithm, read_depth(depth))


def depth_objection(game: AnyGame, algorithms: Sequence[AnyAlgorithm]) -> str | None:
    """What to set instead, if all of these algorithms would ignore a depth."""
    if any(takes_depth(game, name) for name in algorithms):
        return None
    option = tuned_by(game, algorithms[0])
    instead = f"it takes a {option} (-o {option}=N)" if option else "it has nothing to set in its place"
    others = ", ".join(name for name in game.algorithms if takes_depth(game, name)) or "no algorithm"
    return f"{algorithms[0]} takes no depth: {instead}. A depth is for {others}"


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
    own_states: int | None = OWN_STATES  # a lower limit for people's own algorithms, which are slow

    def __post_init__(self) -> None:
        COUNT.check(self.count)
        fewest = 2 if self.kind is Kind.MATCH else 1
        if not fewest <= len(self.entrants) <= MOST_ENTRANTS:
            raise OptionError(f"choose from {fewest} to {MOST_ENTRANTS} algorithms")

    @cached_property
    def kit(self) -> LabKit:
        return kit_of(self.game.name)

    @cached_property
    def contest(self) -> Contest:
        return contest_of(self.game, self.match)

    @property
    def kind(self) -> Kind:
        return self.contest.kind

    @property
    def seed(self) -> int:
        seed: int = self.options.get("seed", DEFAULT_SEED)
        return seed

    @property
    def limited_options(self) -> dict[str, Any]:
        """The options of every search. A limit on states ends it at the same point on any machine."""
        options = {**self.contest.options, **self.options}
        options.pop("seed", None)
        if self.kit.depth and not (self.kind is Kind.MATCH and "time" in options):
            options.setdefault("depth", self.kit.depth)
        if "time" not in options:
            options.setdefault("states", DEFAULT_STATES)
        return options

    @cached_property
    def has_own(self) -> bool:
        return any(entrant.own for entrant in self.entrants)

    @property
    def has_gaps(self) -> bool:
        """Whether some solutions may be longer than the shortest."""
        return self.kind is Kind.MOVES or (self.kind is Kind.WORK and self.has_own)

    @property
    def examines_own(self) -> bool:
        """Whether each move of a person's own can be marked: the game can be searched to its end."""
        return self.has_own and not self.game.is_puzzle and not self.kit.depth

    def playing_depth(self, entrant: Entrant) -> int | None:
        """The depth at which a person's evaluation chooses a move. The kit's is meant for compiled code."""
        if not takes_depth(self.game, entrant.algorithm):
            return None
        usual = None if "time" in self.options else own_limits.DEFAULT_DEPTH
        return entrant.depth or self.options.get("depth", usual)

    def depth_of(self, entrant: Entrant) -> int | None:
        """None if it takes no depth, or has none."""
        if entrant.own and self.kind is Kind.MATCH:
            return self.playing_depth(entrant)
        shared = self.limited_options.get("depth") if takes_depth(self.game, entrant.algorithm) else None
        return entrant.depth or shared

    @property
    def limit(self) -> str:
        """The limit on each search, in words."""
        options = self.limited_options
        states = [f"{compact(options['states'])} states"] if "states" in options else []
        return " or ".join(states + ([f"{options['time']:g} s"] if "time" in options else []))
