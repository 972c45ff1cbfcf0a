"""Boards are drawn on a Canvas, in a Theme. Nothing here needs Textual, so commands draw boards too."""

from arcade.drawing.canvas import Canvas
from arcade.drawing.theme import Theme, blend, gradient

__all__ = ["Canvas", "Theme", "blend", "gradient"]
