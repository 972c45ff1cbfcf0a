"""Writes strict PDN 3.0: UTF-8, a GameType, and `*` after every game, whose result is in its tag.

Games can also be saved into a file that holds others, in its encoding, and the others' bytes stay as they
are. Only the games beside a change are scanned, so that costs little more than copying the file.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from engines.checkers import notation, rules
from engines.checkers.pdn.content import Content, Passage, Place, passages, printable, read_bytes
from engines.checkers.pdn.reader import ProgressCallback, is_reversed
from engines.checkers.pdn.record import Dialect, Origin, Ply, Record, move_label
from engines.checkers.pdn.scanner import ScannedGame, scan
from engines.checkers.pdn.tags import GAME_TYPES
from engines.checkers.state import SIDES, Move, State, opening_position
from engines.core import GameError
from engines.core.errors import quoted
from engines.core.files import append_to, locked, stamp_of, write_atomically

_WIDTH = 80
_FROM_OTHER_END = {"english": "N2", "russian": "A3"}  # where square 1 or a1 lies for the usual second side
_FIRST_TAGS = ("Event", "Site", "Date", "Round", "White", "Black", "Result")

Done = TypeVar("Done")
_DOS_END_OF_FILE = "\x1a"
_RUN_UP = 2**12  # bytes before a game, from which the scan for it starts
_UNSURE = 2  # passages that a scan may misread, when it starts in the middle of a game
_ATTEMPTS = 3


def write_text(records: Iterable[Record]) -> str:
    """Raises UnreadableError for a record whose start could not be read."""
    return "\n".join(map(_game_text, records))


def _game_text(record: Record) -> str:
    start = record.start
    tags = {name: record.tags[name] for name in _FIRST_TAGS if name in record.tags} | record.tags
    tags["GameType"] = GAME_TYPES[start.variant]
    if record.own_first_side is not None:
        tags["GameType"] += f",{SIDES[record.own_first_side][0]},8,8,{_FROM_OTHER_END[start.variant]},0"
    if start != opening_position(start.variant, auto_draw=start.auto_draw):
        tags |= {"SetUp": "1", "FEN": notation.format_position(start)}
    words = [*_comment(record.comment), *_line(record.plies, start, start, 0), "*"]
    return "\n".join([*(_tag(name, value) for name, value in tags.items()), "", *_wrapped(words), ""])


def _tag(name: str, value: str) -> str:
    name = re.sub("[^A-Za-z0-9_]", "_", name)
    name = name[0].upper() + name[1:] if name[:1].isalpha() else f"X{name}"
    value = re.sub(r'(["\\])', r"\\\1", " ".join(printable(value).split()))
    return f'[{name} "{value}"]'


def _line(plies: Sequence[Ply], state: State, start: State, first_ply: int) -> list[str]:
    """The words of a line. A reply is numbered only where it comes first: some readers need that."""
    words = []
    for index, ply in enumerate(plies, first_ply):
        label, text = move_label(start, index), _move(state, ply.move) + ply.mark
        words.append(text if label.endswith("...") and index > first_ply else f"{label} {text}")
        words += [*(f"${glyph}" for glyph in ply.glyphs), *_comment(ply.comment)]
        for variation in ply.variations:
            inner = [*_comment(variation.comment), *_line(variation.plies, state, start, index)]
            words += _enclosed("(", inner, ")")
        state = rules.advance(state, ply.move)
    return words


def _move(state: State, move: Move) -> str:
    """Of the routes of one capture, PDN wants the one that lands just behind each piece if it can."""
    if len(move.captured) > 1:
        move = next(route for route in rules.captures(state) if route.effect == move.effect)
    # The standard's table of games has a colon for Russian captures, but its grammar and readers want x.
    return notation.format_move(state, move).replace(":", "x")


def _comment(text: str) -> list[str]:
    """PDN has no way to put a closing brace in a comment. No line may begin with `[`, like a tag."""
    text = " ".join(printable(text).replace("}", ")").split())
    return _enclosed("{", re.split(r" (?!\[)", text), "}") if text else []


def _enclosed(opening: str, words: list[str], closing: str) -> list[str]:
    words[0] = opening + words[0]
    words[-1] += closing
    return words


def _wrapped(words: Sequence[str]) -> Iterator[str]:
    line = words[0]
    for word in words[1:]:
        if len(line) + 1 + len(word) > _WIDTH:
            yield line
            line = word
        else:
            line += f" {word}"
    yield line


class GuessedEncodingError(GameError):
    """New letters would be written in an `encoding` that nobody has confirmed."""

    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__(f"{path.name} seems to be in {encoding}: confirm that before new letters go into it")
        self.encoding = encoding


class _FileChangedError(Exception):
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
    watch: ProgressCallback = lambda fraction: None,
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
    """Other copies of the app wait for the lock. If another program writes meanwhile, edit again."""
    with locked(path):
        for _ in range(_ATTEMPTS):
            editor = _Editor(path, encoding, is_guess)
            done = edit(editor)
            with suppress(_FileChangedError):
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

    def find(self, origin: Origin, watch: ProgressCallback) -> _Spot | None:
        """Where a game is. If the text above it has changed, the whole file must be scanned for it."""
        wanted = hash(_words(origin.text))
        nearby = _hashed_games(
            [passage for passage in self._around(origin.offset) if passage.place.offset == origin.offset]
        )
        if len(spots := [spot for words, spot in nearby if words == wanted]) == 1:
            return spots[0]
        if not self._all_games:
            for game in _hashed_games(passages(self._content)):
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
        added = f"{gap}{_terminator(excerpt.games[-1:])}{text}\n"
        self._edit(excerpt, end, end, added, [*excerpt.words, _words(text)])
        rest = f"{text}\n".replace("\n", self._newline) + excerpt.text[end:]
        return self.origin(text, len(rest.encode(self._encoding)))

    def replace(self, spot: _Spot, record: Record, origin: Origin) -> tuple[str, int]:
        """Returns the game's new text, and how far from the end of the file it starts."""
        around = self._around(spot.offset)
        index = spot.rank + sum(len(each.games) for each in around if each.place.offset < spot.offset)
        excerpt, text = _Excerpt(around, self._encoding), self._written(record, origin.text)
        old, words = excerpt.games[index], excerpt.words
        words[index] = _words(text)
        ending = _terminator(excerpt.games[index - 1 : index])
        self._edit(excerpt, old.start, old.end, ending + text, words)
        above = excerpt.text[: old.start] + ending.replace("\n", self._newline) if index else ""
        return text, len(self.data) - excerpt.offset - len(above.encode(self._encoding))

    def origin(self, text: str, bytes_from_end: int) -> Origin:
        dialect = Dialect(self._encoding, self._is_guess)
        return Origin(self._path.resolve(), dialect, text, len(self.data) - bytes_from_end)

    def save(self) -> None:
        def last_check() -> None:
            if stamp_of(self._path) != self._stamp:
                raise _FileChangedError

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
        """The last space before a byte. Decoding can safely start there."""
        space = " ".encode(self._encoding)
        start = self.data.rfind(space, 0, max(offset, 0))
        while start > 0 and start % len(space):  # in UTF-16, the halves of two other letters
            start = self.data.rfind(space, 0, start + len(space) - 1)
        return max(start, 0)

    def _edit(self, excerpt: "_Excerpt", start: int, end: int, new: str, words: list[str]) -> None:
        """Put `new` in place of a span of the excerpt, if its games then scan as `words`."""
        where = slice(excerpt.offset, excerpt.offset + len(excerpt.data))
        if self.data[where] != excerpt.data:
            raise GameError(
                f"{self._path.name} cannot be changed without harm to its text: save it as UTF-8 first"
            )
        text = excerpt.text[:start] + new.replace("\n", self._newline) + excerpt.text[end:]
        clean = printable(text)
        if [_words(clean[game.start : game.end]) for game in scan(clean)] != words:
            raise GameError(f"the game would run into another in {self._path.name}: save it to a new file")
        self.data[where] = text.encode(self._encoding)
        self._has_only_grown &= start == len(excerpt.text)

    def _written(self, record: Record, old_text: str = "") -> str:
        """The game's text for this file.

        Letters that `old_text` has need no confirmed encoding: they go back as the bytes that they were.
        """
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
    """Passages that follow each other, as one text. `words` has the text of each game, without its layout."""

    def __init__(self, parts: Sequence[Passage], encoding: str) -> None:
        self.offset = parts[0].place.offset
        self.data = b"".join(part.data for part in parts)
        self.text = self.data.decode(encoding)
        clean = printable(self.text)
        self.games = list(scan(clean))
        self.words = [_words(clean[game.start : game.end]) for game in self.games]


def _hashed_games(found: Iterable[Passage]) -> Iterator[tuple[int, _Spot]]:
    """Each game's words as a hash, since those of a large file would fill the memory."""
    for passage in found:
        for rank, game in enumerate(passage.games):
            yield hash(_words(passage.text[game.start : game.end])), _Spot(passage.place.offset, rank)


def _terminator(previous: list[ScannedGame]) -> str:
    """A `*` if the previous game has neither moves nor a result, or it would absorb the next game's tags."""
    return "*\n\n" if any(not (game.moves or game.terminator) for game in previous) else ""


def _words(text: str) -> str:
    """A game's text apart from its layout and a terminator."""
    return " ".join(text.split()).rstrip("* ")
