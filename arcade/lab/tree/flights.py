"""Flights: the searches of a route, beside the map on which it lies."""

import random
from collections.abc import Iterable
from functools import partial
from itertools import permutations

from rich.text import Text
from textual.binding import Binding
from textual.containers import Vertical
from textual.widget import Widget

from arcade.drawing import Canvas
from arcade.lab.tree.drawer import SETTINGS_KEY, SWITCHES, SettingsDrawer
from arcade.lab.tree.flight_map import draw_map
from arcade.lab.tree.naming import Naming
from arcade.lab.tree.searches import SearchStudy
from arcade.lab.tree.viewer import TraceViewer
from arcade.ui.widgets.base import TextPanel
from arcade.ui.widgets.canvas_view import CanvasView
from arcade.ui.widgets.text import key_button, tabs
from engines.tracing.flights import DEFAULT_TRIP, FLIGHTS, MEASURES, TOWNS, Trip, total, write_amount
from engines.tracing.trace import Status

_TRIPS = [ends for ends in permutations(TOWNS, 2) if frozenset(ends) not in FLIGHTS]  # none is one flight


class FlightsScreen(TraceViewer):
    BINDINGS = [
        Binding("b", "next_measure", "Best by", tooltip="Judge a route by miles, price or hours"),
        Binding("n", "new_trip", "New", tooltip="Another start and goal"),
        SETTINGS_KEY,
    ]

    help_page = "lab-flights"

    def __init__(self) -> None:
        super().__init__("Lab ▸ Flights", Naming())
        self.add_class("-puzzle", update=False)
        self.trip = Trip(*DEFAULT_TRIP, MEASURES[0])
        self._study = SearchStudy(self.trip, self.naming)
        self._drawer = SettingsDrawer("tree_flights", SWITCHES, lambda: self.readings)

    def headline(self, width: int) -> Text:
        return self._drawer.summary()

    def under_tree(self) -> Iterable[Widget]:
        yield self._drawer

    def beside_tree(self) -> Iterable[Widget]:
        trip, route = TextPanel(self._trip_lines), TextPanel(self._route_lines)
        yield Vertical(trip, CanvasView(self._draw_map, id="flight-map"), route, id="node-board")

    def on_mount(self) -> None:
        self._plan(self.trip)

    def on_settings_pane_changed(self) -> None:
        self.trace_in_job(partial(self._study.readings, self._drawer.changes))

    def action_settings(self) -> None:
        self._drawer.toggle()

    def action_choose_measure(self, index: int) -> None:
        self._plan(Trip(self.trip.start, self.trip.goal, MEASURES[index % len(MEASURES)]))

    def action_next_measure(self) -> None:
        self.action_choose_measure(MEASURES.index(self.trip.measure) + 1)

    def action_new_trip(self) -> None:
        start, goal = random.choice([ends for ends in _TRIPS if ends != (self.trip.start, self.trip.goal)])
        self.show(())
        self._plan(Trip(start, goal, self.trip.measure))

    def _plan(self, trip: Trip) -> None:
        self.trip, self.naming = trip, Naming(trip.start)
        self._study = SearchStudy(trip, self.naming)
        self.title_bar.set_heading(f"Lab ▸ Flights ▸ From {trip.start} to {trip.goal}")
        self.on_settings_pane_changed()

    def _route(self) -> list[str]:
        return [node.state for node in self.moment.focus.path] if self.readings else [self.trip.start]

    def _trip_lines(self, width: int) -> list[Text]:
        measures = tabs(self.theme, MEASURES, MEASURES.index(self.trip.measure), "choose_measure")
        line = Text.assemble(key_button(self.theme, "b", "Best by ", "next_measure"), measures)
        line.align("center", width)
        return [Text(), line]

    def _route_lines(self, width: int) -> list[Text]:
        """The route to the node in focus, by every measure."""
        route, theme = self._route(), self.theme
        amounts = (
            Text(
                write_amount(total(route, measure), measure),
                "bold" if measure == self.trip.measure else theme.muted,
            )
            for measure in MEASURES
        )
        line = Text("   ").join(amounts)
        line.align("center", width)
        return [line]

    def _draw_map(self, width: int, height: int) -> Canvas:
        statuses: dict[str, Status] = {}
        if self.readings:
            moment = self.moment
            marks = [
                (node.state, moment.mark(node).status)
                for level in moment.focus.path[0].levels()
                for node in level
            ]
            statuses = {town: status for town, status in marks if status is Status.WAITING}
            statuses |= {
                town: Status.DONE for town, status in marks if status in (Status.DONE, Status.CHOSEN)
            }
        return draw_map(self.trip, self._route(), statuses, (width, height), self.theme)
