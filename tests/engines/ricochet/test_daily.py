from datetime import date

from engines.ricochet import Ricochet
from engines.ricochet.quick_puzzles import DAILY_LONGEST, DAILY_SHORTEST, daily_puzzle

GAME = Ricochet()


def test_a_date_has_the_same_puzzle_in_every_release():
    puzzles = [GAME.format(daily_puzzle(date(2026, 12, day))) for day in (25, 26, 27)]
    assert puzzles == ["E970+42+AD919833+5C", "0B29+40+A7463F06+3B", "ADF0+42+89848DAA+48"]


def test_the_solver_agrees_that_it_is_neither_trivial_nor_endless():
    for month in range(1, 7):
        assert DAILY_SHORTEST <= len(GAME.search(daily_puzzle(date(2027, month, 1))).moves) <= DAILY_LONGEST
