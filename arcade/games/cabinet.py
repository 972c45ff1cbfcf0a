"""A game as the arcade knows it: its engine, its face and its screens."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from arcade.drawing import Canvas, Look
from engines.core.declarations import AnyGame
from engines.core.options import Options


@dataclass(frozen=True)
class Mode:
    """A screen of a game, as `module:Class` so that it loads only when opened. It takes a `Launch`."""

    label: str
    screen: str
    replays: bool = False  # it shows its own finished games; else mode "play" replays them


@dataclass(frozen=True)
class Picture:
    """The menu's picture: 14 by 14 pixels, and 7 lines of ASCII for terminals that cannot show those."""

    art: str
    colours: Mapping[str, str]
    ascii: str


@dataclass(frozen=True, kw_only=True)
class Cabinet:
    game: AnyGame
    tagline: str
    picture: Picture
    # (state, width, height, look): the largest board that fits, or else the smallest there is.
    draw: Callable[[Any, int, int, Look], Canvas]
    # By the name under which its games are saved. "play" comes first; the menu lists them all.
    modes: Mapping[str, Mode] = field(default_factory=dict)
    daily_mode: str | None = None
    # What the lab may know of it beyond the Game contract, as `module:NAME`. It can do without.
    lab: str | None = None
    # A move's text, shortened for the side bar.
    abbreviate: Callable[[str], str] = str
    # Builds what a command needs to solve a state well, and a person at play should not wait for.
    prepare: Callable[[Any], None] = lambda state: None
    # Reads the game's own kind of file, as the `Launch.document` of its mode "library".
    read_document: Callable[[Path, Options], Any] | None = None
