"""Boards are drawn on a Canvas, in a Look. Nothing here needs Textual, so commands draw boards too."""

from arcade.drawing.canvas import Canvas
from arcade.drawing.look import Look, blend, gradient

__all__ = ["Canvas", "Look", "blend", "gradient"]
