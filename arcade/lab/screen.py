"""The lab's first screen: choose a game, and one of the four tools."""

import tomllib
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from arcade.drawing import Canvas
from arcade.lab.compare.plots import series_colour
from arcade.lab.compare.screen import CompareScreen
from arcade.lab.tree.flights import FlightsScreen
from arcade.lab.tree.position import PositionScreen
from arcade.lab.tree.textbook import TextbookScreen
from arcade.ui.screen import ArcadeScreen
from arcade.ui.widgets.base import TextPanel
from arcade.ui.widgets.canvas_view import CanvasView
from arcade.ui.widgets.text import tabs
from engines.core.files import asset
from engines.games import GAMES


class _Tool(NamedTuple):
    title: str
    emblem: str
    for_duels: str
    for_puzzles: str = ""


_TOOLS = [_Tool(**card) for card in tomllib.loads(asset("lab.toml").read_text("utf-8"))["card"]]


class LabScreen(ArcadeScreen):
    """`state` is a position of `game_name`, which the tools then start from."""

    CSS_PATH = asset("styles", "lab.tcss")
    BINDINGS = [
        Binding("left,h", "point(-1)", show=False),
        Binding("right,l", "point(1)", show=False),
        Binding("up,k,shift+tab", "next_game(-1)", show=False),
        Binding("enter,space", "open", "Open"),
        Binding("tab,down,j", "next_game(1)", "Game", tooltip="Choose another game"),
        *(Binding(str(n + 1), f"open({n})", tool.title, show=False) for n, tool in enumerate(_TOOLS)),
    ]

    help_page = "lab"

    def __init__(self, game_name: str, state: Any = None) -> None:
        super().__init__("Lab")
        self._game_name = game_name
        self._states = {game_name: state}
        self._pointed = 0
        self._blurbs = [Static(classes="blurb") for _ in _TOOLS]

    def compose_body(self) -> ComposeResult:
        with Vertical(id="hall"):
            yield Static("See how a search thinks, and race the algorithms.", id="lab-motto")
            yield TextPanel(self._game_lines, id="games")
            with Horizontal(id="cards"):
                for index, tool in enumerate(_TOOLS):
                    emblem = CanvasView(partial(self._draw_emblem, tool))
                    with Vertical(emblem, self._blurbs[index], classes="card") as card:
                        card.border_title = f"{index + 1} {tool.title}"

    def on_mount(self) -> None:
        self.refresh_view()

    def on_click(self, event: events.Click) -> None:
        for index, card in enumerate(self.query(".card")):
            if card.region.contains(*event.screen_offset):
                self.action_open(index)

    def refresh_view(self) -> None:
        is_puzzle = GAMES[self._game_name].is_puzzle
        for index, (card, tool) in enumerate(zip(self.query(".card"), _TOOLS, strict=False)):
            card.set_class(index == self._pointed, "-chosen")
            self._blurbs[index].update((is_puzzle and tool.for_puzzles) or tool.for_duels)
        super().refresh_view()

    def action_point(self, step: int) -> None:
        self._pointed = (self._pointed + step) % len(_TOOLS)
        self.refresh_view()

    def action_choose_game(self, index: int) -> None:
        self._game_name = list(GAMES)[index % len(GAMES)]
        self.refresh_view()

    def action_next_game(self, step: int) -> None:
        self.action_choose_game(list(GAMES).index(self._game_name) + step)

    def action_open(self, index: int | None = None) -> None:
        self._pointed = self._pointed if index is None else index
        self.refresh_view()
        given = self._game_name, self._states.get(self._game_name)
        screens: tuple[Callable[[], ArcadeScreen], ...] = (
            partial(CompareScreen, *given),
            partial(PositionScreen, *given),
            TextbookScreen,
            FlightsScreen,
        )
        if self.is_active:
            self.app.push_screen(screens[self._pointed]())

    def _game_lines(self, width: int) -> list[Text]:
        titles, chosen = [game.title for game in GAMES.values()], list(GAMES).index(self._game_name)
        note = "" if self._states.get(self._game_name) is None else "from the position in your game"
        lines = [tabs(self.theme, titles, chosen, "choose_game"), Text(note, self.theme.muted)]
        for line in lines:
            line.align("center", width)
        return lines

    def _draw_emblem(self, tool: _Tool, width: int, height: int) -> Canvas:
        theme, rows = self.theme, tool.emblem.splitlines()
        inks = {"◆": theme.accent, "★": theme.good, "×": theme.bad, "●": theme.text}
        canvas = Canvas(max(map(len, rows)), len(rows))
        for y, row in enumerate(rows):
            for x, glyph in enumerate(row):
                ink = series_colour(y, theme) if glyph == "▆" else inks.get(glyph, theme.muted)
                canvas.write(x, y, glyph, ink)
        return canvas
