"""The menu's pictures: the title in lights, and each game's own."""

from textwrap import dedent

from arcade.drawing import Canvas, Theme, gradient
from arcade.drawing.canvas import half_blocks
from arcade.games.spec import GameSpec

TITLE = "SHALL WE PLAY?"
PICTURE_WIDTH, PICTURE_HEIGHT = 14, 7

_TITLE_ART = """
.### #..# .##. #... #...   #...# ####   ###. #... .##. #...# ###.
#... #..# #..# #... #...   #...# #...   #..# #... #..# #...# ...#
.##. #### #..# #... #...   #.#.# ###.   #..# #... #..# .#.#. .##.
...# #..# #### #... #...   #.#.# #...   ###. #... #### ..#.. .#..
...# #..# #..# #... #...   #.#.# #...   #... #... #..# ..#.. ....
###. #..# #..# #### ####   .#.#. ####   #... #### #..# ..#.. .#..
"""
_TITLE_COLOURS = {
    True: ("#ffc145", "#ff6b6b", "#c792ea", "#5ca9ff", "#4cd6a0"),
    False: ("#b86e00", "#d13b3b", "#8746b8", "#1c68c7", "#087f54"),
}


def _rainbow(theme: Theme, fraction: float) -> str:
    return theme.colour(gradient(_TITLE_COLOURS[theme.dark], fraction), few=theme.accent)


def draw_title(theme: Theme) -> Canvas:
    if theme.ascii:
        spaced = " ".join(TITLE)
        canvas = Canvas(len(spaced) + 8, 3)
        for y, line in enumerate(("=" * canvas.width, f"||  {spaced}  ||", "=" * canvas.width)):
            canvas.write(0, y, line, theme.accent, style="bold")
        return canvas
    rows = half_blocks([[pixel == "#" for pixel in row] for row in _TITLE_ART.strip().splitlines()])
    canvas = Canvas(len(rows[0]), len(rows))
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            canvas.write(x, y, glyph, _rainbow(theme, x / canvas.width))
    return canvas


def draw_picture(spec: GameSpec, theme: Theme, width: int, height: int) -> Canvas:
    if not (picture := spec.picture):
        return spec.draw(spec.game.deal(0), width, height, theme)
    if theme.plain or theme.colours <= 16:
        canvas = Canvas(PICTURE_WIDTH, PICTURE_HEIGHT)
        for y, line in enumerate(dedent(picture.ascii).strip("\n").splitlines()):
            canvas.write(0, y, line)
        return canvas
    scale = max(min(width // PICTURE_WIDTH, height // PICTURE_HEIGHT), 1)
    art = ["".join(key * scale for key in row) for row in picture.art.split() for _ in range(scale)]
    canvas = Canvas(PICTURE_WIDTH * scale, PICTURE_HEIGHT * scale)
    canvas.sprite(0, 0, art, picture.colours)
    return canvas
