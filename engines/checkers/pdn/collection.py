"""Saves games into a file that holds others, whose bytes stay as they are."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from engines.checkers.pdn.cleaning import printable
from engines.checkers.pdn.reader import read_bytes
from engines.checkers.pdn.record import Origin, Record
from engines.checkers.pdn.scanner import Draft, scan
from engines.checkers.pdn.writer import write_text
from engines.core import GameError, UnreadableError
from engines.core.decoding import decode
from engines.core.errors import quoted
from engines.core.files import write_atomically

_DOS_END_OF_FILE = "\x1a"


def count_games(path: Path) -> int:
    """The games that replacing a file would lose: none if it is missing, or cannot be read as PDN."""
    try:
        return sum(1 for _ in scan(printable(decode(read_bytes(path)).text)))
    except UnreadableError:
        return 0


def append_game(path: Path, record: Record, *, encoding: str | None = None) -> Record:
    """Add a game to the end of a file. Returns the record with its number and origin there.

    Raises GameError or OSError, and then the file is unchanged.
    """
    file = _Collection(path, encoding)
    text = file.append(record)
    file.save()
    return replace(record, number=len(file.games), origin=Origin(path.resolve(), file.encoding, text))


def replace_games(records: Sequence[Record]) -> None:
    """Write each record over the game that it was read from. All must come from one file.

    Raises GameError or OSError, and then the file is unchanged.
    """
    origins = [record.origin for record in records if record.origin]
    if len(origins) < len(records) or len({origin.path for origin in origins}) != 1:
        raise GameError("only games that were read from one file can be saved back into it")
    file = _Collection(origins[0].path, origins[0].encoding)
    texts = [file.replace(record, origin) for record, origin in zip(records, origins, strict=True)]
    file.save()
    for origin, text in zip(origins, texts, strict=True):
        origin.text = text


class _Collection:
    """A file and the changes to make in it. `games` has the words that each game should have once saved."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        data = read_bytes(path)
        self._path = path
        self.encoding = _reversible(decode(data, encoding).encoding, data)
        self._text = decode(data, self.encoding).text
        if self._text.encode(self.encoding) != data:
            raise GameError(f"{path.name} cannot be changed without harm to its text: save it as UTF-8 first")
        self._newline = line_end[0] if (line_end := re.search("\r\n|\r|\n", self._text)) else "\n"
        clean = printable(self._text)
        # Every token of a large file would fill the memory.
        self._drafts = [replace(draft, tokens=[], moves=draft.moves[:1]) for draft in scan(clean)]
        self.games = [_words(clean[draft.start : draft.end]) for draft in self._drafts]
        self._edits: dict[tuple[int, int], str] = {}

    def append(self, record: Record) -> str:
        text, end = self._written(record), len(self._text.rstrip(_DOS_END_OF_FILE))
        gap = "\n" if self._text.endswith(("\r", "\n"), 0, end) else "\n\n" if end else ""
        self._edits[end, end] = f"{gap}{_terminator(self._drafts[-1:])}{text}\n"
        self.games.append(_words(text))
        return text

    def replace(self, record: Record, origin: Origin) -> str:
        index, text = self._find(record.number, _words(origin.text)), self._written(record)
        draft = self._drafts[index]
        self._edits[draft.start, draft.end] = _terminator(self._drafts[index - 1 : index]) + text
        self.games[index] = _words(text)
        return text

    def save(self) -> None:
        parts, done = [], 0
        for (start, end), edit in sorted(self._edits.items()):
            parts += [self._text[done:start], edit.replace("\n", self._newline)]
            done = end
        text = "".join(parts) + self._text[done:]
        clean = printable(text)
        if [_words(clean[draft.start : draft.end]) for draft in scan(clean)] != self.games:
            raise GameError(f"the game would run into another in {self._path.name}: save it to a new file")
        write_atomically(self._path, text.encode(self.encoding))

    def _find(self, number: int, words: str) -> int:
        """The index of a game, which has moved if another program added or removed games above it."""
        if self.games[number - 1 : number] == [words]:
            return number - 1
        if self.games.count(words) == 1:
            return self.games.index(words)
        raise GameError(f"game {number} of {self._path.name} has changed since it was read")

    def _written(self, record: Record) -> str:
        text = write_text([record]).rstrip()
        try:
            text.encode(self.encoding)
        except UnicodeEncodeError as error:
            missing = quoted(text[error.start : error.end])
            raise GameError(
                f"{self._path.name} is in {self.encoding}, which has no {missing}: save to a new file"
            ) from None
        return text


def _reversible(encoding: str, data: bytes) -> str:
    """The codec that reads a BOM as a character, and so writes back the bytes that it read."""
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return f"{name}-{'le' if data.startswith(codecs.BOM_UTF16_LE) else 'be'}"
    return "utf-8" if name == "ascii" else name


def _terminator(previous: list[Draft]) -> str:
    """Ends a position that has neither moves nor a result, which would take the next tags for its own."""
    return "*\n\n" if any(not (draft.moves or draft.terminator) for draft in previous) else ""


def _words(text: str) -> str:
    """A game's text apart from its layout and a terminator."""
    return " ".join(text.split()).rstrip("* ")
