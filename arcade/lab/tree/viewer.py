"""Steps through the traces of several algorithms on one tree or position."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Static

from arcade.background.jobs import in_thread
from arcade.drawing import Canvas
from arcade.lab.tree.drawing import Face, Moment, dot, draw_margin, draw_note, draw_tree
from arcade.lab.tree.layout import Layout, along_path
from arcade.lab.tree.naming import Naming
from arcade.lab.tree.reading import Reading
from arcade.lab.tree.tabs import tab_line
from arcade.storage.settings import SPEED
from arcade.ui.screen import ArcadeScreen
from arcade.ui.widgets.base import TextPanel
from arcade.ui.widgets.canvas_view import CanvasView
from arcade.ui.widgets.moves import ReplayBar
from engines.core import Progress
from engines.core.files import asset
from engines.tracing.trace import Node, Step, Trace

_STEP_SECONDS = 1.2  # at normal speed: time to read a sentence
_UNANIMATED_SPEED = 20
_REPLAY, TRACING = "replay", "tracing"


class TraceViewer(ArcadeScreen):
    """A tab for each Reading. The focus follows the search, until the arrows or a click take it elsewhere."""

    CSS_PATH = asset("styles", "lab.tcss")
    BINDINGS = [
        Binding("space", "step(1)", "Step", tooltip="Step forward"),
        Binding("a,tab", "next_trace", "Algorithm", tooltip="Show the next algorithm"),
        Binding("pagedown", "next_skip", "Go on to the next cut or skip", show=False),
        Binding("enter", "activate", show=False),
        Binding("escape", "step(0)", show=False),
        Binding("up,k", "climb(-1)", show=False),
        Binding("down,j", "climb(1)", show=False),
        Binding("left,h", "sidestep(-1)", show=False),
        Binding("right,l", "sidestep(1)", show=False),
        *ReplayBar.KEYS,
    ]

    help_page = "lab-tree"

    def __init__(self, heading: str, naming: Naming) -> None:
        super().__init__(heading)
        self.naming = naming
        self.readings: Sequence[Reading] = ()  # without any, the screen says that they are on their way
        self.cursor = 0
        self.tree_view = CanvasView(self._draw_tree, id="tree")
        self.placement = Layout()
        self._chosen = 0
        self._looking_at: Node | None = None
        self._sentence = Static(id="sentence")
        self._replay_bar = ReplayBar(take_over=False)

    # What a subclass fills in.

    def lay_out(self, width: int, height: int) -> Layout:
        moment = self.moment
        rows = self.reading.rows_through(moment)
        return along_path(rows, moment.focus, (width, height), lambda node: max(3, self.face(node).width))

    def face(self, node: Node) -> Face:
        mark = self.moment.mark(node)
        value = mark.text.replace("≥", ">=").replace("≤", "<=") if self.theme.ascii else mark.text
        value = value or dot(mark.status, self.theme)[0]
        return Face(self.naming.label(node), value, self.naming.paint(node, self.theme))

    def corner(self) -> Text | str:
        """What follows the tabs."""
        return ""

    def headline(self, width: int) -> Text:
        """The line above the tree."""
        return Text()

    def tab_shown(self) -> None:
        """Another tab has been chosen, or the tabs have new readings."""

    def node_clicked(self, node: Node) -> None:
        """The first click looks at a node, and the second goes to its step."""
        if node is self.moment.focus:
            self.action_activate()
        else:
            self.look_at(node)

    def under_tree(self) -> Iterable[Widget]:
        return ()

    def beside_tree(self) -> Iterable[Widget]:
        return ()

    # What a subclass calls.

    @property
    def reading(self) -> Reading:
        return self.readings[self._chosen]

    @property
    def trace(self) -> Trace:
        return self.reading.trace

    @property
    def step(self) -> Step:
        return self.trace.steps[self.cursor]

    @property
    def _last_step(self) -> int:
        return len(self.trace.steps) - 1 if self.readings else 0

    @property
    def moment(self) -> Moment:
        return Moment(self.trace, self.cursor, self._looking_at or self.step.node, self.theme)

    def children_of(self, node: Node) -> list[Node]:
        return self.reading.children_of(self.moment, node)

    def show(self, readings: Sequence[Reading], tab: int | None = None) -> None:
        """At the end of a search, stay at the end, so that the effect of a change is seen at once."""
        was_at_end = 0 < self.cursor == self._last_step
        self.readings, self._chosen = readings, self._chosen if tab is None else tab
        self.action_seek(-1 if was_at_end else 0)
        if readings:
            self.tab_shown()

    def trace_in_job(self, read: Callable[[Progress], Sequence[Reading]]) -> None:
        """Show what `read` returns. It runs on a thread, and is stopped if another takes its place."""

        async def work() -> None:
            progress = Progress()
            self.show(await in_thread(partial(read, progress), progress.stop))

        self.jobs.start(TRACING, work)

    def look_at(self, node: Node) -> None:
        self.jobs.cancel(_REPLAY)
        self._looking_at = node
        self.refresh_view()

    def refresh_view(self) -> None:
        super().refresh_view()
        sentence = self.step.sentence if self.readings else "Tracing the search…"
        self._sentence.update(Text(sentence), layout=False)
        self._replay_bar.show(self.cursor, self._last_step, _REPLAY in self.jobs)

    # Textual's side.

    def compose_body(self) -> ComposeResult:
        yield TextPanel(self._tab_lines, id="tabs")
        with Horizontal(id="stage"):
            headline = TextPanel(lambda width: [self.headline(width)], id="headline")
            gauges = TextPanel(self._gauge_lines, id="gauges")
            yield Vertical(headline, self.tree_view, *self.under_tree(), gauges)
            yield from self.beside_tree()
        yield self._sentence
        yield self._replay_bar

    def on_screen_suspend(self) -> None:
        self.jobs.cancel(_REPLAY)

    def on_screen_resume(self) -> None:
        self.refresh_view()

    def on_canvas_view_clicked(self, event: CanvasView.Clicked) -> None:
        node = self.placement.node_at(event.x, event.y)
        if node and self.readings and event.view is self.tree_view:
            self.node_clicked(node)

    def action_seek(self, cursor: int) -> None:
        """Go to a step, or to the last for -1."""
        self.jobs.cancel(_REPLAY)
        self.cursor, self._looking_at = self._last_step if cursor < 0 else min(cursor, self._last_step), None
        self.refresh_view()

    def action_step(self, step: int) -> None:
        self.action_seek(max(self.cursor + step, 0))

    def action_next_skip(self) -> None:
        if self.readings:
            skipped, steps = self.step.counts.skipped, enumerate(self.trace.steps)
            self.action_seek(next((index for index, step in steps if step.counts.skipped > skipped), -1))

    def action_activate(self) -> None:
        """Go to the step at which the search first comes to the node in focus."""
        if self.readings and (step := self.trace.first_visit(self.moment.focus)) is not None:
            self.action_seek(step)

    def action_choose_trace(self, index: int) -> None:
        if self.readings:
            self.show(self.readings, index % len(self.readings))

    def action_next_trace(self) -> None:
        self.action_choose_trace(self._chosen + 1)

    def action_climb(self, down: int) -> None:
        if self.readings:
            focus = self.moment.focus
            self.look_at(next(iter(self.children_of(focus)), focus) if down > 0 else focus.parent or focus)

    def action_sidestep(self, step: int) -> None:
        if self.readings:
            focus = self.moment.focus
            row = [focus.path[0]]
            for _ in range(focus.depth):
                row = [child for node in row for child in self.children_of(node)]
            self.look_at(row[(row.index(focus) + step) % len(row)])

    def action_toggle_replay(self) -> None:
        if _REPLAY in self.jobs or not self.readings:
            self.action_step(0)
        else:
            self.action_seek(0 if self.cursor == self._last_step else self.cursor + 1)
            self.jobs.start(_REPLAY, self._replay)

    async def _replay(self) -> None:
        while self.cursor < self._last_step:
            self.refresh_view()
            await asyncio.sleep(_STEP_SECONDS / (self.services.preferences[SPEED.name] or _UNANIMATED_SPEED))
            self.cursor += 1
        self.action_step(0)

    def action_speed(self, step: int) -> None:
        self.services.preferences.nudge(SPEED.name, step)
        self.refresh_view()

    def _gauge_lines(self, width: int) -> Sequence[Text | str]:
        return self.reading.gauge_lines(self.moment, width) if self.readings else ["", ""]

    def _tab_lines(self, width: int) -> list[Text]:
        return [tab_line(self.readings, self._chosen, self.corner(), width, self.theme)]

    def _draw_tree(self, width: int, height: int) -> Canvas:
        if not self.readings:
            return Canvas(0, 0)
        self.placement = self.lay_out(width, height)
        canvas = draw_tree(self.moment, self.placement, (width, height), self.face)
        for node in self.moment.focus.path:
            if (box := self.placement.boxes.get(node)) and self.placement.has_stems:
                draw_note(canvas, box, self.reading.stem_note(self.moment, node), self.theme.good)
        draw_margin(canvas, self.placement, self.reading.level_name, self.theme.muted)
        return canvas
