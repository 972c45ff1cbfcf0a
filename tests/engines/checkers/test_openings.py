from dataclasses import replace

import pytest

from engines.checkers import openings
from engines.checkers.state import VARIANTS
from engines.core import Limits
from engines.core.files import asset
from tests.engines.checkers.boards import GAME, after
from tools.checkers.openings import first_choice

SHALLOW = Limits(depth=4)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_shipped_book_is_legal_and_answers_any_two_plies(variant):
    text = asset("books", f"{variant}.txt").read_text()
    assert text.count("\n") > 2000 and len(text) < 300_000
    for row in text.splitlines():
        state = GAME.parse(row.split()[0], variant=variant)
        lines = openings.book_lines(state, None)
        assert all(line.moves[0] in GAME.moves(state) for line in lines)
        assert 0 <= lines[0].score - lines[-1].score <= 20
    start = GAME.deal(variant=variant)
    assert len(openings.book_lines(start, None)) >= 3
    for first in (GAME.play(start, move) for move in GAME.moves(start)):
        for state in (first, *(GAME.play(first, reply) for reply in GAME.moves(first))):
            assert openings.book_lines(first_choice(state), None), GAME.format(state)


def test_the_english_book_answers_every_opening_of_the_deck():
    for ballot in openings.deck().values():
        assert openings.book_lines(first_choice(after(GAME.deal(), ballot.moves)), None), ballot.title


@pytest.mark.parametrize("variant", VARIANTS)
def test_seeds_vary_the_opening_repeatably(variant):
    def opening(seed):
        state = GAME.deal(variant=variant)
        for ply in range(4):
            state = GAME.play(state, GAME.search(state, limits=SHALLOW, book=True, seed=4 * seed + ply).best)
        return state

    openings = [*map(opening, range(20))]
    assert len(set(openings)) >= 8 and opening(0) == openings[0]


def test_the_book_is_used_only_when_asked_and_only_where_it_has_a_move():
    assert GAME.search(GAME.deal(), limits=SHALLOW, seed=1).depth == 4
    assert GAME.search(GAME.parse("B:W21-24:B1-4"), limits=SHALLOW, book=True).depth == 4
    result = GAME.search(GAME.deal(), limits=SHALLOW, book=True)
    assert (result.status, result.depth) == ("solved", 0)
    assert result.lines == (openings.book_lines(GAME.deal(), None)[0],)


def states_after(moves):
    start = GAME.deal()
    return [after(start, " ".join(moves.split()[:ply])) for ply in range(len(moves.split()) + 1)]


def test_the_deck_has_156_openings_each_with_its_own_number_and_position():
    ballots = openings.deck().values()
    assert len({ballot.number for ballot in ballots}) == 156
    assert all(openings.ballot_of(states_after(ballot.moves)) == ballot for ballot in ballots)


@pytest.mark.parametrize(
    ("moves", "title"),
    [
        ("10-14 22-18 12-16 24-20", "No. 68 White Doctor"),
        ("12-16 22-18 10-14", "No. 68 White Doctor"),
        ("11-15 23-19 8-11", "No. 126"),
        ("11-15 23-19", None),
        ("9-14 23-19 10-15", None),  # barred
        ("11-16 22-18 10-15", None),
    ],
)
def test_an_opening_is_known_by_its_position(moves, title):
    ballot = openings.ballot_of(states_after(moves))
    assert (ballot and ballot.title) == title


def test_a_set_up_position_has_an_opening_only_with_english_rules_and_white_to_move():
    state = states_after("10-14 22-18 12-16")[-1]
    assert openings.ballot_of([state]).number == 68
    assert not openings.ballot_of([replace(state, variant="russian"), replace(state, turn=1 - state.turn)])
