"""A grid of character cells that boards are drawn on."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from rich.segment import Segment
from rich.style import Style

UPPER_HALF, LOWER_HALF = "▀", "▄"
CellStyle = tuple[str | None, str | None, str]  # a cell's ink, paper and style
PLAIN: CellStyle = (None, None, "")
_GLYPH_OF_CELL, _STYLE_OF_CELL = itemgetter(0), itemgetter(1, 2, 3)


class Cell(NamedTuple):
    """A colour is `#rrggbb` or an ANSI name, and None lets what is behind show."""

    glyph: str = " "
    ink: str | None = None
    paper: str | None = None
    style: str = ""  # such as "bold underline"


class Box(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    @property
    def middle_row(self) -> int:
        return self.y + (self.height - 1) // 2

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Canvas:
    """Drawing outside the edges is ignored. A pixel is half a cell: one column wide, and about square."""

    def __init__(self, width: int, height: int, paper: str | None = None) -> None:
        self.width, self.height = width, height
        self.rows = [[Cell(paper=paper)] * width for _ in range(height)]

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def write(
        self,
        x: int,
        y: int,
        text: Sequence[str],
        ink: str | None = None,
        paper: str | None = None,
        style: str = "",
    ) -> None:
        """Write one-column glyphs. Without `paper`, each cell keeps the colour that it has."""
        if 0 <= y < self.height:
            row = self.rows[y]
            for column in range(max(x, 0), min(x + len(text), self.width)):
                row[column] = Cell(text[column - x], ink, paper or row[column].paper, style)

    def label(self, x: int, y: int, width: int, text: str, ink: str | None = None) -> None:
        """Write as much of any text as fits. A wide glyph takes two cells, of which the second is empty."""
        glyphs: list[str] = []
        for char in text:
            if glyphs and not cell_len(char):  # an accent or the like
                glyphs[-1] += char
            else:
                glyphs.append(char)
        end = min(x + width, self.width)
        for glyph in glyphs:
            if x + (columns := cell_len(glyph)) > end:
                break
            self.write(x, y, [glyph, ""][:columns], ink)
            x += columns

    def centre(self, x: int, y: int, width: int, text: str, ink: str | None = None, style: str = "") -> None:
        self.write(x + (width - len(text)) // 2, y, text, ink, style=style)

    def fill(self, x: int, y: int, width: int, height: int, paper: str | None) -> None:
        left, right = max(x, 0), min(x + width, self.width)
        for row in self.rows[max(y, 0) : max(y + height, 0)] if left < right else ():
            row[left:right] = [Cell(paper=paper)] * (right - left)

    def pixel(self, x: int, half_row: int, colour: str) -> None:
        y, is_lower = divmod(half_row, 2)
        if not (0 <= x < self.width and 0 <= y < self.height):
            return
        glyph, ink, paper, _ = self.rows[y][x]
        if is_lower:
            upper = ink if glyph == UPPER_HALF else paper
            self.rows[y][x] = Cell(paper=colour) if upper == colour else Cell(LOWER_HALF, colour, upper)
        else:
            lower = ink if glyph == LOWER_HALF else paper
            self.rows[y][x] = Cell(paper=colour) if lower == colour else Cell(UPPER_HALF, colour, lower)

    def sprite(self, x: int, half_row: int, art: Sequence[str], colours: Mapping[str, str]) -> None:
        """Paint rows of pixels. Characters that `colours` lacks are clear."""
        for down, line in enumerate(art):
            for across, key in enumerate(line):
                if key in colours:
                    self.pixel(x + across, half_row + down, colours[key])

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        left, right = max(x, 0), min(x + other.width, self.width)
        for row in range(max(y, 0), min(y + other.height, self.height) if left < right else 0):
            self.rows[row][left:right] = other.rows[row - y][left - x : right - x]

    def captioned(self, captions: Sequence[str], width: int, height: int, ink: str) -> "Canvas":
        """This one, centred over lines that stay in view however little room there is."""
        canvas = Canvas(width, min(self.height + len(captions), height))
        canvas.paste(max((width - self.width) // 2, 0), 0, self)
        for y, caption in enumerate(captions, start=canvas.height - len(captions)):
            canvas.fill(0, y, width, 1, None)
            canvas.label(max(width - cell_len(caption), 0) // 2, y, width, caption, ink)
        return canvas

    def runs(self, y: int) -> list[tuple[str, CellStyle]]:
        """A row as runs of text in one style."""
        return [
            ("".join(map(_GLYPH_OF_CELL, run)), cell_style)
            for cell_style, run in groupby(self.rows[y], _STYLE_OF_CELL)
        ]

    def segments(self, y: int) -> list[Segment]:
        return [Segment(text, style_of(cell_style)) for text, cell_style in self.runs(y)]

    def __str__(self) -> str:
        return "\n".join("".join(cell.glyph for cell in row).rstrip() for row in self.rows)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for y in range(self.height):
            yield from self.segments(y)
            yield Segment.line()

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(self.width, self.width)


def half_blocks(pixels: Sequence[Sequence[bool]]) -> list[str]:
    """A one-colour picture as glyphs, which unlike painted pixels show without colour too."""
    pairs = zip(pixels[::2], pixels[1::2], strict=True)
    return ["".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*pair, strict=True)) for pair in pairs]


@lru_cache(maxsize=4096)
def style_of(cell_style: CellStyle) -> Style:
    ink, paper, style = cell_style
    return Style(color=ink, bgcolor=paper) + Style.parse(style)
