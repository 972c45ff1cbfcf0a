"""The dialogs in which a person annotates the move on the board, and edits a game's tags."""

from collections.abc import Callable
from functools import partial

from arcade.games.checkers.studying.study import StudyMode
from arcade.referee.actions import Action
from arcade.ui.dialogs import Ask
from arcade.ui.screen import ArcadeScreen
from engines.checkers import pdn
from engines.checkers.pdn import changes
from engines.checkers.state import SIDES
from engines.core import GameError

ANNOTATING = (
    Action(
        "semicolon", "comment", "Comment on this move", "Comment on this move, or at the start on the game"
    ),
    Action("exclamation_mark", "mark", "Mark this move", "Mark this move: ! ? !! ?? !? ?!"),
    Action("G", "tags", "Edit the game's tags", "Edit the game's tags: players, event, date, result"),
    Action("D,delete", "delete", "Delete moves", "Delete this variation, or the moves after this one"),
)
_USUAL_TAGS = ("Result", "Event", "Site", "Date", "Round")


def _sides(record: pdn.Record) -> tuple[str, str]:
    return SIDES[record.first_side], SIDES[1 - record.first_side]


class Annotating:
    """Each method asks, and has the mode make the change. It raises GameError if there is nothing to ask."""

    def __init__(self, screen: ArcadeScreen, mode: StudyMode) -> None:
        mode.hold_position()
        self._screen, self._mode, self._cursor = screen, mode, mode.playthrough.cursor

    def _move(self, index: int) -> str:
        playthrough = self._mode.playthrough
        return f"{pdn.move_label(playthrough.start, index)} {playthrough.texts[index]}"

    # A review may replace the record while a dialog is open, so these look it up each time.

    def _ply(self) -> pdn.Ply:
        return self._mode.path.plies[self._cursor - 1]

    def _variation(self) -> pdn.Variation:
        return self._mode.path.at(self._cursor).branches[-1].variation

    def comment(self) -> None:
        if not self._cursor:
            self._comment("Comment before the first move", lambda: self._mode.game_record)
            return
        move, opened = self._move(self._cursor - 1), self._mode.path.opened_at(self._cursor)
        after = partial(self._comment, f"Comment on {move}", self._ply)
        if opened and opened.comment:
            before = partial(self._comment, f"Comment before {move}", self._variation)
            self._screen.choose("Which comment?", {f"After {move}": after, f"Before {move}": before})
        else:
            after()

    def _comment(self, heading: str, holder: Callable[[], pdn.Record | pdn.Variation | pdn.Ply]) -> None:
        from arcade.ui.writing import AskAtLength

        def write(text: str) -> None:
            self._mode.write("the comment", lambda: setattr(holder(), "comment", text))

        advice = "Enter keeps it. An empty comment is removed."
        self._screen.ask(AskAtLength(heading, changes.checked_comment, holder().comment, advice), write)

    def mark(self) -> None:
        if not self._cursor:
            raise GameError("step to a move first: a mark belongs to the move just played")

        def write(mark: str) -> None:
            self._mode.write("the mark", lambda: changes.set_mark(self._ply(), mark))

        meanings = {**changes.MARKS, "": "no mark"}
        ways = {f"{mark:<4}{meaning}": partial(write, mark) for mark, meaning in meanings.items()}
        present = changes.mark_of(self._ply())
        at = list(meanings).index(present) if present in changes.MARKS else 0
        self._screen.choose(f"Mark {self._move(self._cursor - 1)}", ways, at=at)

    def delete(self) -> None:
        mode, cursor, ways = self._mode, self._cursor, {}
        path = mode.path.at(cursor)
        if path.fork is not None:
            ways[f"This variation, from {self._move(path.branches[-1].first)}"] = mode.delete_variation
        if path.plies[cursor:]:
            line = "the game" if path.fork is None else "this variation"
            ways[f"The rest of {line}, after {self._move(cursor - 1)}" if cursor else "Every move"] = (
                mode.cut_line
            )
        if not ways:
            raise GameError("no move follows this one. Step back to delete it")
        self._screen.choose("Delete", ways)

    def tags(self, last: str = "") -> None:
        """The list comes back after each change, at the `last` tag."""
        record = self._mode.game_record
        names = list(dict.fromkeys([*_sides(record), *_USUAL_TAGS, *record.tags]))
        width = max(map(len, names)) + 2
        ways: dict[str, Callable[[], None]] = {
            name.ljust(width) + record.tags.get(name, ""): partial(self._tag, name) for name in names
        }
        ways["Another tag…"] = self._new_tag
        self._screen.choose("The game's tags", ways, at=names.index(last) if last in names else 0)

    def _new_tag(self) -> None:
        read = partial(changes.checked_tag_name, self._mode.game_record)
        self._screen.ask(Ask("Another tag", read, message="Its name, such as Opening"), self._tag)

    def _tag(self, name: str) -> None:
        record = self._mode.game_record
        first, second = _sides(record)
        advice = {
            "Result": f"1-0 if {first} won, 0-1 if {second} did, 1/2-1/2 for a draw, or * for none",
            "Date": "Such as 1955.07.21, or 1955.??.??",
        }.get(name, "An empty tag is removed.")

        def write(value: str) -> None:
            self._mode.write(f"the tag {name}", lambda: changes.set_tag(self._mode.game_record, name, value))
            self.tags(name)

        read = partial(changes.checked_tag_value, record, name)
        self._screen.ask(Ask(name, read, record.tags.get(name, ""), advice), write)
