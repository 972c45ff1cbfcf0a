"""What screens and widgets have from the app, and the messages by which they ask it for things."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, cast

from textual.dom import DOMNode
from textual.message import Message

from arcade.drawing import Theme
from arcade.referee.launch import Launch
from arcade.referee.services import Services


class Host(Protocol):
    drawing_theme: Theme
    services: Services


class Hosted(DOMNode):
    @property
    def theme(self) -> Theme:
        return cast(Host, self.app).drawing_theme

    @property
    def services(self) -> Services:
        return cast(Host, self.app).services


@dataclass
class OpenMode(Message):
    """`then` is given what the mode's screen hands back, if it is left that way.

    If it `replaces` the present screen, leaving it goes back to the one before that.
    """

    game: str
    mode: str
    launch: Launch
    then: Callable[[Launch], None] | None = None
    replaces: bool = False


@dataclass
class TourOn(Message):
    """Watch the next game in place of this one."""

    game: str
    launch: Launch


@dataclass
class OpenLab(Message):
    game: str
    state: Any = None


class ThemeChanged(Message):
    """One of the display's settings has a new value."""
