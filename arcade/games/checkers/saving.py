"""Saving a game as PDN: to a file of its own, or into a collection whose other games stay as they are."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from arcade.background.jobs import in_thread
from arcade.drawing.text import printable
from arcade.ui.dialogs import Choose
from arcade.ui.saving import announce, ask_for_a_file, write_with_progress
from arcade.ui.screen import ArcadeScreen
from engines.checkers import pdn
from engines.checkers.pdn.content import samples_by_encoding
from engines.checkers.pdn.reader import ProgressCallback
from engines.core import GameError

_ADD = "Add this game at its end"
_JOB = "write"


class Saving:
    """One save, from its first question on. When `saved` is called, the record's origin says where it is."""

    def __init__(self, screen: ArcadeScreen, record: pdn.Record, saved: Callable[[], object]) -> None:
        self._screen, self._record, self._saved = screen, record, saved

    def ask(self) -> None:
        """For a game that came from a file, saving it back there is offered first."""
        if _JOB in self._screen.jobs:
            raise GameError("the last save is still under way")
        if not (origin := self._record.origin):
            self._ask_for_a_file()
            return
        ways = {**self._ways_into(origin.path), "Save to another file…": self._ask_for_a_file}
        self._screen.choose(f"Save in {origin.path.name}", ways)

    def _ask_for_a_file(self) -> None:
        def use(path: Path) -> None:
            if path.exists():
                self._screen.confirm(f"{path} already exists.", self._ways_into(path))
            else:
                self._start(path, self._add)

        ask_for_a_file(self._screen, "Save as PDN", "checkers.pdn", use)

    def _ways_into(self, path: Path) -> dict[str, Callable[[], None]]:
        origin, adding = self._record.origin, partial(self._start, path, self._add)
        if not (origin and self._record.is_from(path)):
            return {_ADD: adding}
        game = f"game {origin.number:,}" if origin.number else "this game as you last saved it"
        return {f"Replace {game}, and keep the rest": partial(self._start, path, self._replace), _ADD: adding}

    def _add(self, path: Path, encoding: str | None, watch: ProgressCallback) -> None:
        origin = self._record.origin
        if origin and self._record.is_from(path) and not origin.dialect.is_guess:
            encoding = origin.dialect.encoding
        if not path.exists():
            path.touch()
        self._record.origin = pdn.append_game(path, self._record, encoding=encoding)

    def _replace(self, path: Path, encoding: str | None, watch: ProgressCallback) -> None:
        pdn.replace_games([self._record], encoding=encoding, watch=watch)

    def _start(
        self,
        path: Path,
        write: Callable[[Path, str | None, ProgressCallback], None],
        encoding: str | None = None,
    ) -> None:
        async def run() -> None:
            try:
                await write_with_progress(self._screen, path, partial(write, path, encoding))
            except pdn.GuessedEncodingError as guess:
                why = "Your new letters must be written in the file's own encoding."
                await ask_for_encoding(
                    self._screen, path, guess.encoding, why, partial(self._start, path, write)
                )
            else:
                announce(self._screen, path)
                self._saved()

        self._screen.jobs.start(_JOB, run)


async def ask_for_encoding(
    screen: ArcadeScreen, path: Path, present: str, why: str, use: Callable[[str], object]
) -> None:
    """Each encoding is shown with names from the file, as it would read them."""
    samples = await in_thread(partial(samples_by_encoding, path))
    encodings, width = list(samples), max(map(len, samples), default=0) + 2
    rows = [encoding.ljust(width) + printable(sample[:100]) for encoding, sample in samples.items()]
    at = encodings.index(present) if present in samples else 0
    dialog = Choose(f"The encoding of {path.name}", rows, f"{why} Choose the line that reads right.", at=at)
    screen.ask(dialog.add_class("-broad"), lambda row: use(encodings[row]))
