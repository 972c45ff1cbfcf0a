"""A game as the arcade knows it: its engine, its face and its screens."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from arcade.drawing import Canvas, Theme
from arcade.referee.launch import Launch
from engines.core.options import Options
from engines.core.query import AnyGame

if TYPE_CHECKING:
    from arcade.storage.store import SavedGame


def when_needed(function: str) -> Callable[..., Any]:
    """The function `module:name`, loaded at its first call. The menu waits for all that a spec imports."""
    return lambda *arguments: resolve_name(function)(*arguments)


class ModeSpec(NamedTuple):
    """A way into a game. With no label it is not in the menu.

    `target` is `module:name`, so that it loads only when opened. It names a View, or else something that
    makes a screen from a `Launch` and the `Services`. Modes "play" and "watch" have a default.
    """

    label: str
    target: str = ""
    replays: bool = False  # it shows its own finished games; otherwise mode "play" replays them
    note: str = ""  # what it is for, in the list behind More


class Picture(NamedTuple):
    """The menu's picture: 14 by 14 pixels, and 7 lines of ASCII for terminals that cannot show those."""

    art: str
    colours: Mapping[str, str]
    ascii: str


class Export(NamedTuple):
    """How Records writes a person's games into one file of the game's own kind."""

    file_name: str
    takes: Callable[["SavedGame"], bool]
    # (games, the person's name): the text, and how many of the games could not be written.
    write: Callable[[Sequence["SavedGame"], str], tuple[str, int]]


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    game: AnyGame
    tagline: str
    picture: Picture | None = None  # without one, the menu draws a board
    # (state, width, height, theme): the largest board that fits, or else the smallest there is.
    draw: Callable[[Any, int, int, Theme], Canvas]
    # By the name under which its games are saved. "play" comes first.
    modes: Mapping[str, ModeSpec] = field(
        default_factory=lambda: {"play": ModeSpec("New game"), "watch": ModeSpec("Watch")}
    )
    daily_mode: str | None = None
    drill_mode: str | None = None  # which sets the store's drills; the menu counts those that are due
    # What the lab may know of it beyond the Game contract, as `module:NAME`. It can do without.
    lab: str | None = None
    # A move's text, shortened for the side bar.
    abbreviate: Callable[[str], str] = str
    # Builds what a command needs to solve a state well, and a person at play should not wait for.
    prepare: Callable[[Any], None] = lambda state: None
    # (query, result): a sentence to print under the answer of `solve`, if there is more to say.
    remark: Callable[[Any, Any], str] = lambda query, result: ""
    # Reads the game's own kind of file, and gives the request that shows it.
    open_file: Callable[[Path, Options], Launch] | None = None
    export: Export | None = None
