"""A comparison's table, and the words around it."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from rich.text import Text

from arcade.drawing import Theme
from arcade.drawing.text import compact, counted, duration, rate
from arcade.games.lab_kit import Kind
from arcade.lab.compare.comparison import Comparison
from arcade.lab.compare.plots import series_colour
from arcade.lab.compare.remarks import endless
from arcade.lab.compare.standings import Standing
from engines.core.playthrough import MOST_PLIES

GUTTER = 2


@dataclass(frozen=True)
class Column:
    heading: str
    write: Callable[[Standing], object]
    spare: int = 0  # where room is short, the column with the highest goes first


def _figure(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


_DONE = Column("done", lambda row: row.done, 2)
_UNFINISHED = Column("unfinished", lambda row: row.unfinished)
_FAILED = Column("failed", lambda row: row.failed)
_GAP = Column("gap", lambda row: _figure(row.gap, "+.2f"))
_MEAN = Column("mean", lambda row: _figure(row.mean, ".2f"))
_STATES = Column("states", lambda row: row.work(compact(row.states)), 1)
_SPEED = Column("speed", lambda row: rate(row.states, row.seconds), 6)
_TIME = Column("time", lambda row: row.work(duration(row.seconds)), 3)
_WORK = (
    _DONE,
    _UNFINISHED,
    _FAILED,
    Column("moves", _MEAN.write, 4),
    _GAP,
    Column("states", _STATES.write),
    _SPEED,
    _TIME,
)
_COLUMNS = {
    Kind.MOVES: (
        _DONE,
        _UNFINISHED,
        _FAILED,
        Column("min", lambda row: _figure(min(row.lengths, default=None), "d"), 1),
        _MEAN,
        Column("max", lambda row: _figure(row.longest, "d"), 1),
        Column("stdev", lambda row: _figure(row.stdev, ".2f"), 1),
        _GAP,
        Column("states", _STATES.write, 5),
        _SPEED,
        _TIME,
    ),
    Kind.WORK: _WORK,
    Kind.DEPTHS: (
        _DONE,
        _UNFINISHED,
        _FAILED,
        Column("depth", lambda row: len(row.states_by_depth), 2),
        Column("states", lambda row: row.work(f"{row.states:,}")),
        _SPEED,
        _TIME,
    ),
    Kind.MATCH: (
        Column("games", lambda row: row.count, 2),
        Column("won", lambda row: row.verdicts["win"]),
        Column("drawn", lambda row: row.verdicts["draw"]),
        Column("lost", lambda row: row.verdicts["loss"]),
        _FAILED,
        Column("score", lambda row: _figure(row.score, ".0%"), 1),
        Column("states", _STATES.write, 4),
        _SPEED,
        _TIME,
    ),
}


def table_of(comparison: Comparison, width: int, theme: Theme) -> list[list[Text]]:
    """The headings and then a row for each entrant, padded to line up, in as many columns as fit."""
    standings = comparison.standings
    names = [Text("algorithm")] + [
        Text(row.entrant.label, f"bold {series_colour(index, theme)}") for index, row in enumerate(standings)
    ]
    is_needed = {
        _UNFINISHED: any(row.unfinished for row in standings),
        _FAILED: any(row.failed for row in standings),
        _GAP: comparison.plan.has_gaps,
    }
    texts = {
        column: [column.heading, *(str(column.write(row)) for row in standings)]
        for column in _COLUMNS[comparison.plan.kind]
        if is_needed.get(column, True)
    }
    widths = {column: max(map(len, cells)) for column, cells in texts.items()}
    room = width - max(name.cell_len for name in names) - GUTTER
    while widths and sum(widths.values()) + GUTTER * len(widths) > room:
        del widths[max(reversed(widths), key=lambda column: column.spare)]

    def cell(column: Column, row: int) -> Text:
        text = texts[column][row]
        warns = row and column in (_UNFINISHED, _FAILED) and text != "0"
        return Text(text.rjust(widths[column]), f"bold {theme.bad}" if warns else "")

    return [[name, *(cell(column, row) for column in widths)] for row, name in enumerate(names)]


def headline(comparison: Comparison) -> str:
    plan, count = comparison.plan, len(comparison.positions)
    if plan.kind is Kind.MATCH:
        return f"{counted(count, 'opening')}, each played from both sides"
    positions = counted(count, "target" if plan.contest.tour else "position")
    is_lower = plan.has_own and plan.own_states and plan.own_states < plan.limited_options.get("states", inf)
    yours = f" (yours {compact(plan.own_states or 0)})" if is_lower else ""
    return f"{positions}, at most {plan.limit} a search{yours}"


def notes(comparison: Comparison) -> list[str]:
    """All that the figures leave out."""
    plan, standings, found = comparison.plan, comparison.standings, []
    unfinished = sum(row.unfinished for row in standings)
    if unfinished and plan.kind is Kind.MATCH:
        found.append(f"{counted(unfinished // 2, 'game')} reached {MOST_PLIES:,} plies, which is a draw.")
    if any(row.is_partial for row in standings):
        lacks = "mean" if plan.game.is_puzzle else "total"
        found.append(f"A row that left a position undone has no {lacks}; > marks its work so far.")
    found += filter(None, (endless(row) for row in standings))
    if plan.kind is Kind.MATCH and any(row.failed for row in standings):
        found.append("Code that fails loses that game.")
    if plan.game.is_puzzle and (unsolvable := max(row.unsolvable for row in standings)):
        found.append(f"No solution exists for {counted(unsolvable, 'position')}.")
    proven, count = len(comparison.optima), len(comparison.positions)
    if plan.has_gaps and comparison.done == comparison.total and proven < count:
        found.append(f"The gap covers the {proven:,} of {count:,} positions whose optimum was proven.")
    if plan.contest.tour and count > plan.contest.tour.length:
        found.append("The plot of targets shows the first board.")
    if plan.contest.remark:
        found.append(plan.contest.remark)
    return found
