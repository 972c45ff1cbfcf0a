"""Drawn and random positions, and a search that uses nothing but the plain rules."""

import json
from itertools import product

from engines.core.seeded_random import SeededRandom
from engines.ricochet import Ricochet, rules
from engines.ricochet.board import COLOURS

GAME = Ricochet()
INITIALS = {colour[0].upper(): colour for colour in COLOURS}


def drawn(picture, target, robot="red", **options):
    """Cells are dots, robots' initials, or barriers such as `g/`.

    `|` is a wall to a cell's east and `_` one to its south.
    """
    rows = [line.split() for line in picture.strip().splitlines()]
    cells = {(x, y): text for y, row in enumerate(rows) for x, text in enumerate(row)}
    board = {
        "size": len(rows),
        "walls_east": [at for at, text in cells.items() if "|" in text],
        "walls_south": [at for at, text in cells.items() if "_" in text],
        "robots": {INITIALS[text[0]]: at for at, text in cells.items() if text[0] in INITIALS},
        "target": {"at": target, "robot": robot},
        "barriers": [
            {"at": at, "colour": INITIALS[text[0].upper()], "slant": text[1]}
            for at, text in cells.items()
            if text[0].islower()
        ],
    }
    return GAME.parse(json.dumps(board), **options)


def played(state, line):
    """The state after moves written as "red up, blue left"."""
    for text in line.split(","):
        state = GAME.play(state, GAME.parse_move(state, text))
    return state


def finishes(state, moves):
    for move in moves:
        state = GAME.play(state, move)
    return GAME.outcome(state) is not None


def random_barriers(board, rng, count):
    """For a custom board, on cells that have no robot and no target."""
    taken = {*board["robots"].values(), board["target"]["at"]}
    free = [at for at in product(range(board["size"]), repeat=2) if at not in taken]
    cells = rng.shuffled(free)[:count] if count else []
    return [{"at": at, "colour": rng.choice(COLOURS), "slant": rng.choice("/\\")} for at in cells]


def random_position(seed, barriers=0):
    """A small board. Many start on or in line with the target, and many are already under way."""
    rng = SeededRandom(seed)
    size = 4 + rng.below(3)
    cells = [(x, y) for x in range(size) for y in range(size)]
    robots = dict(zip(rng.shuffled(COLOURS)[: 1 + rng.below(5)], rng.shuffled(cells), strict=False))
    goal = rng.choice(list(robots))
    x, y = robots[goal]
    at = rng.choice([(x, y), (x, rng.below(size)), (rng.below(size), y), rng.choice(cells)])
    board = {
        "size": size,
        "walls_east": rng.shuffled(cells)[: rng.below(2 * size)],
        "walls_south": rng.shuffled(cells)[: rng.below(2 * size)],
        "robots": robots,
        "target": {"at": at, "robot": goal if rng.below(4) else "any"},
    }
    board["barriers"] = random_barriers(board, rng, barriers)
    state = GAME.parse(json.dumps(board), ricochet_rule=rng.below(3) > 0)
    for _ in range(rng.choice([0, 0, 1, 3])):
        if moves := GAME.moves(state):
            state = GAME.play(state, rng.choice(moves))
    return state


def identity(state, has_locks=True):
    """What makes two states the same, as docs/ricochet-engine.md defines it: an entry for each robot."""
    last = state.last if has_locks and state.ricochet_rule else None
    tracks = rules.tracks_in_doubt(state)
    return tuple(
        (cell, tracks.get(colour, ()), rules.AXES[state.heading] if last and colour == last.robot else 0)
        for colour, cell in state.robots.items()
    )


def breadth_first(start, most_states):
    """("solved", length), ("unsolvable", None), or ("longer", a length that is too short)."""
    seen, layer, depth = {identity(start)}, [start], 0
    while layer:
        if any(rules.outcome(state) for state in layer):
            return "solved", depth
        if len(seen) > most_states:
            return "longer", depth
        children = (rules.play(state, move) for state in layer for move in rules.moves(state))
        fresh = {key: child for child in children if (key := identity(child)) not in seen}
        seen.update(fresh)
        layer, depth = list(fresh.values()), depth + 1
    return "unsolvable", None
