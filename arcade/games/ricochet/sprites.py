"""The robots and the goal, at any size of cell. A robot is solid and has eyes, and the goal is hollow."""

from dataclasses import dataclass
from itertools import product

from arcade.drawing import Canvas, Theme, blend
from arcade.games.ricochet.grid import Grid, can_shade
from arcade.games.ricochet.symbols import ink_of, letter, shape
from engines.ricochet.board import Target

AWAKE, DOZING, CHOSEN, WINCING, GHOSTLY = "••", "--", "‹›", "><", "°°"  # a robot's eyes
_ASCII_EYES = str.maketrans("•‹›°", "o<>'")


@dataclass(frozen=True)
class Sprites:
    canvas: Canvas
    grid: Grid
    theme: Theme

    def robot(self, x: int, y: int, colour: str, eyes: str) -> None:
        """Its letter goes at the point. A ghost is dim and has a small letter."""
        canvas, theme, (left, top, width, height) = self.canvas, self.theme, self.grid.inside_at(x, y)
        name, ink, style = letter(colour), theme.background, "bold" if theme.colours else "bold reverse"
        body: str | None = ink_of(colour, theme)
        if eyes == GHOSTLY:
            name, ink, style = name.lower(), ink_of(colour, theme), "bold"
            body = blend(theme.surface, ink, 0.3) if can_shade(theme) else None
        for row in range(top, top + height):
            canvas.write(left, row, " " * width, paper=body, style=style)
        for side, eye in zip((-1, 1), theme.glyph(eyes, eyes.translate(_ASCII_EYES)), strict=True):
            if width > 2:
                canvas.write(x + side * max(width // 4, 1), y - (height > 1), eye, ink, style=style)
            if body and not (self.grid.is_tight or theme.ascii):
                canvas.pixel(x + side * (width // 2), 2 * (top + height), body)  # a leg
        canvas.write(x, y, name, ink, style=style)

    def point_out(self, goal: Target, robot: tuple[int, int] | None) -> None:
        """A glow round the goal and round the robot that must get there, and pointers on the goal's sides."""
        grid, ink, (x, y) = self.grid, ink_of(goal.colour, self.theme), self.grid.middle(goal.cell)
        for middle in filter(None, [(x, y), robot]) if can_shade(self.theme) else ():
            left, top, width, height = grid.inside_at(*middle)
            for place in product(range(left - 1, left + width + 1), range(top - 1, top + height + 1)):
                if grid.cell_at(*place) is not None:
                    self.canvas.fill(*place, 1, 1, blend(self.theme.surface, ink, 0.22))
        across, down = grid.cell_width // 2 + 1 + grid.is_tight, grid.cell_height
        places = (x - across, y), (x + across, y), (x, y - down), (x, y + down)
        for place, pointer in zip(places, self.theme.glyph("▶◀▼▲", "><v^"), strict=True):
            if grid.cell_at(*place) is not None:
                self.canvas.write(*place, pointer, ink)

    def goal(self, goal: Target) -> None:
        """Its shape in a ring, or in brackets where there is no room for one."""
        ink, (left, top, width, height) = ink_of(goal.colour, self.theme), self.grid.inside(goal.cell)
        (x, y), text = self.grid.middle(goal.cell), shape(goal, self.theme)
        if height > 1 and not self.theme.plain:
            rim, sides = f" {'#' * (width - 2)} ", f"#{' ' * (width - 2)}#"
            self.canvas.sprite(left, 2 * top, [rim, *[sides] * (2 * height - 1), rim], {"#": ink})
        else:
            x, text = x - 1, f"[{text}]"[:width]
        self.canvas.write(x, y, text, ink, style="bold")
