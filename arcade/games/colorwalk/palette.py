"""The colours of the cells, for each palette, theme and kind of terminal."""

from functools import cache

from rich.color import Color
from rich.text import Text

from arcade.drawing import Theme
from engines.colorwalk.rules import digit_of

ORIGINAL, COLOUR_BLIND = "original", "colour-blind"

# The first five are Jennifer Dewalt's. The second set builds on Okabe and Ito's, and varies lightness too.
_COLOURS = {
    ORIGINAL: "#14b19f #0e274e #ec5257 #6c2275 #f9ac00 #9ad4f5 #6ba629 #f7a8d0 #8a5a2b #a8a8a8",
    COLOUR_BLIND: "#56b4e9 #2b4fbb #d55e00 #f0e442 #006b4f #f0c0e0 #a02c5a #e69f00 #8a8a8a #7df2b8",
}
# Many terminals draw plain cyan as a second blue.
_ANSI_COLOURS = {
    ORIGINAL: "bright_cyan blue bright_red magenta bright_yellow white green bright_magenta bright_black red",
    COLOUR_BLIND: "bright_cyan blue red bright_yellow white bright_magenta green cyan bright_black magenta",
}
_LIFTED = {"#0e274e": "#2653a6", "#6c2275": "#8e2f9a"}  # these two would sink into a dark screen


@cache
def colours_of(palette: str, theme: Theme) -> tuple[str, ...]:
    """Colour 1 first."""
    return tuple(
        theme.colour(_LIFTED.get(colour, colour), colour, few=few)
        for colour, few in zip(_COLOURS[palette].split(), _ANSI_COLOURS[palette].split(), strict=True)
    )


def cleared_colour(theme: Theme) -> str:
    return theme.colour("#262626", "#ffffff", few=theme.background)


@cache
def ink_on(paper: str) -> str:
    """Black or white, whichever reads better."""
    red, green, blue = Color.parse(paper).get_truecolor()
    return "#000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 115 else "#ffffff"


def swatch(colour: int, palette: str, theme: Theme) -> Text:
    """A colour's digit on a patch of that colour."""
    if not theme.colours:
        return Text(f"[{digit_of(colour)}]")
    paper = colours_of(palette, theme)[colour - 1]
    return Text.assemble((f" {digit_of(colour)} ", f"bold {ink_on(paper)} on {paper}"))
