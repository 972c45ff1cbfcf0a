import pytest

from engines.checkers import openings
from engines.checkers.state import VARIANTS
from engines.core import Limits
from engines.core.files import asset
from tests.engines.checkers.boards import GAME

SHALLOW = Limits(depth=4)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_shipped_book_is_small_legal_and_answers_every_first_move(variant):
    text = asset("books", f"{variant}.txt").read_text()
    assert text.count("\n") > 100 and len(text) < 100_000
    for row in text.splitlines():
        state = GAME.parse(row.split()[0], variant=variant)
        lines = openings.book_lines(state, None)
        assert all(line.moves[0] in GAME.moves(state) for line in lines)
        assert 0 <= lines[0].score - lines[-1].score < 25
    start = GAME.deal(variant=variant)
    assert len(openings.book_lines(start, None)) >= 3
    assert all(openings.book_lines(GAME.play(start, move), None) for move in GAME.moves(start))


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


def test_the_shipped_file_has_each_position_three_plies_from_the_start_once():
    names = [ballot.name for ballot in openings.shipped_ballots()]
    assert names == [orders[0] for orders in openings.move_orders().values()] and len(names) == 216
    assert sum(map(len, openings.move_orders().values())) == 302  # perft 3


def test_an_opening_that_gives_a_man_away_is_not_playable():
    playable = {ballot.name for ballot in openings.playable()}
    assert {"11-15 23-19 8-11", "11-15 22-18 15x22"} <= playable
    assert not {"9-14 22-17 14-18", "9-13 22-18 13-17"} & playable
