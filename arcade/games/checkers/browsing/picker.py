"""A dialog that finds a PDN file and opens it."""

import os
from functools import partial
from pathlib import Path

from rich.text import Text

from arcade.background.jobs import Jobs, in_thread
from arcade.drawing.text import printable, sentence
from arcade.ui.dialogs import Finder, unquoted
from arcade.ui.screen import explained
from engines.checkers.collection.collection import Collection

_SUFFIXES = (".pdn", ".txt")
_MOST_LISTED = 2000


class PickFile(Finder[Collection, str]):
    """Typing narrows the folder's list, or gives a whole path. The file is opened in the background."""

    def __init__(self, heading: str, folder: Path | None = None) -> None:
        super().__init__(heading, "Choose below, or type a name or a path")
        self._folder = folder or Path()
        self._entries: list[str] = []  # a folder's ends in a slash
        self._jobs = Jobs(self._failed)

    def on_mount(self) -> None:
        self._enter(self._folder)

    def _enter(self, folder: Path) -> None:
        try:
            folder = folder.resolve()
            names = [entry.name + "/" * entry.is_dir() for entry in os.scandir(folder)]
        except OSError as error:
            self._tell(f"{folder} cannot be read: {error.strerror}", bad=True)
            return
        wanted = [name for name in names if name.lower().endswith(("/", *_SUFFIXES)) and name[0] != "."]
        self._entries = [*sorted(wanted, key=lambda name: (name.endswith("/"), name.casefold())), "../"]
        self._folder, self.field.value = folder, ""
        self.narrow()
        self.on_input_changed()

    def _tell(self, message: object, *, bad: bool = False) -> None:
        self.message.update(Text(printable(sentence(message) if bad else message)))
        self.message.set_class(bad, "error")

    def on_input_changed(self) -> None:
        self._tell(f"In {self._folder}")

    def matching(self, typed: str) -> list[str]:
        return [name for name in self._entries if typed in name.casefold()][:_MOST_LISTED]

    def submit(self) -> None:
        if (typed := self.field.value.strip()) in self.listed or not self.listed:
            self.chosen(unquoted(typed))
        else:
            super().submit()

    def chosen(self, item: str) -> None:
        try:
            path = self._folder / Path(item).expanduser()
            is_folder, is_file = path.is_dir(), path.is_file()
        except (OSError, RuntimeError) as error:
            self._tell(f"that name cannot be used: {getattr(error, 'strerror', error)}", bad=True)
            return
        if is_folder:
            self._enter(path)
        elif is_file:
            self._tell(f"Reading {path.name}…")
            self._jobs.start("read", partial(self._read, path))
        else:
            self._tell(f"there is no file {path}", bad=True)

    async def _read(self, path: Path) -> None:
        self.answer(await in_thread(lambda: Collection(path)))

    def _failed(self, error: Exception) -> None:
        self.call_later(self._tell, explained(self.app, error), bad=True)

    def on_unmount(self) -> None:
        self._jobs.leave()
