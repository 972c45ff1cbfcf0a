"""How the pieces move, and how a game is won or drawn.

`routes`, `moves` and `advance` know nothing of draws, which `outcome` and `play` add.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engines.checkers.state import (
    CROWNING_ROWS,
    LONG_DIAGONAL,
    RAYS,
    SIDES,
    SQUARES,
    WHITE,
    Move,
    State,
    bitboard,
    piece_count,
    squares_of,
)
from engines.core import IllegalMoveError, Outcome

# The draws by counting moves. Here a move is two plies, one for each side.
QUIET_MOVES = {"english": 40, "russian": 15}
HUNT_MOVES = 15
STANDOFF_MOVES = 5
# With kings on both sides: pieces on the board -> moves allowed without a capture or a crowning.
MATERIAL_MOVES = {4: 30, 5: 30, 6: 60, 7: 60}

_JumpShifts = tuple[tuple[int, int, int], ...]

_FORWARD = (slice(0, 2), slice(2, 4))  # each side's part of RAYS[square]
_LONGEST_SHIFT = 9  # added to every shift, so that none is negative


def _jump_shifts(directions: slice) -> _JumpShifts:
    """Squares grouped by their distances, in bits, to the square that they jump and to the one beyond."""
    groups: dict[tuple[int, ...], int] = {}
    for square in SQUARES:
        for ray in RAYS[square][directions]:
            if len(ray) > 1:
                shifts = tuple(other - square + _LONGEST_SHIFT for other in ray[:2])
                groups[shifts] = groups.get(shifts, 0) | 1 << square
    return tuple((squares, near, far) for (near, far), squares in groups.items())


_FORWARD_JUMPS = tuple(map(_jump_shifts, _FORWARD))
_ALL_JUMPS = _jump_shifts(slice(None))
# RAYS with a ready-made move in place of each square.
_STEPS = tuple(tuple(tuple(Move((start, end)) for end in ray) for ray in RAYS[start]) for start in SQUARES)


def routes(state: State) -> list[Move]:
    """Every way to move, with a capture listed once for each route that it can take."""
    return captures(state) or [
        step for square in squares_of(state.pieces(state.turn)) for step in steps_from(state, square)
    ]


def moves(state: State) -> list[Move]:
    return distinct(routes(state))


def distinct(found: Iterable[Move]) -> list[Move]:
    """The first route of each move."""
    first: dict[tuple[int, int, int], Move] = {}
    for route in found:
        first.setdefault(route.effect, route)
    return list(first.values())


def steps_from(state: State, square: int) -> list[Move]:
    """The moves of one piece that capture nothing. They are legal only if there is no capture."""
    occupied = state.white | state.black
    is_king = state.kings >> square & 1
    reach = None if is_king and state.variant == "russian" else 1
    steps = []
    for ray in _STEPS[square] if is_king else _STEPS[square][_FORWARD[state.turn]]:
        for step in ray[:reach]:
            if occupied >> step.path[1] & 1:
                break
            steps.append(step)
    return steps


def captures(state: State) -> list[Move]:
    """Every route of every capture, each played to its end."""
    own, enemies = (state.black, state.white) if state.turn else (state.white, state.black)
    if state.variant == "russian":
        candidates = own & (state.kings | _jumpers(_ALL_JUMPS, own, enemies))
    else:
        candidates = own & _jumpers(_FORWARD_JUMPS[state.turn], own, enemies)
        if own & state.kings:
            candidates |= own & state.kings & _jumpers(_FORWARD_JUMPS[1 - state.turn], own, enemies)
    found = []
    for square in squares_of(candidates) if candidates else ():
        found += _continuations(state, Move((square,)), bool(state.kings >> square & 1), enemies)
    return found


def _jumpers(shifts: _JumpShifts, own: int, enemies: int) -> int:
    """The squares from which a short jump is open. All are tried at once, as on most turns none is."""
    over, onto = enemies << _LONGEST_SHIFT, ~(own | enemies) << _LONGEST_SHIFT
    jumpers = 0
    for squares, near, far in shifts:
        jumpers |= squares & over >> near & onto >> far
    return jumpers


def _continuations(state: State, so_far: Move, is_king: bool, prey: int) -> list[Move]:
    """The finished captures that go on from `so_far`. `prey` is the enemies not yet jumped."""
    # Captured pieces stay in the way until the move ends, but the mover's own square is empty.
    occupied = (state.white | state.black) ^ 1 << so_far.path[0]
    found = []
    for victim, landings in _jumps(state, so_far.path[-1], is_king, prey, occupied):
        hops = [Move((*so_far.path, landing), (*so_far.captured, victim)) for landing in landings]
        longer = []
        for hop in hops:
            crowned = state.variant == "russian" and bool(CROWNING_ROWS[state.turn] >> hop.path[-1] & 1)
            longer += _continuations(state, hop, is_king or crowned, prey ^ 1 << victim)
        found += longer or hops  # a flying king must land where it can go on, if it can
    return found


def _jumps(
    state: State, square: int, is_king: bool, prey: int, occupied: int
) -> Iterator[tuple[int, list[int]]]:
    """Each piece that can be jumped from a square, with the squares on which the jump can land."""
    russian = state.variant == "russian"
    reach = None if is_king and russian else 2
    for ray in RAYS[square] if is_king or russian else RAYS[square][_FORWARD[state.turn]]:
        victim, landings = None, []
        for other in ray[:reach]:
            if victim is None and prey >> other & 1:
                victim = other
            elif occupied >> other & 1:
                break
            elif victim is not None:
                landings.append(other)
        if victim is not None and landings:
            yield victim, landings


def advance(state: State, move: Move) -> State:
    """The state after a move that is known to be one of `routes`."""
    start, end = 1 << move.path[0], 1 << move.path[-1]
    captured, visited = (bitboard(move.captured), bitboard(move.path)) if move.captured else (0, end)
    kings = state.kings & ~(start | captured)
    if state.kings & start or visited & CROWNING_ROWS[state.turn]:
        kings |= end
    if state.turn == WHITE:
        white, black = state.white ^ start | end, state.black ^ captured
    else:
        white, black = state.white ^ captured, state.black ^ start | end
    after = State(state.variant, white, black, kings, 1 - state.turn, auto_draw=state.auto_draw)
    return _with_counts(state, after) if state.auto_draw else after


def outcome(state: State) -> Outcome | None:
    """A side that cannot move has lost, even on the ply that would have drawn."""
    if not routes(state):
        lack = "cannot move" if state.pieces(state.turn) else "has no pieces left"
        return Outcome(1 - state.turn, f"{SIDES[state.turn]} {lack}")
    reason = draw_reason(state)
    return Outcome(None, reason) if reason else None


def require_unfinished(state: State) -> None:
    if ending := outcome(state):
        raise IllegalMoveError(f"the game is over: {ending.reason}")


def play(state: State, move: Move) -> State:
    require_unfinished(state)
    if move not in routes(state):
        raise IllegalMoveError("a capture is compulsory" if captures(state) else "that move is not legal")
    return advance(state, move)


def draw_reason(state: State) -> str | None:
    """The rule that draws the game here, if one does."""
    if state.history[-2::-2].count(state.placement) >= 2:
        return "the same position for the third time"
    return next((reason for plies, reason in _countdowns(state) if plies <= 0), None)


def plies_to_draw(state: State) -> int:
    """How soon a move-count rule draws the game if nothing resets its count."""
    return min(plies for plies, _ in _countdowns(state))


def _with_counts(before: State, after: State) -> State:
    """`after`, which is one move on from `before`, with its history and counters carried over."""
    captured = before.pieces(after.turn) != after.pieces(after.turn)
    men_moved = (before.white | before.black) ^ before.kings != (after.white | after.black) ^ after.kings
    history = () if captured or men_moved else (*before.history, before.placement)
    if captured or before.variant == "english":
        return replace(after, history=history) if history else after
    crowned = before.kings.bit_count() != after.kings.bit_count()
    return replace(
        after,
        history=history,
        material_plies=0 if crowned else before.material_plies + 1,
        hunt_plies=before.hunt_plies + 1 if _is_hunt(before) else 0,
        standoff_plies=before.standoff_plies + 1 if _is_standoff(before) and _is_standoff(after) else 0,
    )


def _countdowns(state: State) -> Iterator[tuple[int, str]]:
    """The plies left under each move-count rule that applies, with its wording."""
    if _is_standoff(state):
        yield 2 * STANDOFF_MOVES - state.standoff_plies, f"a lone king held out for {STANDOFF_MOVES} moves"
    if _is_hunt(state):
        yield 2 * HUNT_MOVES - state.hunt_plies, f"the kings did not catch a lone king in {HUNT_MOVES} moves"
    moves = QUIET_MOVES[state.variant]
    yield 2 * moves - state.quiet_plies, f"{moves} moves with no capture and no man moved"
    if state.variant == "russian" and state.white & state.kings and state.black & state.kings:
        moves = MATERIAL_MOVES.get(piece_count(state), 0)
        if moves:
            yield 2 * moves - state.material_plies, f"{moves} moves with no capture and no crowning"


def _lone_kings(state: State) -> Iterator[tuple[int, int]]:
    """Each lone king that the Russian rules protect, with the pieces that oppose it."""
    if state.variant == "russian":
        for lone, hunters in ((state.white, state.black), (state.black, state.white)):
            if lone.bit_count() == 1 and lone & state.kings and hunters & state.kings:
                yield lone, hunters


def _is_hunt(state: State) -> bool:
    return any((hunters & state.kings).bit_count() >= 3 for _, hunters in _lone_kings(state))


def _is_standoff(state: State) -> bool:
    return any(
        hunters.bit_count() <= (3 if lone & LONG_DIAGONAL else 2) for lone, hunters in _lone_kings(state)
    )
