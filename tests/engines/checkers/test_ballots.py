from engines.checkers import openings


def test_the_shipped_file_has_each_position_three_plies_from_the_start_once():
    names = [ballot.name for ballot in openings.shipped_ballots()]
    assert names == [orders[0] for orders in openings.move_orders().values()] and len(names) == 216
    assert sum(map(len, openings.move_orders().values())) == 302  # perft 3


def test_an_opening_that_gives_a_man_away_is_not_playable():
    playable = {ballot.name for ballot in openings.playable()}
    assert {"11-15 23-19 8-11", "11-15 22-18 15x22"} <= playable
    assert not {"9-14 22-17 14-18", "9-13 22-18 13-17"} & playable
