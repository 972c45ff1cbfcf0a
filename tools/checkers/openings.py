"""Grows an opening book by search, along the lines that sound play is likeliest to take."""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import count, islice

from engines.checkers import Checkers, Move, State, notation, rules
from engines.checkers.openings import deck
from engines.checkers.state import WHITE, Variant, opening_position
from engines.core import Limits, Line

_LINES, _FIRST_LINES = 4, 7  # the best moves that a search values; at the start, all of them
_ROUND = 50  # positions that are searched before the scores are backed up again
# A line's cost is what its moves give away, in hundredths of a man, and this much for each choice made.
_COST_OF_A_CHOICE = 7
# The most that a move of the book gives away. The first may give more, or it would always be the same.
_SOUND, _SOUND_AT_FIRST = 6, 20

Book = dict[State, list[Line[Move]]]


def first_choice(state: State) -> State:
    """The position once any forced moves are made, without its history."""
    while len(replies := rules.moves(state)) == 1:
        state = rules.advance(state, replies[0])
    return State(state.variant, *state.placement, state.turn)


@cache
def _next_choice(state: State, move: Move) -> State:
    return first_choice(rules.advance(state, move))


def starts(variant: Variant) -> list[State]:
    """Where the book's lines begin: the positions of the first two plies, and in English the ballots."""
    states = latest = [opening_position(variant)]
    for _ in range(2):
        latest = [rules.advance(state, move) for state in latest for move in rules.moves(state)]
        states = states + latest
    ballots = [State(variant, *placement, WHITE) for placement in deck() if variant == "english"]
    return [*map(first_choice, states + ballots)]


def _backed_up(searched: Book) -> Book:
    """The lines with the scores that negamax gives them, the best first."""

    @cache
    def valued(state: State) -> list[Line[Move]]:
        lines = []
        for line in searched[state]:
            after = _next_choice(state, line.moves[0])
            sign = 1 if after.turn == state.turn else -1
            lines.append(replace(line, score=sign * valued(after)[0].score) if after in searched else line)
        return sorted(lines, key=lambda line: -line.score)

    return {state: valued(state) for state in searched}


def _unsearched(variant: Variant, valued: Book) -> Iterator[State]:
    """The positions just beyond those that have been searched, the cheapest to reach first."""
    order, seen = count(), set()
    frontier = [(0, next(order), start) for start in starts(variant)]
    while frontier:
        cost, _, state = heapq.heappop(frontier)
        if state in seen or state.kings or rules.outcome(state):  # without kings no line can loop
            continue
        seen.add(state)
        if state not in valued:
            yield state
        for line in valued.get(state, ()):
            next_cost = cost + _COST_OF_A_CHOICE + valued[state][0].score - line.score
            heapq.heappush(frontier, (next_cost, next(order), _next_choice(state, line.moves[0])))


def grow_book(variant: Variant, positions: int, states: int) -> Iterator[Book]:
    """Search so many positions, by drop-out expansion. Yields all their lines after each round."""
    game, limits = Checkers().remembering(), Limits(states=states)
    searched: Book = {}
    while room := min(_ROUND, positions - len(searched)):
        for state in islice(_unsearched(variant, _backed_up(searched)), room):
            lines = _LINES if searched else _FIRST_LINES
            found = game.search(state, limits=limits, lines=lines, tables=False, purpose="play")
            searched[state] = list(found.lines)
        yield searched


def book_of(searched: Book) -> Book:
    """The sound moves whose next position was searched too."""

    def sound(state: State, lines: list[Line[Move]]) -> list[Line[Move]]:
        margin = _SOUND_AT_FIRST if state == opening_position(state.variant) else _SOUND
        lines = [line for line in lines if line.score >= lines[0].score - margin]
        return [line for line in lines if _next_choice(state, line.moves[0]) in searched]

    return {state: kept for state, lines in _backed_up(searched).items() if (kept := sound(state, lines))}


def book_text(book: Book) -> str:
    rows = []
    for state, sound in book.items():
        moves = (f"{notation.format_move(state, line.moves[0])}={line.score}" for line in sound)
        rows.append(" ".join([notation.format_position(state), *moves]) + "\n")
    return "".join(rows)
