"""Saves games into a file that holds others, whose bytes stay as they are.

Only the games beside a change are scanned, so saving into a large file costs little more than copying it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from engines.checkers.pdn.cleaning import printable
from engines.checkers.pdn.content import Content, read_bytes
from engines.checkers.pdn.passages import Passage, Place, passages
from engines.checkers.pdn.reader import Watcher, is_reversed
from engines.checkers.pdn.record import Dialect, Origin, Record
from engines.checkers.pdn.scanner import Draft, scan
from engines.checkers.pdn.writer import write_text
from engines.core import GameError
from engines.core.errors import quoted
from engines.core.files import append_to, locked, stamp_of, write_atomically

Done = TypeVar("Done")
_DOS_END_OF_FILE = "\x1a"
_RUN_UP = 2**12  # bytes
_UNSURE = 2  # passages that a scan may misread, when it starts in the middle of a game
_ATTEMPTS = 3


class GuessedEncodingError(GameError):
    """New letters would be written in an `encoding` that nobody has confirmed."""

    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__(f"{path.name} seems to be in {encoding}: confirm that before new letters go into it")
        self.encoding = encoding


class _OvertakenError(Exception):
    """Another program has written the file since it was read."""


def append_game(path: Path, record: Record, *, encoding: str | None = None) -> Origin:
    """Add a game to the end of a file, and return its place there.

    Raises GameError or OSError, and then the file is unchanged.
    """
    return _edit_file(path, encoding, lambda editor: editor.append(record))


def replace_games(
    records: Sequence[Record],
    *,
    encoding: str | None = None,
    skip_changed: bool = False,
    watch: Watcher = lambda fraction: None,
) -> list[Record]:
    """Write each record over the game that it was read from. All must come from one file.

    Raises GameError or OSError, and then the file is unchanged. With `skip_changed`, games that have changed
    in the file are left out and returned. `encoding` confirms the file's, and `watch` follows a long scan.
    """
    games = [(record, record.origin) for record in records if record.origin]
    if len(games) < len(records) or len({origin.path for _, origin in games}) != 1:
        raise GameError("only games that were read from one file can be saved back into it")
    path, dialect = games[0][1].path, games[0][1].dialect
    if encoding not in (None, dialect.encoding) and not all(origin.text.isascii() for _, origin in games):
        raise GameError(f"this game's letters were read as {dialect.encoding}, so save it to another file")

    def replace_all(editor: _Editor) -> list[Origin | None]:
        spots = [editor.find(origin, watch) for _, origin in games]
        if None in spots and not skip_changed:
            number = games[spots.index(None)][1].number
            raise GameError(
                f"{f'game {number}' if number else 'the game'} of {path.name} has changed since it was read"
            )
        found = {spot: game for spot, game in zip(spots, games, strict=True) if spot}
        # From the last, so that the others stay where they are.
        saved = {spot: editor.replace(spot, *found[spot]) for spot in sorted(found, reverse=True)}
        return [spot and editor.origin(*saved[spot]) for spot in spots]

    saved = _edit_file(path, encoding or dialect.encoding, replace_all, dialect.is_guess and not encoding)
    for (_, origin), new in zip(games, saved, strict=True):
        if new:
            origin.dialect, origin.text, origin.offset = new.dialect, new.text, new.offset
    return [record for record, new in zip(records, saved, strict=True) if not new]


def _edit_file(
    path: Path, encoding: str | None, edit: Callable[["_Editor"], Done], is_guess: bool = False
) -> Done:
    """Other arcades wait for the lock. If any other program writes meanwhile, the edit is made again."""
    with locked(path):
        for _ in range(_ATTEMPTS):
            editor = _Editor(path, encoding, is_guess)
            done = edit(editor)
            with suppress(_OvertakenError):
                editor.save()
                return done
    raise GameError(f"another program keeps changing {path.name}: try again, or save to another file")


class _Spot(NamedTuple):
    """A game, by the offset of its passage and its place in that."""

    offset: int
    rank: int


class _Editor:
    def __init__(self, path: Path, encoding: str | None, is_guess: bool) -> None:
        self._path, self._stamp = path, stamp_of(path)
        content = Content.of(read_bytes(path), encoding)
        self._encoding, self._is_guess = content.encoding, is_guess or content.is_guess
        self.data = bytearray(content.data)
        self._content = Content(self.data, self._encoding)
        self._size_read, self._has_only_grown = len(self.data), True
        line_ends = (re.search("\r\n|\r|\n", text) for text in content.texts(0, 2**20))
        self._newline = next((found[0] for found in line_ends if found), "\n")
        self._all_games: list[tuple[int, _Spot]] = []

    @cached_property
    def _is_reversed(self) -> bool:
        return is_reversed(self._content)

    def find(self, origin: Origin, watch: Watcher) -> _Spot | None:
        """Where a game is. If the text above it has changed, the whole file must be scanned for it."""
        wanted = hash(_words(origin.text))
        nearby = _games(
            [passage for passage in self._around(origin.offset) if passage.place.offset == origin.offset]
        )
        if len(spots := [spot for words, spot in nearby if words == wanted]) == 1:
            return spots[0]
        if not self._all_games:
            for game in _games(passages(self._content)):
                self._all_games.append(game)
                watch(game[1].offset / len(self.data))
        same_number = self._all_games[origin.number - 1 : origin.number] if origin.number else []
        for candidates in (same_number, self._all_games):
            if len(spots := [spot for words, spot in candidates if words == wanted]) == 1:
                return spots[0]
        return None

    def append(self, record: Record) -> Origin:
        excerpt = _Excerpt(self._around(len(self.data)), self._encoding)
        text, end = self._written(record), len(excerpt.text.rstrip(_DOS_END_OF_FILE))
        gap = "\n" if excerpt.text.endswith(("\r", "\n"), 0, end) else "\n\n" if end else ""
        added = f"{gap}{_terminator(excerpt.drafts[-1:])}{text}\n"
        self._edit(excerpt, end, end, added, [*excerpt.games, _words(text)])
        rest = f"{text}\n".replace("\n", self._newline) + excerpt.text[end:]
        return self.origin(text, len(rest.encode(self._encoding)))

    def replace(self, spot: _Spot, record: Record, origin: Origin) -> tuple[str, int]:
        """Returns the game's new text, and how far from the end of the file it starts."""
        around = self._around(spot.offset)
        index = spot.rank + sum(len(each.drafts) for each in around if each.place.offset < spot.offset)
        excerpt, text = _Excerpt(around, self._encoding), self._written(record, origin.text)
        draft, games = excerpt.drafts[index], excerpt.games
        games[index] = _words(text)
        ending = _terminator(excerpt.drafts[index - 1 : index])
        self._edit(excerpt, draft.start, draft.end, ending + text, games)
        above = excerpt.text[: draft.start] + ending.replace("\n", self._newline) if index else ""
        return text, len(self.data) - excerpt.offset - len(above.encode(self._encoding))

    def origin(self, text: str, bytes_from_end: int) -> Origin:
        dialect = Dialect(self._encoding, self._is_guess)
        return Origin(self._path.resolve(), dialect, text, len(self.data) - bytes_from_end)

    def save(self) -> None:
        def last_check() -> None:
            if stamp_of(self._path) != self._stamp:
                raise _OvertakenError

        if self._has_only_grown:
            last_check()
            append_to(self._path, memoryview(self.data)[self._size_read :])
        else:
            write_atomically(self._path, memoryview(self.data), last_check)

    def _around(self, offset: int) -> list[Passage]:
        """The passage that holds a byte, with the one before it and the one after."""
        run_up = _RUN_UP
        while True:
            start = self._space_before(offset - run_up)
            found: list[Passage] = []
            for passage in islice(
                passages(self._content, Place(start), _RUN_UP), _UNSURE if start else 0, None
            ):
                found.append(passage)
                if passage.place.offset > offset:
                    break
            above = sum(passage.place.offset <= offset for passage in found)
            if above >= 2 or not start:
                return found[max(above - 2, 0) :]
            run_up *= 4

    def _space_before(self, offset: int) -> int:
        """A byte at which decoding can start."""
        space = " ".encode(self._encoding)
        start = self.data.rfind(space, 0, max(offset, 0))
        while start > 0 and start % len(space):  # in UTF-16, the halves of two other letters
            start = self.data.rfind(space, 0, start + len(space) - 1)
        return max(start, 0)

    def _edit(self, excerpt: "_Excerpt", start: int, end: int, new: str, games: list[str]) -> None:
        """`games` has the words that each game of the excerpt should have afterwards."""
        where = slice(excerpt.offset, excerpt.offset + len(excerpt.data))
        if self.data[where] != excerpt.data:
            raise GameError(
                f"{self._path.name} cannot be changed without harm to its text: save it as UTF-8 first"
            )
        text = excerpt.text[:start] + new.replace("\n", self._newline) + excerpt.text[end:]
        clean = printable(text)
        if [_words(clean[draft.start : draft.end]) for draft in scan(clean)] != games:
            raise GameError(f"the game would run into another in {self._path.name}: save it to a new file")
        self.data[where] = text.encode(self._encoding)
        self._has_only_grown &= start == len(excerpt.text)

    def _written(self, record: Record, old_text: str = "") -> str:
        """Letters of the `old_text` go back as the bytes that they were, whatever the true encoding."""
        if record.winner is not None and self._is_reversed:
            record = record.copy()
            record.reverse_result()
        text = write_text([record]).rstrip()
        if self._is_guess and not "".join(Counter(text) - Counter(old_text)).isascii():
            raise GuessedEncodingError(self._path, self._encoding)
        try:
            text.encode(self._encoding)
        except UnicodeEncodeError as error:
            missing = quoted(text[error.start : error.end])
            raise GameError(
                f"{self._path.name} is in {self._encoding}, which has no {missing}: save to a new file"
            ) from None
        return text


class _Excerpt:
    """Passages that follow each other, as one text. `games` has the words of each game."""

    def __init__(self, parts: Sequence[Passage], encoding: str) -> None:
        self.offset = parts[0].place.offset
        self.data = b"".join(part.data for part in parts)
        self.text = self.data.decode(encoding)
        clean = printable(self.text)
        self.drafts = list(scan(clean))
        self.games = [_words(clean[draft.start : draft.end]) for draft in self.drafts]


def _games(found: Iterable[Passage]) -> Iterator[tuple[int, _Spot]]:
    """Each game's words as a hash, since those of a large file would fill the memory."""
    for passage in found:
        for rank, draft in enumerate(passage.drafts):
            yield hash(_words(passage.text[draft.start : draft.end])), _Spot(passage.place.offset, rank)


def _terminator(previous: list[Draft]) -> str:
    """Ends a position that has neither moves nor a result, which would take the next tags for its own."""
    return "*\n\n" if any(not (draft.moves or draft.terminator) for draft in previous) else ""


def _words(text: str) -> str:
    """A game's text apart from its layout and a terminator."""
    return " ".join(text.split()).rstrip("* ")
