"""Reads PDN files into records. A bad game gets a fault of its own and costs the others nothing."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from engines.checkers.game import VARIANT
from engines.checkers.pdn.cleaning import printable
from engines.checkers.pdn.record import Fault, Origin, Record
from engines.checkers.pdn.replay import Replay
from engines.checkers.pdn.scanner import Draft, scan
from engines.checkers.pdn.start import start_of
from engines.checkers.pdn.tags import UNREAD_RESULT, tags_of
from engines.checkers.pdn.variant import start_colour, variant_of
from engines.checkers.state import FIRST_TO_MOVE, Variant
from engines.core import GameError, UnreadableError
from engines.core.decoding import decode
from engines.core.errors import quoted

LARGEST_FILE = 20 * 2**20
MOST_GAMES = 100_000
_SHORTEST_GAME = len("cd4*")

Watcher = Callable[[float], object]


def read_file(
    path: Path, *, variant: str | None = None, encoding: str | None = None, watch: Watcher | None = None
) -> list[Record]:
    """The games of a file, as `read_text` gives them. The encoding is worked out unless given."""
    text, encoding = decode(read_bytes(path), encoding)
    return _read(_Source(text, Origin(path.resolve(), encoding, "")), variant, watch)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UnreadableError(f"cannot read {str(path)!r}: {error.strerror}") from None
    _check_size(len(data))
    return data


def read_text(text: str, *, variant: str | None = None, watch: Watcher | None = None) -> list[Record]:
    """The games of a text, at least one. Each one's variant is worked out unless given.

    Raises UnreadableError only for a text that has no game or is past a limit. `watch` is called
    after each game with the fraction read; it may raise to give up.
    """
    _check_size(len(text))
    return _read(_Source(text), variant, watch)


def _read(source: "_Source", variant: str | None, watch: Watcher | None) -> list[Record]:
    forced: Variant | None = VARIANT.check(variant)
    _check_count(source.text)
    records: dict[int, Record] = {}
    undecided: dict[int, Draft] = {}
    for number, draft in enumerate(scan(source.text), 1):
        try:
            if found := forced or variant_of(draft):
                records[number] = source.record(number, draft, found)
            else:
                undecided[number] = draft
        except UnreadableError as error:
            records[number] = source.refused(number, draft, "GameType", error)
        if watch:
            watch(draft.start / len(source.text))
    # A bare numeric position could be of either variant, so it goes with the rest of its file.
    all_russian = {record.variant for record in records.values()} - {None} == {"russian"}
    for number, draft in undecided.items():
        records[number] = source.record(number, draft, "russian" if all_russian else "english")
    if not records:
        raise UnreadableError('there is no PDN game in it: no tag such as [Event "..."], and no moves')
    return [records[number] for number in sorted(records)]


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise UnreadableError(
            f"a PDN file may be at most {LARGEST_FILE >> 20} MB; split it into smaller ones"
        )


def _check_count(text: str) -> None:
    """Counting the games takes a fraction of the time that replaying them would."""
    if len(text) > MOST_GAMES * _SHORTEST_GAME and next(islice(scan(text), MOST_GAMES, None), None):
        raise UnreadableError(f"a PDN file may hold at most {MOST_GAMES:,} games")


class _Source:
    """A text, which turns its drafts into records whose faults name their lines."""

    def __init__(self, text: str, file: Origin | None = None) -> None:
        self.text = printable(text)
        self._file = file

    def record(self, number: int, draft: Draft, variant: Variant) -> Record:
        try:
            start = start_of(draft, variant)
        except GameError as error:
            return self.refused(number, draft, "FEN", error)
        replay = Replay(start, self.text, draft.tokens, self._line_at)
        colour, usual = start_colour(draft), FIRST_TO_MOVE[variant]
        first_side = usual if colour is None or start.swapped else colour
        tags = tags_of(draft, first_side, swapped=start.swapped and colour not in (None, usual))
        warnings = (*self._doubts(draft, tags), *replay.warnings)
        main = replay.main
        record = Record(start.state, main.plies, tags, main.comment, number, replay.fault, warnings)
        record.own_first_side = None if first_side == usual else first_side
        record.origin = self._file and replace(self._file, text=self.text[draft.start : draft.end])
        record.final = replay.final  # saves a second replay of every game in a list
        return record

    def refused(self, number: int, draft: Draft, tag: str, error: GameError) -> Record:
        return Record(None, tags=tags_of(draft), number=number, fault=self._fault(draft, tag, str(error)))

    def _doubts(self, draft: Draft, tags: dict[str, str]) -> Iterator[Fault]:
        if draft.tag("FEN").startswith("?") and not draft.moves:
            yield self._fault(draft, "FEN", "nothing says whose move it is")
        if UNREAD_RESULT in tags and UNREAD_RESULT not in draft.tags:
            cause = f"{quoted(draft.tag('Result'))} is not a result such as 1-0, 0-1 or 1/2-1/2"
            yield self._fault(draft, "Result", cause)

    def _fault(self, draft: Draft, tag: str, cause: str) -> Fault:
        return Fault(self._line_at(draft.offsets.get(tag, draft.start)), "", cause)

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset) + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [newline.end() for newline in re.finditer("\n", self.text)]
