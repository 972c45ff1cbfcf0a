import pytest

from engines.checkers.collection.collection import Collection
from engines.core import GameError

GAMES = """
[Event "Ohio 1946"] [Black "MF Tinsley"] [White "AA Long"] 1. 11-15 23-19 {A slip, 100%} 1-0
[Event "Ohio 1946"] [Black "AA Long"] [White "M Tinsley"] 1. 9-13 22-18 (1... 21-17 {Better}) 1-0
[Event "Paxton"] [Date "1950.08.01"] [Black "J. White"] [White "Tinsley, Marion F."] 1. 9-14 0-1
[Event "Paxton"] [Black "R Longley"] [White "J Tinsley"] 1. 11-15 23-19 2. 8-11 1/2-1/2
[Event "Book"] [Black "Red"] [White "White"] 1. 11-15 {As Tinsley played} 1-5 0-1
[Event "Кубок"] [White "Королёв Ю."] [Black "Иванова А."] 1. c3-d4 {Новинка} 1-0
[Event "Кубок"] [White "Иванов Б."] [Black "Королёв Ю."] 1. c3-b4 1-0
[Event "Club"] [Black "R Longley"] [White "J. White"] 1. 12-16 1-0
"""


@pytest.fixture
def collection(path):
    path.write_text(GAMES, encoding="utf-8")
    return Collection(path)


SEARCHES = {
    "tinsley": [1, 2, 3, 4],
    "tinsley won": [1, 3],
    "TINS wins": [1, 3],
    "wins by tinsley": [1, 3],
    "tinsley lost": [2],
    "tinsley drew": [4],
    "tinsley black": [1],
    "tinsley as white": [2, 3, 4],
    "tinsley won as white": [3],
    "tinsley 1950 won": [3],
    "m tinsley": [1, 2, 3],
    "M.F. Tinsley won": [1, 3],
    "tinsley, j": [4],
    "long won": [2],
    "tinsley long": [1, 2],
    "tinsley vs long": [1, 2],
    "tinsley beat long": [1],
    "tinsley lost to long": [2],
    "white won": [3, 5, 6, 7],
    "black won ohio": [1, 2],
    "draw": [4],
    '"white" lost': [3, 8],
    "j white": [3, 8],
    "white as black": [3],
    "КОРОЛЕВ выиграл": [6],
    "королёв чёрными": [7],
    "иванов lost": [],
    "paxton 1950": [3],
    "russian": [6, 7],
    "0-1": [3, 5],
    "#2": [2],
    "fault": [5],
    "slip": [1],
    "better": [2],
    "новинка": [6],
    "comment tinsley": [5],
    'ohio comment: "a slip"': [1],
    "comment": [1, 2, 5, 6],
    "%": [1],
    "'; DROP TABLE games": [],
    "1. 11-15 23-19": [1, 4],
    "c3-d4": [6],
    "B:W19,21,22,24-32:B1-10,12,15": [1, 4],
    '[FEN "B:W19, 21, 22, 24-32:B1-10, 12, 15."] tinsley won': [1],
    "W:W21-32:B1-12": [6, 7],
}


def test_each_form_finds_its_games(collection):
    assert {typed: list(collection.find(typed).numbers) for typed in SEARCHES} == SEARCHES


def test_it_says_how_it_was_understood(collection):
    meanings = {
        "long lost as white 1946": 'that AA Long lost as White, with "1946" in a tag or comment',
        "tinsley won": 'that "tinsley" (4 names) won',
        "white won": "that White won",
    }
    assert {typed: collection.find(typed).meaning for typed in meanings} == meanings
    assert '"white" in quotes' in collection.find("white won").advice
    assert not collection.find("black won").advice


def test_a_fen_that_is_no_position_is_refused_with_its_cause(collection):
    with pytest.raises(GameError, match="two pieces stand on 22"):
        collection.find("W:W22:B22")
