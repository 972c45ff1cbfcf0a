import pytest

from engines.checkers import book
from engines.checkers.state import VARIANTS
from engines.checkers.training.__main__ import main
from engines.checkers.training.book_growing import book_of
from engines.core import Limits, Line
from engines.core.files import asset
from tests.engines.checkers.boards import GAME, after

SHALLOW = Limits(depth=4)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_shipped_book_is_small_legal_and_answers_every_first_move(variant):
    text = asset("books", f"{variant}.txt").read_text()
    assert text.count("\n") > 100 and len(text) < 100_000
    for row in text.splitlines():
        state = GAME.parse(row.split()[0], variant=variant)
        lines = book.lines(state, None)
        assert all(line.moves[0] in GAME.moves(state) for line in lines)
        assert 0 <= lines[0].score - lines[-1].score < 25
    start = GAME.deal(variant=variant)
    assert len(book.lines(start, None)) >= 3
    assert all(book.lines(GAME.play(start, move), None) for move in GAME.moves(start))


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
    assert result.lines == (book.lines(GAME.deal(), None)[0],)


def test_a_move_that_a_later_search_refutes_is_left_out():
    def lines(state, scores):
        return tuple(Line(moves=(GAME.parse_move(state, text),), score=n) for text, n in scores.items())

    start = GAME.deal()
    trap, fair = after(start, "9-13"), after(start, "11-15")
    searched = {
        start: lines(start, {"9-13": 9, "11-15": 5, "9-14": 4}),
        trap: lines(trap, {"22-18": 40}),
        fair: lines(fair, {"23-19": -3}),
    }
    assert book.text_of(book_of(searched)) == f"{GAME.format(start)} 11-15=3\n"


def test_the_command_grows_the_same_book_each_time(tmp_path):
    for name in "ab":
        main(["book", "russian", str(tmp_path / name), "--positions", "12", "--states", "10000"])
    text = (tmp_path / "a").read_text()
    assert text.startswith(GAME.format(GAME.deal(variant="russian"))) and text == (tmp_path / "b").read_text()
