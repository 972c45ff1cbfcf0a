"""A board plays out one searched line at a time, and sends the terminal little."""

import pytest
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.strip import Strip

from arcade.drawing import Canvas, Theme
from arcade.games import spec_of
from arcade.ui.held_line import HeldLine
from arcade.ui.widgets.strip import CompactStrip
from engines.games import GAMES
from tests.pilot import at_the_arcade


def test_a_line_is_played_out_before_the_latest_goes_on_from_the_moves_that_they_share():
    held = HeldLine()
    assert held.follow("start", (1, 2), 0.5, now=10) == ((1, 2), 0)
    assert held.follow("start", (3, 4), 0.5, now=10.75) == ((1, 2), 1.5)
    assert held.follow("start", (5, 6), 0.5, now=11.25) == ((1, 2), 2)
    assert held.follow("start", (1, 7), 0.5, now=11.5) == ((1, 7), 1)
    assert held.follow("start", (1, 7), 0.5, now=99) == ((1, 7), 2)


def test_a_long_line_is_hurried_and_another_position_drops_it():
    held, long = HeldLine(), tuple(range(40))
    held.follow("start", long, 0.5, now=0)
    assert held.follow("start", long, 0.5, now=2) == (long, 40)
    assert held.follow("next", (0, 1), 0.5, now=2) == ((0, 1), 0)


def as_seen(output, console):
    """Each character with its style. A plain space shows no ink."""
    text = Text.from_ansi(output)
    styles = (text.get_style_at_offset(console, offset) for offset in range(len(text)))
    return [
        (glyph, style if glyph != " " or style.reverse or style.underline else style.bgcolor)
        for glyph, style in zip(text.plain, styles, strict=True)
    ]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("theme", [Theme(), Theme(colours=16), Theme(colours=0)])
def test_a_compact_row_looks_the_same_in_fewer_bytes(game, theme):
    console = Console(color_system="truecolor")
    canvas = spec_of(game).draw(GAMES[game].deal(1), 53, 19, theme)
    screen = Style(color=theme.text, bgcolor=theme.background) if theme.colours else None
    rows = [list(Segment.apply_style(canvas.segments(y), screen)) for y in range(canvas.height)]
    usual, compact = (
        [kind(row).crop(0, 45).render(console) + "end" for row in rows] for kind in (Strip, CompactStrip)
    )
    assert [as_seen(row, console) for row in compact] == [as_seen(row, console) for row in usual]
    if theme.colours:
        assert len("".join(compact)) < len("".join(usual))


async def test_a_row_is_repainted_as_far_as_its_last_change_and_no_wide_glyph_is_cut(monkeypatch):
    async with at_the_arcade("tictactoe") as person:
        widget, regions = person.view.board.widget, []

        def show(*rows):
            canvas = Canvas(10, len(rows))
            for y, row in enumerate(rows):
                canvas.label(0, y, 10, row)
            monkeypatch.setattr(widget, "_draw", lambda width, height: canvas)
            widget.redraw()

        show("abcdef", "abcdef", "a漢def")
        assert widget.canvas.height == 3
        monkeypatch.setattr(widget, "refresh", regions.append)
        show("aBcdef", "abcdef", "a字def")
        left, top = widget.origin
        assert [(region.y - top, region.right - left) for region in regions] == [(0, 2), (2, 3)]
