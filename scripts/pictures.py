"""Draws the running app's screen as an image, and saves images as small files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.color import Color
from rich.style import Style
from textual.app import App
from textual.strip import Strip

CELL_WIDTH, CELL_HEIGHT = 9, 18
_FONTS = {False: "DejaVuSansMono.ttf", True: "DejaVuSansMono-Bold.ttf"}
_DEFAULT_INK, _DEFAULT_PAPER = (228, 228, 228), (18, 18, 18)
_COLOURS = 128  # few enough to keep the files small
Rgb = tuple[int, int, int]

# Terminals draw block elements as exact rectangles, and fonts do not: left, top, right, bottom.
_BLOCKS = {
    "▀": (0, 0, 1, 1 / 2),
    "▔": (0, 0, 1, 1 / 8),
    "▐": (1 / 2, 0, 1, 1),
    "▕": (7 / 8, 0, 1, 1),
    **{glyph: (0, 1 - eighths / 8, 1, 1) for eighths, glyph in enumerate("▁▂▃▄▅▆▇█", start=1)},
    **{glyph: (0, 0, eighths / 8, 1) for eighths, glyph in enumerate("▏▎▍▌▋▊▉", start=1)},
}


def _rgb(colour: Color | None, default: Rgb) -> Rgb:
    return default if colour is None or colour.is_default else colour.get_truecolor()


def _draw_cell(pen: ImageDraw.ImageDraw, x: int, y: int, glyph: str, style: Style, font: Any) -> None:
    ink, paper = _rgb(style.color, _DEFAULT_INK), _rgb(style.bgcolor, _DEFAULT_PAPER)
    if style.reverse:
        ink, paper = paper, ink
    right, bottom = x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1
    pen.rectangle((x, y, right, bottom), paper)
    if glyph in _BLOCKS:
        left, top, width, height = _BLOCKS[glyph]
        corner = (x + round(left * CELL_WIDTH), y + round(top * CELL_HEIGHT))
        pen.rectangle((*corner, x + round(width * CELL_WIDTH) - 1, y + round(height * CELL_HEIGHT) - 1), ink)
    elif glyph != " ":
        pen.text((x, y), glyph, ink, font)
    if style.underline:
        pen.rectangle((x, bottom - 1, right, bottom), ink)


def screen_of(app: App[Any]) -> list[Strip]:
    return app.screen._compositor.render_strips()


def picture_of(screen: Sequence[Strip]) -> Image.Image:
    fonts = {bold: ImageFont.truetype(name, 15) for bold, name in _FONTS.items()}
    width, height = screen[0].cell_length, len(screen)
    image = Image.new("RGB", (width * CELL_WIDTH, height * CELL_HEIGHT))
    pen = ImageDraw.Draw(image)
    for row, strip in enumerate(screen):
        column = 0
        for text, style, _ in strip:
            for glyph in text:
                looks = style or Style()
                _draw_cell(pen, column * CELL_WIDTH, row * CELL_HEIGHT, glyph, looks, fonts[bool(looks.bold)])
                column += cell_len(glyph)
    return image


def _with_few_colours(image: Image.Image) -> Image.Image:
    return image.quantize(_COLOURS, dither=Image.Dither.NONE)


def save_picture(app: App[Any], path: str | Path) -> None:
    _with_few_colours(picture_of(screen_of(app))).save(path, optimize=True)


def save_animation(frames: Sequence[tuple[Image.Image, float]], path: Path) -> None:
    """Each frame is an image and the seconds for which it shows.

    All share one palette, so that the GIF stores only what changes from each frame to the next.
    """
    width, height = frames[0][0].size
    strip = Image.new("RGB", (width, height * len(frames)))
    for place, (image, _) in enumerate(frames):
        strip.paste(image, (0, place * height))
    strip = _with_few_colours(strip)
    first, *others = (strip.crop((0, top, width, top + height)) for top in range(0, strip.height, height))
    milliseconds = [round(1000 * seconds) for _, seconds in frames]
    first.save(path, save_all=True, append_images=others, duration=milliseconds, loop=0, optimize=True)
