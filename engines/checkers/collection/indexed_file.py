"""Keeps an index sound and in step with its file. Whatever goes wrong with it costs at most a rebuild."""

import os
import sqlite3
import tempfile
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from engines.checkers.collection import catalogue
from engines.checkers.collection.catalogue import Entry
from engines.checkers.collection.index import Extent, Index, StaleIndexError, checked_extent
from engines.checkers.collection.indexer import Indexer
from engines.checkers.game import VARIANT
from engines.checkers.pdn.content import Passage, cannot_read, lone_passage, read_bytes
from engines.checkers.pdn.reader import ProgressCallback
from engines.checkers.state import Variant
from engines.core import GameError, UnreadableError
from engines.core.files import cache_folder, clear_leftovers, stamp_of

Answer = TypeVar("Answer")
_ATTEMPTS = 4


class IndexedFile:
    """Opening one indexes only its first games; `finish_index` does the rest, here or in another process.

    The index goes in `folder`: by default the cache or, failing that, a temporary one.
    """

    def __init__(
        self, path: Path, variant: str | None = None, encoding: str | None = None, folder: Path | None = None
    ) -> None:
        self.path, self.encoding = Path(os.path.realpath(path)), encoding
        self.variant: Variant | None = VARIANT.check(variant)
        self._may_move = folder is None
        self._use_folder(folder or cache_folder() / "collections")
        self._lock = threading.RLock()
        self._stamp: object = None
        clear_leftovers(self.path)
        self.refresh()

    def refresh(self) -> None:
        """Catch up with any change to the file. After a save, only the game that was saved is read."""
        with self._lock:
            if self._stamp != _stamp_of(self.path):
                self._open()

    def extent(self) -> Extent:
        """How far the indexing is."""
        self.refresh()
        return self._ask(lambda database, extent: extent)

    def finish_index(self, watch: ProgressCallback = lambda fraction: None) -> None:
        """`watch` is called about once a second; it may raise to give up, and the work so far is kept."""
        indexer, failures = None, 0
        while not (extent := self.extent()).is_complete:
            watch(extent.fraction)
            if not indexer or indexer.digest != extent.digest:
                indexer = self._open()
            try:
                indexer.extend()
            except StaleIndexError:
                indexer = None
            except sqlite3.Error as error:
                indexer, failures = None, failures + 1
                self._start_afresh(error, failures)

    def when_complete(
        self, question: Callable[[], Answer], watch: ProgressCallback = lambda fraction: None
    ) -> Answer:
        """An answer about every game. Asking may bring damage to light, and then the index starts again."""
        while True:
            self.finish_index(watch)
            answer = question()
            if self.extent().is_complete:
                return answer

    def _passage_of(self, entry: Entry) -> Passage:
        try:
            with self.path.open("rb") as file:
                file.seek(entry.place.offset)
                data = file.read(entry.size)
        except OSError as error:
            raise cannot_read(self.path, error) from None
        if zlib.crc32(data) == entry.checksum:
            return lone_passage(data, self.dialect.encoding, entry.place)
        with self._lock:
            listed = self._ask(lambda database, _: catalogue.entries(database, [entry.number]))
            if self._stamp == _stamp_of(self.path) and listed == [entry]:
                self._start_afresh(sqlite3.DatabaseError("the index does not fit the file"), 1)
        raise GameError(f"{self.path.name} has changed since it was listed")

    def _ask(self, question: Callable[[sqlite3.Connection, Extent], Answer]) -> Answer:
        failures = 0
        while True:
            try:
                with self._index.transaction() as database:
                    return question(database, checked_extent(database, self._digest))
            except (StaleIndexError, sqlite3.Error) as error:
                failures += 1
                self._start_afresh(error, failures)
                self._open()

    def _open(self) -> Indexer:
        with self._lock:
            failures = 0
            while True:
                stamp, data = _stamp_of(self.path), read_bytes(self.path)
                try:
                    self._index.create()
                    indexer = Indexer(self._index, data, self.variant, self.encoding)
                except (StaleIndexError, sqlite3.Error, OSError) as error:
                    failures += 1
                    self._start_afresh(error, failures)
                else:
                    self._stamp, self._digest, self.dialect = stamp, indexer.digest, indexer.dialect
                    return indexer

    def _start_afresh(self, error: Exception, failures: int) -> None:
        """Give up an index that has failed and, if its successor fails too, the folder."""
        with self._lock:
            self._stamp = None
            if failures >= _ATTEMPTS:
                raise GameError(f"{self.path.name} cannot be indexed: {str(error) or 'it keeps changing'}")
            if isinstance(error, StaleIndexError):
                return
            with suppress(OSError):
                self._index.discard()
            if failures > 1 and self._may_move:
                self._temporary = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
                self._may_move = False
                self._use_folder(Path(self._temporary.name))

    def _use_folder(self, folder: Path) -> None:
        self.folder, self._index = folder, Index(folder, str(self.path), self.variant, self.encoding)


def _stamp_of(path: Path) -> tuple[int, ...]:
    try:
        stamp, is_file = stamp_of(path), path.is_file()
    except OSError as error:
        raise cannot_read(path, error) from None
    if not is_file:
        raise UnreadableError(f"cannot read {str(path)!r}: it is not a file")
    return stamp
