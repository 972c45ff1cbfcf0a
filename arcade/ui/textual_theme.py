"""Textual's side of a Theme: the two themes, and the filter that turns any screen into ASCII."""

import unicodedata
from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme as TextualTheme

from arcade.drawing import Theme


def _theme(theme: Theme) -> TextualTheme:
    rule, panel = theme.colour("#444444", "#b2b2b2"), theme.colour("#303030", "#d0d0d0")
    return TextualTheme(
        name="arcade-dark" if theme.dark else "arcade-light",
        dark=theme.dark,
        primary=theme.accent,
        secondary=theme.good,
        accent=theme.accent,
        success=theme.good,
        warning=theme.accent,
        error=theme.bad,
        foreground=theme.text,
        background=theme.background,
        surface=theme.surface,
        panel=panel,
        variables={
            "border-blurred": rule,
            "text-muted": theme.muted,
            "foreground-muted": theme.muted,
            "footer-background": theme.surface,
            "footer-key-foreground": theme.accent,
            "block-cursor-foreground": theme.background,
            "scrollbar": rule,
            "scrollbar-hover": theme.muted,
            "scrollbar-background": theme.background,
        },
    )


THEMES = (_theme(Theme(dark=True)), _theme(Theme(dark=False)))


def _vga_colour(number: int) -> tuple[int, int, int]:
    """Its bits are red, green, blue and bright. Dark yellow is brown."""
    red, green, blue = (170 * (number >> bit & 1) + 85 * (number >> 3) for bit in range(3))
    return red, 85 if number == 3 else green, blue


# Textual turns a named colour into RGB, and rich turns that back into the nearest name. Only with the VGA
# palette, which is rich's, does each of the 16 come back as itself.
_NAMED = [*map(_vga_colour, range(16))]
ANSI_COLOURS = TerminalTheme(_NAMED[0], _NAMED[7], [*_NAMED[:8]], [*_NAMED[8:]])

_STAND_INS = {
    "-": "─╌–—−▔",
    "=": "━═≡",
    "|": "│┃║▏▎▕▊▌▐❚",
    "_": "▁▂▃",
    "#": "█▉▇▆▅▄▀▓▒■",
    ".": "·…░",
    "*": "●•◆★✓",
    "o": "○◇",
    "<": "◂◀‹«←",
    ">": "▸▶›»→⏎",
    "^": "▲▴↑",
    "v": "▼▾↓",
    "x": "×✗",
    "'": "‘’",
    '"': "“”",
}
_STAND_IN = {glyph: plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}


@cache
def _in_ascii(glyph: str) -> str:
    if glyph in _STAND_IN:
        return _STAND_IN[glyph]
    if "\u2500" <= glyph <= "\u257f":  # the corners and joints of box drawing
        return "+"
    unaccented = unicodedata.normalize("NFKD", glyph)[0]
    return (unaccented if unaccented.isascii() else "?") * cell_len(glyph)


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else segment._replace(text="".join(map(_in_ascii, segment.text)))
            for segment in segments
        ]
