"""Setting up a position by hand."""

from collections.abc import Sequence
from typing import Any

from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.referee.mode import Mode, Move, State
from arcade.referee.referee import Referee
from arcade.storage.store import Draft


class Editing(Mode[State, Move]):
    """It has no moves, so no game is saved. Each change makes a version, for undo and redo."""

    name = "editor"
    has_moves = False
    actions: Sequence[Action] = (
        Action("u", "version(-1)", "Undo", in_footer=True),
        Action("U,ctrl+y", "version(1)", "Redo", in_footer=True),
        Action("v", "type_position", "Paste", "Paste or type a position", True),
    )

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        start = self.read_draft(launch.draft.data) if launch.draft else launch.position
        super().__init__(referee, Launch(start=start, draft=launch.draft))
        self._versions, self._version = [self.state], 0

    def draft(self) -> Draft | None:
        if not self.unsaved():
            return None
        data = {"position": self.game.format(self.state), "options": dict(self.game.options(self.state))}
        return Draft(game=self.game.name, mode=self.name, title="A board that you set up", data=data)

    def read_draft(self, data: dict[str, Any]) -> State:
        start: State = self.game.parse(data["position"], **data["options"])
        return start

    def begin_at(self, start: State) -> None:
        if start != self.state:
            self._version += 1
            self._versions[self._version :] = [start]
        self.action_version(0)

    def action_version(self, step: int) -> None:
        self._version = max(0, min(self._version + step, len(self._versions) - 1))
        self.referee.set_line([], start=self._versions[self._version])
