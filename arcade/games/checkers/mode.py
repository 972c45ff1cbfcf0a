"""What the modes of checkers share: the game as a PDN record, the tablebase, and playing on from here."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from arcade.referee.duel import seated
from arcade.referee.engine import Found
from arcade.referee.launch import Launch
from arcade.referee.mode import Mode
from engines.checkers import Checkers, Move, State, pdn
from engines.checkers.engine import tablebase
from engines.checkers.pdn.record import Origin
from engines.checkers.state import WHITE
from engines.checkers.study import Analyst
from engines.core import GameError
from engines.core.playthrough import Playthrough

_PIECES_BEFORE_TABLEBASE = 10  # from here a search may reach it, and it is ready by the time one does


class CheckersMode(Mode[State, Move]):
    """Its `own_settings` include NAMES."""

    game = Checkers()
    origin: Origin | None = None  # where the game was read from, or last saved

    def players(self) -> Sequence[str]:
        """A name for each side."""
        return "", ""

    def near_side(self) -> int:
        """The side at the bottom of the board."""
        return WHITE

    def white_share(self) -> float | None:
        """How much of the evaluation bar is White's, if there is a bar."""
        return None

    def as_pdn(self) -> pdn.Record:
        return pdn.Record.from_moves(self.playthrough.start, self.playthrough.moves)

    def to_save(self) -> pdn.Record:
        """With an origin of its own, so that what one screen saves is never written over by another."""
        return replace(self.as_pdn(), origin=self.origin and replace(self.origin))

    def note_saved(self, record: pdn.Record) -> None:
        self.origin = record.origin

    def main_cursor(self) -> int:
        """How many plies of `as_pdn` are on the board."""
        return self.playthrough.cursor

    def read_position(self, text: str) -> State:
        """Both variants read both notations, so the text alone says which is meant."""
        return self.game.parse(text)

    def need_tablebase(self, state: State) -> threading.Event | None:
        """Have it built in the background if `state` nears it, and say when it is."""
        pieces, chores = (state.white | state.black).bit_count(), self.referee.services.chores
        if pieces > _PIECES_BEFORE_TABLEBASE or tablebase.is_built(state.variant):
            return None
        return chores.start("Building endgame tables", tablebase.__name__, state.variant)

    async def consult(self, work: Callable[[Analyst], Found], analyst: Analyst | None = None) -> Found:
        """A piece of study, which is many searches."""
        consulted = analyst or Analyst()
        return await self.engine.run(lambda progress: work(consulted), stop=consulted.stop)

    def playing_on(self, moves: Sequence[Move], side: int | None = None) -> Launch:
        """A game against the engine after these moves. The person takes `side`, or the one to move."""
        playthrough = Playthrough(self.game, self.playthrough.start, moves)
        end = playthrough.states[-1]
        if not end.auto_draw:  # the record ignored a draw; the new game must not
            playthrough = Playthrough(self.game, replace(end, auto_draw=True))
        if playthrough.final_outcome:
            raise GameError("the game is over here. Step back first")
        return seated(playthrough, end.turn if side is None else side)
