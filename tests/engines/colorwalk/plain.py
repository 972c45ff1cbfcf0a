"""Slow and obvious ways to play, on the plain rules, for checking the kernels."""

from functools import reduce

from engines.colorwalk import ColorWalk, rules

GAME = ColorWalk()


def drawn(*rows, **options):
    return GAME.parse(f"{len(rows[0])}x{len(rows)}:{''.join(rows)}", **options)


def after(state, moves):
    return reduce(GAME.play, moves, state)


def finishes(state, moves):
    return GAME.outcome(after(state, moves)) is not None


def useful(state):
    return [colour for colour in GAME.moves(state) if rules.gain(state, colour)]


def fewest_moves(state):
    layer, moves = [state], 0
    while not any(GAME.outcome(each) for each in layer):
        children = (GAME.play(each, colour) for each in layer for colour in useful(each))
        layer, moves = {child.cells: child for child in children}.values(), moves + 1
    return moves


def random_board(rng, columns, rows, start=None):
    """It starts with the region at `start`, or else with any one cell."""
    colours = 2 + rng.below(8 if columns * rows <= 20 else 3)
    cells = [str(1 + rng.below(colours)) for _ in range(columns * rows)]
    if not start:
        cells[rng.below(len(cells))] = "."
    return GAME.parse(f"{columns}x{rows}:{''.join(cells)}", colours=colours, start=start)
