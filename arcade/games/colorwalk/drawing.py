"""Draws a board. Each cell is given a Paint, and the paints are then laid out in a Frame."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from arcade.drawing import Canvas, Theme, blend, gradient
from arcade.drawing.canvas import UPPER_HALF, Cell
from arcade.games.colorwalk.frame import HALF_BLOCK, Frame, Span, scales
from arcade.games.colorwalk.palette import ORIGINAL, cleared_colour, colours_of, ink_on
from engines.colorwalk import State, rules
from engines.colorwalk.rules import CLEARED, DIGITS, digit_of

_WAKE = 3  # waves behind the flood's crest that are still fading
_FADE_STEPS = 6  # few, so that the styles stay cached
_LEFT_OVER = (0.5, 0.22, 0)  # of a cell's colour, by how many picks ago a search took it
_TRAIL = ("#0e274e", "#6c2275", "#ec5257", "#f9ac00", "#14b19f")  # from the first move to the last

waves = lru_cache(maxsize=64)(rules.waves)  # every frame of a flood asks again
gain = lru_cache(maxsize=64)(rules.gain)
_play = lru_cache(maxsize=512)(rules.play)  # one snapshot's line is much like the last one's


class Paint(NamedTuple):
    paper: str | None
    label: str = ""
    style: str = ""


class Flood(NamedTuple):
    """A pick under way: `fraction` of it has been shown."""

    before: State
    colour: int
    fraction: float


@dataclass(frozen=True)
class Marks:
    """How a position is shown, and what on top of it."""

    palette: str = ORIGINAL
    digits: bool = False
    preview: int | None = None  # a colour
    flood: Flood | None = None
    trail: Sequence[Paint] = ()  # shown in place of a clear board
    start: int | None = None  # the cell from which the board is cleared
    flood_colour: int | None = None  # of the cleared area, as in Flood-It
    tried: Sequence[int] = ()  # the picks that a search imagines


def draw(state: State, width: int, height: int, theme: Theme) -> Canvas:
    """The whole board, as large as fits, or else as small as it can be."""
    choices = scales(theme)
    scale = next((scale for scale in choices if scale.fits(state, width, height)), choices[-1])
    return draw_framed(state, Frame.whole(state, scale), theme, Marks())


def draw_framed(state: State, frame: Frame, theme: Theme, marks: Marks) -> Canvas:
    width, height = frame.extent
    canvas = Canvas(width + frame.rows.scrolls, height + frame.columns.scrolls)
    _lay_out(canvas, _paints(state, frame, theme, marks), frame)
    if not (marks.flood or rules.cells_left(state)):
        banner = f"  Cleared in {state.moves_made}  " if state.moves_made else "  Clear  "
        if len(banner) <= width:
            x, y = (width - len(banner)) // 2, (height - 1) // 2
            canvas.write(x, y, banner, theme.text, theme.background, "bold")
    if frame.columns.scrolls:
        for x, on_thumb in enumerate(_bar(frame.columns, width)):
            canvas.write(x, height, "─━"[on_thumb], theme.accent if on_thumb else theme.muted)
    if frame.rows.scrolls:
        for y, on_thumb in enumerate(_bar(frame.rows, height)):
            glyph = theme.glyph("┃", "#") if on_thumb else "│"
            canvas.write(width, y, glyph, theme.accent if on_thumb else theme.muted)
    return canvas


@lru_cache(maxsize=4)
def trail_of(states: tuple[State, ...], theme: Theme) -> list[Paint]:
    """A finished game's map: each cell is shaded by the move that cleared it."""
    if theme.colours <= 16:
        return []
    shades = [Paint(gradient(_TRAIL, move / max(len(states) - 1, 1))) for move in range(len(states))]
    histories = zip(*(state.cells for state in states), strict=True)
    return [shades[bisect_left(history, True, key=CLEARED.__eq__)] for history in histories]


def _paints(state: State, frame: Frame, theme: Theme, marks: Marks) -> Sequence[Paint]:
    if marks.trail and not marks.flood:
        return marks.trail
    legend = _legend(theme, marks.palette, digits=marks.digits)
    if marks.flood_colour and theme.colours:
        legend[CLEARED] = legend[digit_of(marks.flood_colour)]._replace(label="·" * marks.digits)
    paints = list(map(legend.__getitem__, state.cells))
    if marks.tried:
        _paint_tried(paints, state, marks.tried, theme)
    elif marks.flood:
        before, colour, fraction = marks.flood
        spreading = waves(before, colour)
        crest = fraction * (len(spreading) + _WAKE)
        for distance, wave in enumerate(spreading):
            paint = _washed(legend[digit_of(colour)], legend[CLEARED], (crest - distance) / _WAKE, theme)
            for cell in wave:
                paints[cell] = paint
    elif marks.preview:
        paint = _previewed(legend[digit_of(marks.preview)], theme, has_label=frame.scale != HALF_BLOCK)
        for cell in chain.from_iterable(waves(state, marks.preview)):
            paints[cell] = paint
    if marks.start is not None:
        paints[marks.start] = _starred(paints[marks.start], theme, has_label=frame.scale != HALF_BLOCK)
    return paints


def _starred(paint: Paint, theme: Theme, *, has_label: bool) -> Paint:
    return Paint(paint.paper, theme.glyph("★", "*"), "bold") if has_label else Paint(theme.text)


def _paint_tried(paints: list[Paint], state: State, picks: Sequence[int], theme: Theme) -> None:
    """The cells that they would clear fade into a mist."""
    mist = theme.colour("#34304a", "#e6e0fa", few=cleared_colour(theme))
    for made, (before, after) in enumerate(pairwise(accumulate(picks, _play, initial=state)), start=1):
        left_over = _LEFT_OVER[min(len(picks) - made, len(_LEFT_OVER) - 1)]
        for cell in _cleared_between(before, after):
            if theme.colours > 16:
                paints[cell] = Paint(blend(mist, paints[cell].paper, left_over))
            else:
                paints[cell] = Paint(mist if theme.colours else None, "~")


@lru_cache(maxsize=512)
def _cleared_between(before: State, after: State) -> list[int]:
    return list(chain.from_iterable(rules.waves(before, after.last_colour)))


def _legend(theme: Theme, palette: str, *, digits: bool) -> dict[str, Paint]:
    if not theme.colours:
        return {CLEARED: Paint(None, "·"), **{digit: Paint(None, digit) for digit in DIGITS}}
    papers = zip(DIGITS, colours_of(palette, theme), strict=True)
    return {
        CLEARED: Paint(cleared_colour(theme)),
        **{digit: Paint(paper, digit if digits else "") for digit, paper in papers},
    }


def _previewed(paint: Paint, theme: Theme, *, has_label: bool) -> Paint:
    if paint.paper is None:
        return paint._replace(style="bold reverse")
    if not has_label:
        return Paint(theme.text)
    return Paint(blend(paint.paper, "#ffffff", 0.3), paint.label + theme.glyph("●", "*"), "bold")


def _washed(dry: Paint, cleared: Paint, age: float, theme: Theme) -> Paint:
    """A cell flashes when the crest reaches it, at age 0, and has faded away by age 1."""
    if not 0 <= age < 1:
        return dry if age < 0 else cleared
    if dry.paper is None or cleared.paper is None:
        return dry._replace(style="reverse")
    if faded := int(age * _FADE_STEPS):
        return Paint(blend(dry.paper, cleared.paper, faded / _FADE_STEPS))
    return Paint(blend(dry.paper, "#ffffff", 0.6))


def _lay_out(canvas: Canvas, paints: Sequence[Paint], frame: Frame) -> None:
    across, down = frame.scale
    width, height = frame.extent
    starts = (row * frame.columns.total + frame.columns.first for row in frame.rows.cells)
    rows = [paints[start : start + frame.columns.shown] for start in starts]
    rows.append([Paint(None)] * frame.columns.shown)  # under an odd number of half rows
    for y in range(height):
        upper, lower = 2 * y // down, (2 * y + 1) // down
        is_middle = y == (upper * down + (down - 1) // 2) // 2
        if upper == lower and is_middle:
            runs = [_labelled(paint, across) for paint in rows[upper]]
        else:
            runs = [_halves(*pair, across) for pair in zip(rows[upper], rows[lower], strict=True)]
        canvas.rows[y][:width] = chain.from_iterable(runs)


@lru_cache(maxsize=1024)
def _labelled(paint: Paint, width: int) -> tuple[Cell, ...]:
    ink = ink_on(paint.paper) if paint.paper and paint.label else None
    return tuple(Cell(glyph, ink, paint.paper, paint.style) for glyph in f"{paint.label[:width]:^{width}}")


@lru_cache(maxsize=4096)
def _halves(top: Paint, bottom: Paint, width: int) -> tuple[Cell, ...]:
    if top.paper == bottom.paper:
        return (Cell(paper=top.paper, style=top.style),) * width
    return (Cell(UPPER_HALF, top.paper, bottom.paper),) * width


def _bar(span: Span, length: int) -> list[bool]:
    """Whether each character of a scroll bar is part of its thumb."""
    return [(2 * place + 1) * span.total // (2 * length) in span.cells for place in range(length)]
