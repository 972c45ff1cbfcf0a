from engines.checkers import Checkers, pdn
from engines.checkers.pdn.record import VariationPath

GAME = Checkers()


def walked(text):
    record = pdn.read_text(text)[0]
    return record, VariationPath.main_line(record)


def texts(record, path):
    return GAME.format_line(record.start, path.moves)


def played(record, path, index, text):
    state = record.start
    for move in path.moves[:index]:
        state = GAME.play(state, move)
    return path.playing(index, GAME.parse_move(state, text), keep_main_line=True)


def test_the_choices_of_a_ply_are_the_same_from_each_of_them():
    record, path = walked("1. 11-15 (1. 9-13 (1. 9-14) 22-18) (1. 10-14) 23-19 *")
    for choice in path.choices(0):
        assert [texts(record, each)[0] for each in choice.choices(0)] == ["11-15", "9-13", "9-14", "10-14"]


def test_a_known_move_enters_its_variation_and_adds_nothing():
    record, path = walked("1. 11-15 (1. 9-13 22-18) 23-19 *")
    before = pdn.write_text([record])
    assert texts(record, played(record, path, 0, "9-13")) == ["9-13", "22-18"]
    assert pdn.write_text([record]) == before


def test_new_moves_become_variations():
    record, path = walked("1. 11-15 23-19 *")
    played(record, played(record, path, 1, "22-18"), 2, "15x22")
    played(record, path, 2, "8-11")
    assert "1. 11-15 23-19 (1... 22-18 2. 15x22) (1... 23-19 2. 8-11) *" in pdn.write_text([record])


def test_going_on_from_the_end_again_finds_the_first_time():
    record, path = walked("1. 11-15 23-19 (1... 23-19 2. 8-11) *")
    assert texts(record, played(record, path, 2, "8-11")) == ["11-15", "23-19", "8-11"]
    played(record, path, 2, "9-14")
    assert "1. 11-15 23-19 (1... 23-19 2. 8-11 (2. 9-14)) *" in pdn.write_text([record])
