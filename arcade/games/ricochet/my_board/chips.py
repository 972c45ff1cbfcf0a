"""One chip after another on a real board: each is solved from where the last left the robots."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from arcade.drawing.text import finding, sentence
from arcade.games.ricochet.handing import launch_at
from arcade.games.ricochet.my_board.sitting import Sitting
from arcade.games.ricochet.options import MEMORY, RULE
from arcade.games.ricochet.symbols import letter, read_cell
from arcade.referee import actions
from arcade.referee.actions import Action
from arcade.referee.engine import ENGINE, WHOLE_LINE, on_all_cores
from arcade.referee.launch import Launch
from arcade.referee.mode import Mode
from arcade.referee.referee import Activity, Referee
from arcade.storage.settings import ON_OFF, Setting, time_setting
from arcade.storage.store import SavedGame
from engines.core import GameError, UnreadableError
from engines.core.playthrough import Playthrough
from engines.core.query import query_for
from engines.ricochet import Move, Ricochet, State, edits
from engines.ricochet.board import COLOURS, Target

_ROBOT_NAMES = {name: colour for colour in COLOURS for name in (colour, letter(colour).lower())}
_DAMAGED = "Some of what was saved is damaged. Check the robots and the chips that are marked."
_WITHOUT_BARRIERS = "This answer was found without the barriers. They count from the next chip on."
LENGTH_ONLY = Setting(
    "length_only", "Length only", "Tell how many moves a chip takes, and its route when asked", ON_OFF, False
)


class Chips(Mode[State, Move]):
    """The playthrough holds the answer to the chip that is up. A board is one stored game that never ends."""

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
        super().__init__(referee, replace(launch, saved=None))
        sitting, is_whole = Sitting.read(launch.saved) if launch.saved else (Sitting.on(self.state), True)
        sitting = sitting.with_barriers()
        self.saved, self.assisted = launch.saved, True
        self.playthrough = Playthrough(self.game, sitting.start, sitting.answer)
        self.playthrough.seek(len(sitting.answer))
        self._history = [*[sitting.before_chip.with_barriers()] * sitting.has_chip, sitting]
        self._step = len(self._history) - 1
        self.failure: str | None = None  # why the search for this chip gave no answer
        self.withheld: Sequence[Move] = ()  # its answer, while only the length is told
        if not is_whole:
            referee.say(_DAMAGED, bad=True)
        elif sitting.lacks_barriers:
            referee.say(_WITHOUT_BARRIERS)

    @property
    def sitting(self) -> Sitting:
        return self._history[self._step]

    @property
    def lacks_answer(self) -> bool:
        return self.sitting.has_chip and not (self.playthrough.moves or self.playthrough.outcome)

    def refusal(self) -> str:
        return "Choose a robot by its number, then put it where it stands."

    def news(self) -> str:
        return f"Solving the {self.state.target.name}…" if ENGINE in self.jobs else ""

    def advance(self) -> None:
        if self.lacks_answer and not (self.failure or self.withheld):
            self.jobs.ensure(ENGINE, self._solve)

    async def _solve(self) -> None:
        query = on_all_cores(query_for(self.game, self.sitting.start, self.settings.options()))
        is_secret = self.settings[LENGTH_ONLY.name]
        result = await self.engine.search(query, "solving", line=0 if is_secret else WHOLE_LINE)
        if result.status == "solved":
            played = self.sitting.played | {self.state.target}
            self._history[self._step] = replace(self.sitting, played=played)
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
            self._history[self._step] = replace(self.sitting, played=self.sitting.before_chip.played)
            self.referee.proceed()

    def _play(self, answer: Sequence[Move]) -> None:
        self._history[self._step], self.withheld = replace(self.sitting, answer=tuple(answer)), ()
        self.referee.set_line(answer, 0, activity=Activity.REPLAYING)

    def _change_to(self, sitting: Sitting) -> None:
        if (sitting := sitting.with_barriers()) != self.sitting:
            self._history[self._step + 1 :] = [sitting]
            self._step += 1
        self._show()

    def _show(self) -> None:
        sitting, self.failure, self.withheld = self.sitting, None, ()
        self.settings.adopt(self.game.options(sitting.start))
        self.referee.set_line(sitting.answer, start=sitting.start)

    def setting_changed(self, setting: Setting) -> None:
        self.failure = None  # more time or memory may do it
        if setting is RULE:
            self._change_to(self.sitting.with_rule(self.settings[RULE.name]))
        elif setting is LENGTH_ONLY and self.withheld:
            self._play(self.withheld)

    # What people do.

    def turn_up(self, chip: Target) -> None:
        """The chip that is up already is shown again, so that a second click moves no robot."""
        if chip != self.sitting.chip:
            self._change_to(self.sitting.with_chip(chip))
        elif self.sitting.answer:
            self.referee.seek(0, activity=Activity.REPLAYING)
        elif self.withheld:
            self._play(self.withheld)
        elif ENGINE not in self.jobs:
            self._show()

    def place(self, places: dict[str, int]) -> None:
        self._change_to(self.sitting.with_robots(places))

    def take_off(self, colour: str) -> None:
        self.edit(edits.without_robot(self.sitting.position, colour))

    def edit(self, position: State) -> None:
        if position != self.sitting.position:
            self._change_to(self.sitting.with_position(position))

    def match_start(self) -> State:
        if self.sitting.lacks_barriers:
            self._change_to(self.sitting.with_position(self.sitting.position))
        self.sitting.check_placed()
        return self.sitting.position

    def begin_on(self, start: State) -> None:
        """Another board is another stored game, so this one stays in the records."""
        self.referee.begin(self.successor(launch_at(start)))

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
        self.sitting.with_robots(places)  # so that the text is still there to mend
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
        self._change_to(Sitting(self.sitting.position, unplaced=self.sitting.unplaced))
        self.referee.say("All the chips are back. Undo marks them again.")

    # The record.

    def level(self) -> str:
        """It tells boards apart in the records."""
        faces = "".join(f"{face:X}" for face in self.state.board.faces)
        return f"my board {faces}" if faces else "my drawn board"

    def extra(self) -> dict[str, Any]:
        return self.sitting.fields()

    def record(self) -> SavedGame:
        return replace(self.row(), cursor=len(self.playthrough.moves))
