"""A game's evaluation as a graph: White's share from the bottom, with the mistakes marked beneath."""

from dataclasses import dataclass

from arcade.drawing import Canvas, Theme
from arcade.games.checkers.drawing.table import draw_share
from engines.checkers.state import WHITE
from engines.checkers.study import Review, win_chance

_SIGNS = {"inaccuracy": "·", "mistake": "?", "blunder": "!"}  # the worst last


@dataclass(frozen=True)
class Graph:
    """`positions` of them are spread over `width` columns."""

    positions: int
    width: int

    def column_of(self, cursor: int) -> int:
        return (2 * cursor + 1) * self.width // (2 * self.positions)

    def cursor_at(self, column: int) -> int:
        cursor = (2 * column + 1) * self.positions // (2 * max(self.width, 1))
        return max(min(cursor, self.positions - 1), 0)

    def draw(self, review: Review, cursor: int, height: int, theme: Theme) -> Canvas:
        canvas, rows = Canvas(self.width, height), height - 1
        here = self.column_of(cursor)
        for column in range(self.width):
            if (shown := cursor if column == here else self.cursor_at(column)) < len(review.scores):
                tint = theme.accent if column == here else None
                draw_share(canvas, column, range(rows), WHITE, win_chance(review.scores[shown]), theme, tint)
        canvas.write(here, rows, "▲", theme.accent)
        for severity, sign in _SIGNS.items():
            for mistake in review.mistakes:
                if mistake.severity == severity:
                    column = self.column_of(mistake.ply + 1)
                    style = "bold reverse" if column == here else "bold"
                    canvas.write(column, rows, sign, theme.bad, style=style)
        return canvas
