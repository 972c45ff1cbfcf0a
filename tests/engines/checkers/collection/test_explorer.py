from engines.checkers import notation
from engines.checkers.collection.collection import Collection
from engines.checkers.collection.explorer import PositionFilter
from engines.checkers.collection.search import positions_meant

GAMES = """
[Result "1-0"] 1. 11-15 24-20 2. 9-13 22-18 1-0
[Result "0-1"] 1. 9-13 24-20 2. 11-15 22-18 0-1
[Result "*"] 1. 9-13 24-20 2. 11-15 28-24 *
[Event "Ends there"] 1. 9-13 24-20 2. 11-15 1/2-1/2
[Event "Has its fault there"] 1. 9-13 24-20 2. 11-15 1-5 3. 8-11 1-0
[Event "Comes back"] [FEN "B:WK32:BK1"] 1. 1-5 32-28 2. 5-1 28-32 3. 1-6 1/2-1/2
[Event "Only in a variation"] 1. 12-16 (1. 9-13 24-20 2. 11-15 22-18) *
[Event "Russian"] [GameType "25"] [FEN "B:WK32:BK1"] 1... b8-h2 0-1
"""


def explored(collection, state):
    found = collection.explore(state)
    return [
        (notation.format_move(state, move), *counts) for move, *counts in found.continuations
    ], found.ended


def test_transpositions_count_and_games_that_stop_are_told_apart(path):
    path.write_text(GAMES)
    collection, (state,) = Collection(path), positions_meant("11-15 24-20 9-13")
    assert explored(collection, state) == ([("22-18", 2, 1, 1, 0), ("28-24", 1, 0, 0, 0)], 2)
    assert list(collection.find(reached=PositionFilter(state)).numbers) == [1, 2, 3, 4, 5]
    found = collection.find("black won", PositionFilter(state, notation.parse_move(state, "22-18")))
    assert (list(found.numbers), found.meaning) == (
        [1],
        "that reached the position and went on 22-18, that Black won",
    )


def test_a_game_counts_at_its_first_visit_in_its_own_variant_and_with_its_side_to_move(path):
    path.write_text(GAMES)
    collection, (english, russian) = Collection(path), positions_meant("B:WK32:BK1")
    assert explored(collection, english) == ([("1-5", 1, 0, 0, 1)], 0)
    assert explored(collection, russian) == ([("b8-h2", 1, 1, 0, 0)], 0)
    assert explored(collection, positions_meant("W:WK32:BK1")[0]) == ([], 0)
