"""A search from a position of a game, with each node's board beside the tree."""

import secrets
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from arcade.drawing import Canvas
from arcade.games import cabinet_of
from arcade.lab.tree.layout import Layout, along_path
from arcade.lab.tree.overview import Overview
from arcade.lab.tree.viewer import TraceViewer
from arcade.ui.dialogs import Ask
from arcade.ui.widgets.canvas_view import CanvasView
from engines.core import Progress
from engines.tracing.trace import Node, Status

Found = TypeVar("Found")
THREAD_NAME = "trace"
_PREFERENCE = (Status.CHOSEN, Status.ACTIVE, Status.DONE)


class PositionViewer(TraceViewer):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new_position", "New", tooltip="Another small position"),
        Binding("m", "toggle_map", "Map", tooltip="Show or hide the map of all nodes"),
        Binding("v", "type_position", "Paste or type a position", show=False),
    ]

    def __init__(self, game_name: str, state: Any = None) -> None:
        """Without a state, it shows one that makes a good example."""
        self.cabinet = cabinet_of(game_name)
        self.game = self.cabinet.game
        super().__init__(f"Lab ▸ The search tree ▸ {self.game.title}")
        self.start = state
        self._tracing = Progress()
        self._overview: Overview | None = None

    def retrace(self, seed: int | None = None) -> None:
        """Trace `start` by way of `in_background`; or, with a seed, a small position dealt from that."""
        raise NotImplementedError

    def draw_board(self, state: Any, width: int, height: int) -> Canvas:
        return self.cabinet.draw(state, width, height, self.look)

    def in_background(self, work: Callable[[Progress], Found], done: Callable[[Found], None]) -> None:
        self._tracing.stop()
        self._tracing = progress = Progress()
        self.show(())

        def deliver(found: Found) -> None:
            if not progress.stopped_by:
                done(found)

        def in_thread() -> None:
            found = work(progress)
            with suppress(RuntimeError):  # the event loop has closed
                self.call_later(deliver, found)

        threading.Thread(target=in_thread, name=THREAD_NAME, daemon=True).start()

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
        return along_path(
            rows, moment.focus, (width, height), lambda node: max(3, *map(len, self.texts(node)))
        )

    def under_tree(self) -> Iterable[Widget]:
        yield CanvasView(self._draw_map, "Every node, depth by depth", id="map")

    def beside_tree(self) -> Iterable[Widget]:
        yield CanvasView(self._draw_captioned_board, id="node-board")

    def on_mount(self) -> None:
        self.retrace()

    def on_unmount(self) -> None:
        self._tracing.stop()

    def action_new_position(self) -> None:
        self.retrace(secrets.randbits(32))

    def action_toggle_map(self) -> None:
        self.toggle_class("-map")

    def action_type_position(self) -> None:
        def typed(state: Any) -> None:
            if state is not None:
                self.start = state
                self.retrace()

        text = "" if self.start is None else self.game.format(self.start)
        self.app.push_screen(Ask("Paste or type a position", self.game.parse, text), typed)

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
        board = self.draw_board(focus.state, width, height - 1)
        canvas = Canvas(width, min(board.height + 1, height))
        canvas.paste(max((width - board.width) // 2, 0), 0, board)
        moves = " ".join(map(self.label, focus.path[1:]))
        caption = f"after {moves}" if moves else "the start"
        caption = caption if len(caption) <= width else "…" + caption[len(caption) - width + 1 :]
        canvas.write(0, canvas.height - 1, caption.center(width), self.look.muted)
        return canvas
