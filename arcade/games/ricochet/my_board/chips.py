"""One chip after another on a real board: each is solved from where the last left the robots."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from arcade.drawing.text import finding, sentence
from arcade.games.ricochet.settings import MEMORY, RULE
from arcade.games.ricochet.symbols import letter, read_cell
from arcade.referee import actions
from arcade.referee.actions import Action
from arcade.referee.engine import WHOLE_LINE, on_all_cores
from arcade.referee.launch import Launch
from arcade.referee.mode import Mode
from arcade.referee.referee import ENGINE, Activity, Referee
from arcade.storage.replay import Replay
from arcade.storage.settings import ON_OFF, Setting, time_setting
from arcade.storage.store import SavedGame
from engines.core import GameError, UnreadableError
from engines.core.playthrough import Playthrough
from engines.core.query import deal, query_for
from engines.ricochet import Move, Ricochet, State, edits, rules
from engines.ricochet.board import COLOURS, Target, board_so_far
from engines.ricochet.rules import retarget


@dataclass(frozen=True)
class BoardSession:
    """How things stand on the real board. A chip is the target of `start`; `unplaced` robots lack a cell."""

    start: State
    has_chip: bool = False
    answer: tuple[Move, ...] = ()
    played: frozenset[Target] = frozenset()
    unplaced: tuple[str, ...] = ()

    @classmethod
    def on(cls, start: State) -> "BoardSession":
        """Before the first chip. A robot that is still parked has yet to be placed."""
        parked = (colour for colour, cell in start.robots.items() if edits.PARKING.get(colour) == cell)
        return cls(start, unplaced=tuple(parked))

    @property
    def chip(self) -> Target | None:
        return self.start.target if self.has_chip else None

    @property
    def position(self) -> State:
        """A start with the robots where the answer leaves them."""
        return retarget(reduce(rules.play, self.answer, self.start), self.start.target)

    @property
    def before_chip(self) -> "BoardSession":
        """As things stood before the chip that is up."""
        return BoardSession(self.start, played=self.played - {self.start.target})

    @property
    def lacks_barriers(self) -> bool:
        """A plain game ID leaves out those that its faces have on the table."""
        board = self.start.board
        return bool(board.faces) and board != board_so_far(board.faces)

    def with_barriers(self) -> "BoardSession":
        """With the faces' barriers, unless it has an answer. If one moves a robot, the chip goes back."""
        if self.answer or not self.lacks_barriers:
            return self
        start = edits.with_board(self.start, board_so_far(self.start.board.faces))
        if start.cells == self.start.cells:
            return replace(self, start=start)
        return (self.before_chip if self.has_chip else self).with_position(start)

    def check_placed(self) -> None:
        if self.unplaced:
            raise GameError(f"first say where the {self.unplaced[0]} robot is")

    def with_chip(self, chip: Target) -> "BoardSession":
        self.check_placed()
        return BoardSession(retarget(self.position, chip), has_chip=True, played=self.played | {chip})

    def with_robots(self, places: Mapping[str, int]) -> "BoardSession":
        """A robot whose cell is given to another becomes unplaced."""
        before = self.position
        after = edits.with_robots(before, places)
        displaced = (colour for colour, cell in before.robots.items() if after.robots[colour] != cell)
        unplaced = {*self.unplaced, *displaced} - set(places)
        return BoardSession(after, played=self.played, unplaced=_among(after.colours, unplaced))

    def with_position(self, position: State) -> "BoardSession":
        """With an edited position. Chips whose targets have not moved stay marked as played."""
        robots, before = position.robots, self.position.robots
        unplaced = {colour for colour in self.unplaced if robots.get(colour) == before[colour]}
        if position.board.faces:  # the finder moves a robot off a barrier without knowing where it is
            unplaced |= {colour for colour, cell in before.items() if cell in position.board.barrier_on}
        played = self.played & set(position.board.targets)
        return BoardSession(position, played=played, unplaced=_among(position.colours, unplaced))

    def with_rule(self, ricochet_rule: bool) -> "BoardSession":
        """The chip that is up needs a new answer."""
        return replace(self, start=replace(self.start, ricochet_rule=ricochet_rule), answer=())

    # A stored format: add fields, but change none. The replay beside them has `start` and `answer`.

    def fields(self) -> dict[str, Any]:
        played = sorted(chip.cell for chip in self.played)
        return {"has_chip": self.has_chip, "played": played, "unplaced": list(self.unplaced)}

    @classmethod
    def read(cls, saved: SavedGame) -> tuple["BoardSession", bool]:
        """As much as can be read, and whether that was all. Raises GameError if the board cannot be."""
        start = replace(saved.replay, moves=()).playthrough().start
        if not start.board.targets:
            raise UnreadableError("it has no printed targets")
        answer = _answer_in(saved.replay)
        cells, unplaced = (_listed(saved.extra, name) for name in ("played", "unplaced"))
        played = frozenset(chip for chip in start.board.targets if chip.cell in cells)
        has_chip = bool(saved.replay.moves) or saved.extra.get("has_chip") is True
        session = cls(start, has_chip, answer, played, _among(start.colours, unplaced))
        is_whole = all(saved.extra.get(name) == value for name, value in session.fields().items())
        return session, is_whole and len(answer) == len(saved.replay.moves)


def _answer_in(replay: Replay) -> tuple[Move, ...]:
    """Empty unless the moves win, so that the chip is solved again."""
    try:
        playthrough = replay.playthrough()
    except GameError:
        return ()
    return tuple(playthrough.moves) if playthrough.outcome else ()


def _among(colours: Sequence[str], wanted: Collection[Any]) -> tuple[str, ...]:
    return tuple(colour for colour in colours if colour in wanted)


def _listed(extra: Mapping[str, Any], name: str) -> list[Any]:
    return value if isinstance(value := extra.get(name), list) else []


_ROBOT_NAMES = {name: colour for colour in COLOURS for name in (colour, letter(colour).lower())}
_DAMAGED = "Some of what was saved is damaged. Check the robots and the chips that are marked."
_WITHOUT_BARRIERS = "This answer was found without the barriers. They count from the next chip on."
LENGTH_ONLY = Setting(
    "length_only", "Length only", "Tell how many moves a chip takes, and its route when asked", ON_OFF, False
)


class SolveChips(Launch):
    destination = "chips"


class Chips(Mode[State, Move]):
    """The playthrough holds the answer to the present chip. Each board is stored as one unfinished game."""

    game = Ricochet()
    name = "chips"
    own_settings = (LENGTH_ONLY, RULE, time_setting(30), MEMORY)
    actions = (
        actions.STOP,
        *actions.REPLAY,
        *actions.UNDO,
        Action("r", "restart", "Restart", "Mark every chip as not played; the robots stay", True),
    )

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        if launch.saved:
            session, is_whole = BoardSession.read(launch.saved)
        else:
            start = launch.position or deal(self.game, referee.settings.options())
            session, is_whole = BoardSession.on(start), True
        session = session.with_barriers()
        playthrough = Playthrough(self.game, session.start, session.answer)
        playthrough.seek(len(session.answer))
        super().__init__(referee, Launch(playthrough=playthrough, saved=launch.saved, helped=True))
        self._history = [*[session.before_chip.with_barriers()] * session.has_chip, session]
        self._step = len(self._history) - 1
        self.failure: str | None = None  # why the search for this chip gave no answer
        self.withheld: Sequence[Move] = ()  # its answer, while only the length is told
        if not is_whole:
            referee.say(_DAMAGED, bad=True)
        elif session.lacks_barriers:
            referee.say(_WITHOUT_BARRIERS)

    @property
    def session(self) -> BoardSession:
        return self._history[self._step]

    @property
    def lacks_answer(self) -> bool:
        return self.session.has_chip and not (self.playthrough.moves or self.playthrough.outcome)

    def refusal(self) -> str:
        return "Choose a robot by its number, then put it where it stands."

    def news(self) -> str:
        return f"Solving the {self.state.target.name}…" if ENGINE in self.jobs else ""

    def advance(self) -> None:
        if self.lacks_answer and not (self.failure or self.withheld):
            self.jobs.ensure(ENGINE, self._solve)

    async def _solve(self) -> None:
        query = on_all_cores(query_for(self.game, self.session.start, self.settings.options()))
        is_secret = self.settings[LENGTH_ONLY.name]
        result = await self.engine.search(query, "solution", line=0 if is_secret else WHOLE_LINE)
        if result.status == "solved":
            played = self.session.played | {self.state.target}
            self._history[self._step] = replace(self.session, played=played)
            if is_secret:
                self.withheld = result.moves
                self.referee.proceed()
            else:
                self._play(result.moves)
        else:
            hope = (
                "Move a robot, or choose another chip"
                if result.status == "unsolvable"
                else "Enter tries again"
            )
            self.failure = f"{sentence(finding(result, query))} {hope}."
            self._history[self._step] = replace(self.session, played=self.session.before_chip.played)
            self.referee.proceed()

    def _play(self, answer: Sequence[Move]) -> None:
        self._history[self._step], self.withheld = replace(self.session, answer=tuple(answer)), ()
        self.referee.set_line(answer, 0, activity=Activity.REPLAYING)

    def _change_to(self, session: BoardSession) -> None:
        if (session := session.with_barriers()) != self.session:
            self._history[self._step + 1 :] = [session]
            self._step += 1
        self._show()

    def _show(self) -> None:
        session, self.failure, self.withheld = self.session, None, ()
        self.settings.adopt(self.game.options(session.start))
        self.referee.set_line(session.answer, start=session.start)

    def setting_changed(self, setting: Setting) -> None:
        self.failure = None  # more time or memory may do it
        if setting is RULE:
            self._change_to(self.session.with_rule(self.settings[RULE.name]))
        elif setting is LENGTH_ONLY and self.withheld:
            self._play(self.withheld)

    # What people do.

    def turn_up(self, chip: Target) -> None:
        """The chip that is up already is shown again, so that a second click moves no robot."""
        if chip != self.session.chip:
            self._change_to(self.session.with_chip(chip))
        elif self.session.answer:
            self.referee.seek(0, activity=Activity.REPLAYING)
        elif self.withheld:
            self._play(self.withheld)
        elif ENGINE not in self.jobs:
            self._show()

    def place(self, places: dict[str, int]) -> None:
        self._change_to(self.session.with_robots(places))

    def take_off(self, colour: str) -> None:
        self.edit(edits.without_robot(self.session.position, colour))

    def edit(self, position: State) -> None:
        if position != self.session.position:
            self._change_to(self.session.with_position(position))

    def match_start(self) -> State:
        if self.session.lacks_barriers:
            self._change_to(self.session.with_position(self.session.position))
        self.session.check_placed()
        return self.session.position

    def read_places(self, text: str, first: str) -> dict[str, int]:
        """Cells for the robots in turn from `first`. A robot's name or letter goes on from that one."""
        places: dict[str, int] = {}
        waiting, is_named = list(COLOURS[COLOURS.index(first) :]), False
        for word in text.lower().replace(",", " ").split():
            if word in _ROBOT_NAMES and not is_named:
                waiting, is_named = list(COLOURS[COLOURS.index(_ROBOT_NAMES[word]) :]), True
                continue
            cell, is_named = read_cell(word, self.state.board), False
            if not waiting:
                raise UnreadableError(f"no robot is left for {word}")
            if (colour := waiting.pop(0)) in places:
                raise UnreadableError(f"{colour} is given two cells")
            places[colour] = cell
        if is_named or not places:
            raise UnreadableError(f"type a cell for {waiting[0]}, such as b3")
        self.session.with_robots(places)  # raises while the dialog is still open
        return places

    def action_undo(self) -> None:
        self._step_by(-1, "undo")

    def action_redo(self) -> None:
        self._step_by(1, "redo")

    def _step_by(self, step: int, verb: str) -> None:
        if not 0 <= self._step + step < len(self._history):
            raise GameError(f"there is nothing to {verb}")
        self._step += step
        self._show()

    def action_restart(self) -> None:
        self._change_to(BoardSession(self.session.position, unplaced=self.session.unplaced))
        self.referee.say("All the chips are back. Undo marks them again.")

    # The record.

    def level(self) -> str:
        """It tells boards apart in the records."""
        faces = "".join(f"{face:X}" for face in self.state.board.faces)
        return f"my board {faces}" if faces else "my drawn board"

    def extra(self) -> dict[str, Any]:
        return self.session.fields()

    def record(self) -> SavedGame:
        return replace(self.row(), cursor=len(self.playthrough.moves))
