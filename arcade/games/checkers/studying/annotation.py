"""A record while it is being annotated: the line in view, the changes to undo, and what is not saved."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from engines.checkers import Move, pdn
from engines.checkers.pdn import changes
from engines.checkers.pdn.record import VariationPath, shared_plies
from engines.core import GameError

_MOST_UNDOS = 200


@dataclass(frozen=True)
class Version:
    """The record before or after a change, and where the board then was. `change` names it."""

    record: pdn.Record
    moves: Sequence[Move]
    cursor: int
    change: str


class Annotation:
    """It works on a copy. `revision` counts the changes, for what is drawn from the record."""

    def __init__(self, record: pdn.Record, *, is_saved: bool = True) -> None:
        self.record, self._saved = record.copy(), record.copy() if is_saved else pdn.Record(None)
        self.has_own_moves = not is_saved  # the person has added, moved or deleted some
        self.path = VariationPath.main_line(self.record)
        self.revision = 0
        self._game_as_given = record.moves
        self._undone: deque[Version] = deque()
        self._done: deque[Version] = deque(maxlen=_MOST_UNDOS)

    @property
    def is_saved(self) -> bool:
        return self.record == self._saved

    @property
    def notes_are_saved(self) -> bool:
        """Whether the tags, comments and marks are saved."""
        return _notes(self.record) == _notes(self._saved)

    def note_saved(self, record: pdn.Record) -> None:
        self._saved = record.copy()

    @contextmanager
    def changing(self, change: str, cursor: int) -> Iterator[None]:
        """Makes the changes within the block one step for undo. A GameError rolls them back."""
        before = Version(self.record.copy(), self.path.moves, cursor, change)
        try:
            yield
            changes.check_nesting(self.record)
        except GameError:
            self._use(before.record, before.moves, cursor)
            raise
        if self.record != before.record:
            self._done.append(before)
            self._undone.clear()
            self.revision += 1

    def play(self, moves: Sequence[Move], cursor: int, *, is_own: bool = True) -> None:
        """Follow these moves, adding any new ones. After the end of a played game they form a variation."""
        self.has_own_moves |= is_own
        is_as_played = bool(self._game_as_given) and self.record.moves == self._game_as_given
        with self.changing("the move" if len(moves) == 1 else "the line", cursor):
            for index, move in enumerate(moves, cursor):
                self.path = self.path.playing(index, move, keep_main_line=is_as_played)
            self.record.forget_positions()

    def undo(self, cursor: int) -> Version | None:
        """Returns the version that is now in place, or None if there is no earlier one."""
        return self._restore(self._done, self._undone, cursor)

    def redo(self, cursor: int) -> Version | None:
        return self._restore(self._undone, self._done, cursor)

    def _restore(self, source: deque[Version], other: deque[Version], cursor: int) -> Version | None:
        if not source:
            return None
        version = source.pop()
        other.append(Version(self.record, self.path.moves, cursor, version.change))
        return replace(version, cursor=self._use(version.record, version.moves, version.cursor))

    def rewrite(self, change: Callable[[pdn.Record], pdn.Record], cursor: int) -> int:
        """Apply a change that is not the person's: it has no undo and needs no saving. Returns the cursor."""
        for versions in (self._done, self._undone):
            for place, version in enumerate(list(versions)):
                versions[place] = replace(version, record=change(version.record))
        self._saved = change(self._saved)
        return self._use(change(self.record), self.path.moves, cursor)

    def adopt(self, record: pdn.Record, cursor: int) -> int:
        """Go on from the same game as it was changed elsewhere. Returns the cursor."""
        with self.changing("the review", cursor):
            return self._use(record.copy(), self.path.moves, cursor)

    def _use(self, record: pdn.Record, moves: Sequence[Move], cursor: int) -> int:
        self.record, self.path = record, VariationPath.closest(record, moves)
        self.revision += 1
        return min(cursor, shared_plies(self.path.moves, moves))


def _notes(record: pdn.Record) -> list[object]:
    lines = [path.branches[-1].variation for path in VariationPath.main_line(record).with_variations()]
    plies = [ply for line in lines for ply in line.plies]
    texts = [*(each.comment for each in lines), *(ply.comment for ply in plies), *map(changes.mark_of, plies)]
    return [record.tags, *filter(None, texts)]
