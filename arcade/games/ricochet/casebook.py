"""What a review goes through: a finished puzzle, or the chips of a match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from arcade.drawing.text import counted
from arcade.games.ricochet.names import name_of
from engines.core.playthrough import Playthrough
from engines.ricochet import Move, State
from engines.ricochet.match import Match, Round
from engines.ricochet.ways import Way


@dataclass(frozen=True)
class Case:
    """One person's try at one target. `ways` has theirs, if they showed one, and the winner's, by name."""

    start: State
    ways: Mapping[str, Way] = field(default_factory=dict)
    person: str | None = None
    winner: str | None = None
    round: int | None = None  # of the match, from 1
    ruling: str = ""  # why the winner's way counted, if the rules do not accept it

    @property
    def route(self) -> Way:
        return self.ways[self.person] if self.person else ()

    @property
    def is_lost(self) -> bool:
        return not self.winner or self.winner != self.person

    @property
    def story(self) -> str:
        if not self.winner:
            return "Nobody took this chip."
        moves = counted(len(self.ways[self.winner]), "move")
        ruling = f", {self.ruling}" if self.ruling else ""
        return f"{self.winner} {'took this chip' if self.round else 'solved it'} in {moves}{ruling}."


@dataclass(frozen=True)
class Casebook:
    """What the review is given as its `Launch.document`. It opens at the case numbered `first`."""

    cases: Sequence[Case]
    first: int = 0

    @classmethod
    def of_puzzle(cls, playthrough: Playthrough[State, Move]) -> "Casebook":
        ruling = playthrough.declared.reason if playthrough.declared else ""
        return cls([Case(playthrough.start, {"You": tuple(playthrough.moves)}, "You", "You", ruling=ruling)])

    @classmethod
    def of_match(cls, match: Match) -> "Casebook":
        """It opens at the chip just played or, once the match is over, at the first that was lost."""
        cases = [
            case for number, past in enumerate(match.rounds, 1) for case in _cases_of(match, past, number)
        ]
        lost = (number for number, case in enumerate(cases) if case.is_lost)
        return cls(cases, next(lost, 0) if match.phase == "over" else len(cases) - 1)


def _cases_of(match: Match, past: Round, number: int) -> list[Case]:
    """One for each person who showed any moves, or else one with no route."""
    winner = None if past.winner is None else name_of(match, past.winner)
    won = {winner: past.solution} if winner else {}
    people = {
        name_of(match, player): way for player, way in past.shown.items() if way and not match.players[player]
    }
    cases = [
        Case(past.start, {name: way, **won}, name, winner, number, past.ruling)
        for name, way in people.items()
    ]
    return cases or [Case(past.start, won, None, winner, number, past.ruling)]
