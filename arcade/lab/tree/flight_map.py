"""Draws the map of the flights, with one route on it."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from arcade.drawing import Canvas, Theme, blend
from arcade.lab.tree.drawing import ink_of
from engines.tracing.flights import FLIGHTS, TOWNS, Trip
from engines.tracing.trace import Status

Point = tuple[int, int]
_NAME_COLUMNS = max(map(len, TOWNS)) + 2  # with a mark at each end
_LARGEST = (64, 21)
_LIGHT, _HEAVY, _HEAVY_IN_ASCII = "─│╰╮╭╯", "━┃┗┓┏┛", "=#####"


def draw_map(
    trip: Trip, route: Sequence[str], statuses: Mapping[str, Status], size: tuple[int, int], theme: Theme
) -> Canvas:
    """Each flight shows its figure in the trip's measure, and each town how far the search is with it."""
    width, height = map(min, size, _LARGEST)
    canvas = Canvas(width, height)
    east, south = (max(axis) for axis in zip(*TOWNS.values(), strict=True))
    places = {
        town: (
            _NAME_COLUMNS // 2 + round(x * (width - _NAME_COLUMNS) / east),
            round(y * (height - 1) / south),
        )
        for town, (x, y) in TOWNS.items()
    }
    flown = set(map(frozenset, pairwise(route)))
    route_ink = theme.good if route[-1] == trip.goal else theme.accent
    heavy = theme.glyph(_HEAVY, _HEAVY_IN_ASCII)
    for ends in sorted(FLIGHTS, key=flown.__contains__):
        start, end = (places[town] for town in sorted(ends, key=lambda town: TOWNS[town][::-1]))
        ink, lines = (
            (route_ink, heavy) if ends in flown else (blend(theme.muted, theme.background, 0.3), _LIGHT)
        )
        x, y = _draw_flight(canvas, start, end, lines, ink)
        amount = str(getattr(FLIGHTS[ends], trip.measure))
        ink, style = (route_ink, "bold") if ends in flown else (theme.muted, "")
        canvas.write(x - len(amount) // 2, y, amount, ink, style=style)
    for town, (x, y) in places.items():
        status, name = statuses.get(town, Status.UNSEEN), f"[{town}]" if town == trip.goal else town
        if status is Status.WAITING and town != trip.goal:
            name = theme.glyph(f"○{town}", f"({town})")
        ink = route_ink if town in route else ink_of(status, theme)
        style = "bold reverse" if town == route[-1] else "bold" if status is Status.DONE else ""
        canvas.write(x - len(name) // 2, y, name, ink, style=style)
    return canvas


def _draw_flight(canvas: Canvas, start: Point, end: Point, lines: str, ink: str) -> Point:
    """Go down from `start`, across, and down to `end`. Returns the middle, where the figure goes."""
    level, upright, corners = lines[0], lines[1], lines[2:]
    (x, top), (end_x, bottom) = start, end
    if abs(end_x - x) > 2:  # flights leave a town by the side that they are bound for, and so stay apart
        x, end_x = (x + 1, end_x - 1) if end_x > x else (x - 1, end_x + 1)
    y, (left, right) = (top + bottom) // 2, sorted((x, end_x))
    for row in range(top + 1, bottom):
        canvas.write(x if row <= y else end_x, row, upright, ink)
    if left < right:
        tips = level * 2 if top == bottom else corners[:2] if x < end_x else corners[2:]
        canvas.write(left, y, tips[0] + level * (right - left - 1) + tips[1], ink)
    return (left + right + (-1 if top == bottom else 1)) // 2, y  # a name lies half a cell to the left
