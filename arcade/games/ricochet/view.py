"""What every view with moving robots shares: the board with its trails, and the game ID."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

from rich.text import Text

from arcade.drawing import Canvas
from arcade.games.ricochet.board import Marks, Search, Slide
from arcade.games.ricochet.caption import draw_with_id, grid_above_id
from arcade.games.ricochet.grid import Grid
from arcade.games.ricochet.symbols import ink_of, short_move
from arcade.referee.actions import Action
from arcade.ui.view import Shown, View
from arcade.ui.widgets.base import spread
from engines.core.files import asset
from engines.ricochet import Move, State, rules
from engines.ricochet.tracks import followed

_SECONDS_A_CELL = 0.035


class RobotView(View[Shown]):
    stylesheet = asset("styles", "ricochet.tcss")
    help_page = "ricochet"
    actions: Sequence[Action] = (Action("c", "copy_position", "Copy the game ID"),)

    @property
    def grid(self) -> Grid:
        return grid_above_id(self.state, *self.board.size)

    def marks(self) -> Marks:
        if snapshot := self.mode.snapshot():
            states = accumulate(snapshot.line, rules.play, initial=replace(self.state, last=None))
            # A search of one robot's way to the vortex goes on past another's arrival.
            line = list(
                map(Slide.of, takewhile(lambda state: not rules.outcome(state), states), snapshot.line)
            )
            return Marks(search=Search(line, snapshot.reached, snapshot.crossed))
        trails = list(map(Slide.of, self.playthrough.states, self.playthrough.played))
        if not self.motion:
            return Marks(trails, rules.tracks_in_doubt(self.state))
        path = rules.path(self.motion.before, self.motion.move)
        gliding = Slide(self.motion.move, path[: 2 + int(self.motion.fraction * (len(path) - 1))])
        tracks = rules.tracks_in_doubt(self.motion.before)
        if (track := tracks.get(gliding.move.robot)) is not None:
            tracks[gliding.move.robot] = followed(track, gliding.path)
        return Marks([*trails[:-1], gliding], tracks, gliding)

    def draw(self, width: int, height: int) -> Canvas:
        return draw_with_id(self.state, self.playthrough.start, width, height, self.theme, self.marks())

    def motion_seconds(self, before: State, move: Move) -> float:
        return _SECONDS_A_CELL * len(rules.path(before, move))

    def abbreviate(self, move_text: str) -> str:
        return short_move(Move(*move_text.split()))

    def move_label(self, index: int) -> Text:
        move = self.playthrough.moves[index]
        return Text.assemble((short_move(move), ink_of(move.robot, self.theme)))

    def page_buttons(self, width: int) -> Text:
        return spread(self.button("←", "Previous", "turn(-1)"), self.button("→", "Next", "turn(1)"), width)

    def clicked(self, x: int, y: int) -> None:
        if y == self.grid.height:
            self.action_copy_position()

    def action_copy_position(self) -> None:
        """The ID is the start's: one taken midway would forget which robots have turned."""
        self.copy(self.game.format(self.playthrough.start))
