"""Textual's side of a Look: the two themes, and the filter that turns any screen into ASCII."""

import unicodedata
from functools import cache

from rich._palettes import STANDARD_PALETTE
from rich.cells import cell_len
from rich.segment import Segment
from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from arcade.drawing import Look


def _theme(look: Look) -> Theme:
    rule, panel = look.colour("#444444", "#b2b2b2"), look.colour("#303030", "#d0d0d0")
    return Theme(
        name="arcade-dark" if look.dark else "arcade-light",
        dark=look.dark,
        primary=look.accent,
        secondary=look.good,
        accent=look.accent,
        success=look.good,
        warning=look.accent,
        error=look.bad,
        foreground=look.text,
        background=look.background,
        surface=look.surface,
        panel=panel,
        variables={
            "border-blurred": rule,
            "text-muted": look.muted,
            "foreground-muted": look.muted,
            "footer-background": look.surface,
            "footer-key-foreground": look.accent,
            "block-cursor-foreground": look.background,
            "scrollbar": rule,
            "scrollbar-hover": look.muted,
            "scrollbar-background": look.background,
        },
    )


THEMES = (_theme(Look(dark=True)), _theme(Look(dark=False)))

# Textual turns a named colour into RGB, and rich turns that back into the nearest name. Only with rich's
# own palette does each of the 16 come back as itself.
_NAMED = [STANDARD_PALETTE[number] for number in range(16)]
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
