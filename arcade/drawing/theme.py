"""What the terminal can show, and the colours that all boards share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil, floor

from rich.console import Console

_COLOURS_OF_SYSTEM = {None: 0, "standard": 16, "windows": 16, "256": 256, "truecolor": 2**24}


@dataclass(frozen=True)
class Theme:
    """`colours` is how many the terminal has: 0 under NO_COLOR, 16, 256 or 2**24."""

    dark: bool = True
    colours: int = 2**24
    ascii: bool = False

    @classmethod
    def of(cls, console: Console, *, dark: bool = True, ascii: bool = False) -> "Theme":
        colours = 0 if console.no_color else _COLOURS_OF_SYSTEM[console.color_system]
        return cls(dark, colours, ascii or not console.encoding.startswith("utf"))

    @property
    def plain(self) -> bool:
        """Whether glyphs must carry the picture: there is no colour, or there are no blocks to paint."""
        return self.colours == 0 or self.ascii

    def colour(self, dark: str, light: str | None = None, *, few: str | None = None) -> str:
        """A colour for the theme. `few` names the ANSI colour to use where there are only 16."""
        if few and self.colours <= 16:
            return few
        return dark if self.dark else light or dark

    def glyph(self, unicode: str, ascii: str) -> str:
        return ascii if self.ascii else unicode

    # Neutral greys, because tinted darks do not survive 256 colours.
    @property
    def background(self) -> str:
        return self.colour("#121212", "#eeeeee", few="black" if self.dark else "bright_white")

    @property
    def surface(self) -> str:
        return self.colour("#262626", "#dadada", few="black" if self.dark else "bright_white")

    @property
    def text(self) -> str:
        return self.colour("#e4e4e4", "#1c1c1c", few="bright_white" if self.dark else "black")

    @property
    def muted(self) -> str:
        return self.colour("#8a8a8a", "#626262", few="white" if self.dark else "bright_black")

    @property
    def accent(self) -> str:
        return self.colour("#ffc145", "#a85f00", few="bright_yellow" if self.dark else "magenta")

    @property
    def chosen(self) -> str:
        """The style of the row or tab under the cursor."""
        return f"bold reverse {self.accent}"

    @property
    def good(self) -> str:
        return self.colour("#4cd6a0", "#087f54", few="bright_green" if self.dark else "green")

    @property
    def bad(self) -> str:
        return self.colour("#ff6b6b", "#c22727", few="bright_red" if self.dark else "red")


@cache
def blend(base: str, tint: str, amount: float) -> str:
    """`base` moved towards `tint`. Named ANSI colours do not mix, so the nearer of the two wins."""
    if not (base.startswith("#") and tint.startswith("#")):
        return tint if amount >= 0.5 else base
    pairs = zip(bytes.fromhex(base[1:]), bytes.fromhex(tint[1:]), strict=True)
    return "#" + bytes(round(start + (end - start) * amount) for start, end in pairs).hex()


def gradient(stops: Sequence[str], fraction: float) -> str:
    """The colour so far along a row of colours. It moves in steps, so that styles stay cached."""
    along = fraction * (len(stops) - 1)
    return blend(stops[floor(along)], stops[ceil(along)], round(along % 1, 1))
