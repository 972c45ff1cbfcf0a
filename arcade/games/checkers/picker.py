"""A dialog that finds a PDN file and reads it."""

import os
import threading
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList, Static

from arcade.background.jobs import Jobs, in_thread
from arcade.drawing.text import printable, sentence
from arcade.games.checkers.documents import Collection
from arcade.ui.dialogs import Dialog
from arcade.ui.screen import explained
from arcade.ui.widgets.lists import ChoiceList
from engines.core import GameError

_SUFFIXES = (".pdn", ".txt")
_MOST_LISTED = 2000


class PickFile(Dialog[Collection]):
    """Typing narrows the folder's list, or gives a whole path. A long file is read in the background."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)", show=False),
        Binding("up", "step(-1)", show=False),
    ]

    def __init__(self, heading: str, folder: Path | None = None) -> None:
        super().__init__(heading)
        self._folder = folder or Path()
        self._entries: list[str] = []  # a folder's ends in a slash
        self._listed: list[str] = []
        self._input = Input(placeholder="Choose below, or type a name or a path", compact=True)
        self._message = Static(classes="message")
        self._list = ChoiceList(compact=True)
        self._list.can_focus = False
        self._jobs = Jobs(self._failed)

    def compose_body(self) -> ComposeResult:
        yield self._input
        yield self._message
        yield self._list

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
        self._folder, self._input.value = folder, ""
        self.on_input_changed()

    def _tell(self, message: object, *, bad: bool = False) -> None:
        self._message.update(Text(printable(sentence(message) if bad else message)))
        self._message.set_class(bad, "error")

    def on_input_changed(self) -> None:
        typed = self._input.value.strip().casefold()
        self._listed = [name for name in self._entries if typed in name.casefold()][:_MOST_LISTED]
        self._list.set_options(Text(printable(name)) for name in self._listed)
        self._list.highlighted = 0 if self._listed else None
        self._tell(f"In {self._folder}")

    def action_step(self, step: int) -> None:
        if self._listed:
            self._list.highlighted = ((self._list.highlighted or 0) + step) % len(self._listed)

    def on_input_submitted(self) -> None:
        typed = self._input.value.strip()
        is_chosen = self._list.highlighted is not None and typed not in self._listed
        self._open(self._listed[self._list.highlighted or 0] if is_chosen else typed.strip("'\""))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self._listed):
            self._open(self._listed[event.option_index])

    def _open(self, name: str) -> None:
        try:
            path = self._folder / Path(name).expanduser()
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
        stopped, shown = threading.Event(), 0

        def watch(fraction: float) -> None:
            nonlocal shown
            if stopped.is_set():
                raise GameError("the reading was stopped")
            if int(fraction * 100) > shown:
                shown = int(fraction * 100)
                self.call_later(self._tell, f"Reading {path.name}: {shown}%")

        self.answer(await in_thread(lambda: Collection.read(path, watch=watch), stopped.set))

    def _failed(self, error: Exception) -> None:
        self.call_later(self._tell, explained(self.app, error), bad=True)

    def on_unmount(self) -> None:
        self._jobs.leave()
