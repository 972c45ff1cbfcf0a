"""Reads PDN files into records. A bad game gets a fault of its own and costs the others nothing."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from engines.checkers import notation
from engines.checkers.game import VARIANT
from engines.checkers.pdn.cleaning import printable
from engines.checkers.pdn.record import UNKNOWN, Fault, Origin, Record
from engines.checkers.pdn.replay import Replay
from engines.checkers.pdn.scanner import Draft, plain_result, scan
from engines.checkers.pdn.variant import variant_of
from engines.checkers.state import BLACK, WHITE, State, Variant, opening_position
from engines.core import GameError, UnreadableError
from engines.core.decoding import decode

LARGEST_FILE = 20 * 2**20
MOST_GAMES = 100_000

Watcher = Callable[[float], object]
_SETUP_TAGS = ("GameType", "SetUp", "FEN")
_EMPTY_BOARD = re.compile(r"[wb]:w?:b?\.?", re.IGNORECASE)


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
    records: dict[int, Record] = {}
    undecided: dict[int, Draft] = {}
    for number, draft in enumerate(scan(source.text), 1):
        if number > MOST_GAMES:
            raise UnreadableError(f"a PDN file may hold at most {MOST_GAMES:,} games")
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


class _Source:
    """A text, which turns its drafts into records whose faults name their lines."""

    def __init__(self, text: str, file: Origin | None = None) -> None:
        self.text = printable(text)
        self._file = file

    def record(self, number: int, draft: Draft, variant: Variant) -> Record:
        try:
            setup = _setup(draft.tag("FEN"), variant)
        except GameError as error:
            return self.refused(number, draft, "FEN", error)
        replay = Replay(setup, draft.tokens, self._line_at)
        main, warnings = replay.main, tuple(replay.warnings)
        record = Record(setup, main.plies, _tags(draft), main.comment, number, replay.fault, warnings)
        record.origin = self._file and replace(self._file, text=self.text[draft.start : draft.end])
        record.final = replay.final  # saves a second replay of every game in a list
        return record

    def refused(self, number: int, draft: Draft, tag: str, error: GameError) -> Record:
        fault = Fault(self._line_at(draft.offsets.get(tag, draft.start)), "", str(error))
        return Record(None, tags=_tags(draft), number=number, fault=fault)

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset) + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [newline.end() for newline in re.finditer("\n", self.text)]


def _setup(fen: str, variant: Variant) -> State:
    if not fen:
        return opening_position(variant, auto_draw=False)
    if _EMPTY_BOARD.fullmatch(fen):  # how problem books hold the place of a missing diagram
        return State(variant, 0, 0, 0, WHITE if fen[0] in "Ww" else BLACK, auto_draw=False)
    return notation.parse_position(fen, variant, auto_draw=False)


def _tags(draft: Draft) -> dict[str, str]:
    tags = {name: draft.tag(name) for name in draft.tags if name not in _SETUP_TAGS}
    result = plain_result(tags.get("Result", ""))
    return tags | {"Result": result if result != UNKNOWN else draft.result or UNKNOWN}
