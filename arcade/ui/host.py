"""What screens and widgets have from the app, and the messages by which they ask it for things."""

from dataclasses import dataclass
from typing import Protocol, cast

from textual.dom import DOMNode
from textual.message import Message

from arcade.drawing import Theme
from arcade.referee.launch import Launch
from arcade.referee.services import Services


class Host(Protocol):
    drawing_theme: Theme
    services: Services


def host_of(node: DOMNode) -> Host:
    return cast(Host, node.app)


@dataclass
class OpenMode(Message):
    """If it `replaces` the present screen, leaving it goes back to the one before that."""

    game: str
    mode: str
    launch: Launch
    replaces: bool = False


class ThemeChanged(Message):
    """One of the display's settings has a new value."""
