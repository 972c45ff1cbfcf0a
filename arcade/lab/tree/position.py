"""A search from a position of a game, with each node's board beside the tree."""

import secrets
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget

from arcade.background.jobs import in_thread
from arcade.drawing import Canvas
from arcade.games import cabinet_of
from arcade.games.lab_kit import kit_of
from arcade.lab.tree.layout import Layout, along_path
from arcade.lab.tree.overview import Overview
from arcade.lab.tree.reading import DuelReading, PuzzleReading
from arcade.lab.tree.viewer import TraceViewer
from arcade.ui.dialogs import Ask
from arcade.ui.widgets.base import clickable
from arcade.ui.widgets.canvas_view import CanvasView
from engines.core import Progress
from engines.core.dice import Dice
from engines.core.playout import random_opening
from engines.tracing.frontier import small_position
from engines.tracing.game_trees import MOST_NODES, game_tree
from engines.tracing.trace import Node, Status

_DEPTHS, _FIRST_DEPTH = range(1, 10), 3
_EXAMPLE_SEED = 11
_PREFERENCE = (Status.CHOSEN, Status.ACTIVE, Status.DONE)


class PositionScreen(TraceViewer):
    BINDINGS = [
        Binding("n", "new_position", "New", tooltip="Another small position"),
        Binding("m", "toggle_map", "Map", tooltip="Show or hide the map of all nodes"),
        Binding("v", "type_position", "Paste or type a position", show=False),
        Binding("left_square_bracket", "depth(-1)", "Search less deep", show=False),
        Binding("right_square_bracket", "depth(1)", "Search deeper", show=False),
        Binding("w", "toggle_bounds", "Bounds", tooltip="Write each cell's lower bound on the board"),
    ]

    def __init__(self, game_name: str, state: Any = None) -> None:
        """Without a state, it shows one that makes a good example."""
        self.cabinet, self._kit = cabinet_of(game_name), kit_of(game_name)
        self.game = self.cabinet.game
        super().__init__(f"Lab ▸ The search tree ▸ {self.game.title}")
        self.set_class(self.game.is_puzzle, "-puzzle", update=False)
        self.start = self.game.parse(self._kit.example) if state is None and self._kit.example else state
        self.depth = _FIRST_DEPTH
        self._seed = _EXAMPLE_SEED  # deals the start, while that is None
        self._shows_bounds = False
        self._overview: Overview | None = None

    def corner(self) -> Text:
        if self.game.is_puzzle:
            return Text("states opened" if self.traces else "", self.look.muted)
        return Text.assemble(
            clickable(Text(" [ ", f"bold {self.look.accent}"), "screen.depth(-1)"),
            f"Depth {self.depth}",
            clickable(Text(" ] ", f"bold {self.look.accent}"), "screen.depth(1)"),
        )

    def label(self, node: Node) -> str:
        return self.cabinet.abbreviate(node.label) if node.parent else "start"

    def lay_out(self, width: int, height: int) -> Layout:
        """The path to the focus, and on below it by the way that the search last went."""
        moment = self.moment
        path = moment.focus.path
        rows: list[tuple[Sequence[Node], Node | None]] = [(path[:1], path[0])]
        rows += [(self.children_of(node.parent), node) for node in path if node.parent]
        member: Node | None = moment.focus
        while member and (family := self.children_of(member)):
            latest = {moment.mark(child).status: child for child in family}
            member = next((latest[status] for status in _PREFERENCE if status in latest), None)
            member = member or (family[0] if Status.UNSEEN in latest else None)
            rows.append((family, member))
        return along_path(rows, path[-1], (width, height), lambda node: max(3, *map(len, self.texts(node))))

    def under_tree(self) -> Iterable[Widget]:
        yield CanvasView(self._draw_map, "Every node, depth by depth", id="map")

    def beside_tree(self) -> Iterable[Widget]:
        yield CanvasView(self._draw_captioned_board, id="node-board")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"depth": not self.game.is_puzzle, "toggle_bounds": self._kit.draws_bounds}.get(action, True)

    def on_mount(self) -> None:
        self._retrace(self.start)

    def action_new_position(self) -> None:
        self._seed = secrets.randbits(32)
        self._retrace(None)

    def action_depth(self, step: int) -> None:
        if self.depth + step in _DEPTHS:
            self.depth += step
            self._retrace(self.start)

    def action_toggle_bounds(self) -> None:
        self._shows_bounds = not self._shows_bounds
        self.refresh_view()

    def action_toggle_map(self) -> None:
        self.toggle_class("-map")

    def action_type_position(self) -> None:
        text = "" if self.start is None else self.game.format(self.start)
        self.ask(Ask("Paste or type a position", self.game.parse, text), self._retrace)

    def _retrace(self, start: Any) -> None:
        self.start, self.traces = start, ()
        self.action_seek(0)
        self.jobs.start("trace", self._trace_puzzle if self.game.is_puzzle else self._trace_duel)

    async def _trace_puzzle(self) -> None:
        game, kind, progress = self.game, self._kit.puzzle, Progress()
        if self.start is None:
            deal = partial(small_position, game, kind, self._seed, progress)
            self.start = await in_thread(deal, progress.stop)
        work = partial(PuzzleReading, kind(game, self.start), self.label, progress)
        self.show(await in_thread(work, progress.stop))

    async def _trace_duel(self) -> None:
        game, kit, progress = self.game, self._kit, Progress()
        if self.start is None:
            self.start = random_opening(game, game.deal(self._seed), kit.random_plies, Dice(self._seed))
        grow = partial(game_tree, game, self.start, self.depth, kit.evaluation, progress)
        tree = await in_thread(grow, progress.stop)
        if tree.depth < self.depth and any(game.moves(leaf.state) for leaf in tree.values):
            self.depth = tree.depth
            self.notify(f"A deeper tree would pass the cap of {MOST_NODES:,} nodes.")
        self.show(await in_thread(partial(DuelReading, tree)))

    def _draw_map(self, width: int, height: int) -> Canvas:
        if not self.traces:
            return Canvas(0, 0)
        root = self.moment.focus.path[0]
        if not (self._overview and self._overview.root is root and self._overview.trace is self.trace):
            self._overview = Overview(self.trace, root)
        return self._overview.draw(self.moment, width, height)

    def _draw_captioned_board(self, width: int, height: int) -> Canvas:
        if not self.traces:
            return Canvas(0, 0)
        focus = self.moment.focus
        path, room = [node.state for node in focus.path], (width, height - 1, self.look)
        board = self._kit.draw_node(path, *room, self._shows_bounds) or self.cabinet.draw(path[-1], *room)
        moves = " ".join(map(self.label, focus.path[1:]))
        caption = f"after {moves}" if moves else "the start"
        caption = caption if len(caption) <= width else "…" + caption[len(caption) - width + 1 :]
        return board.captioned([caption.center(width)], width, height, self.look.muted)
