"""The dialogs that choose a board: a preset, any size, or one of the series; and where it starts."""

from collections.abc import Callable
from functools import partial

from arcade.games.colorwalk.shapes import deal_from_series, deal_shape, shape_text
from arcade.ui.dialogs import Ask, Choose
from arcade.ui.screen import ArcadeScreen
from engines.colorwalk import ColorWalk, State, rules
from engines.colorwalk.boards import PRESETS
from engines.colorwalk.game import COLOURS, COLUMNS, SERIES


def choose_board(screen: ArcadeScreen, present: State, use: Callable[..., None]) -> None:
    """`use` gets the board and, for a preset, whether it is Flood-It."""
    presets = list(PRESETS.values())
    any_size, series, other_start = range(len(presets), len(presets) + 3)

    def offer(start: str, at: int = 0) -> None:
        names = [f"{preset.title:<12}{shape_text(preset)}" for preset in presets]
        names += ["Any size…", "A board of the series…" + " (corner)" * (start != rules.CORNER)]
        names += [
            "Start       " + " ".join(f"[{each}]" if each == start else f" {each} " for each in rules.STARTS)
        ]
        screen.ask(Choose("A new board", names, at=at), partial(chosen, start))

    def chosen(start: str, index: int) -> None:
        if index == other_start:
            offer(rules.CENTRE if start == rules.CORNER else rules.CORNER, at=index)
        elif index == series:
            message = f"Its number, from 1 to {SERIES.maximum:,}"
            screen.ask(Ask("A board of Sam Koblenski's series", deal_from_series, "1", message), use)
        elif index == any_size:
            sides, colours = (f"{option.minimum} to {option.maximum}" for option in (COLUMNS, COLOURS))
            message = f"Columns x rows ({sides}), then colours ({colours})"
            read = partial(deal_shape, colours=present.colours, start=start)
            screen.ask(Ask("Any size", read, shape_text(present), message), use)
        else:
            preset = presets[index]
            use(ColorWalk().deal(None, start=start, **preset.options), preset is PRESETS["floodit"])

    offer(rules.start_of(present) or rules.CORNER)
