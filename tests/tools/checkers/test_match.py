from itertools import islice

import pytest

from engines.checkers import Checkers
from engines.core import Limits, Line
from tests.engines.checkers.boards import GAME
from tools.checkers.__main__ import main
from tools.checkers.match import (
    SPRT_BOUND,
    EnginePlayer,
    MatchScore,
    Seat,
    openings,
    play_game,
    sharp_openings,
)


@pytest.mark.parametrize(
    ("player", "cause"),
    [("wizard", "unknown player"), ("pvs,depth=0", "depth must be"), ("pvs,weights=none", "not a file of")],
)
def test_a_bad_player_is_refused_in_one_line(player, cause):
    with pytest.raises(SystemExit, match=cause):
        main(["match", "english", player, "pvs"])


def test_openings_differ_and_follow_their_seed():
    chosen = list(islice(openings("english", 1), 40))
    assert len(set(chosen)) == 40
    assert chosen[0] == next(openings("english", 1)) != next(openings("english", 2))


def test_the_margin_comes_from_the_pairs():
    assert str(MatchScore([1, 0, 1, 0, 0.5, 0.5])) == "+2 =2 -2: 50.0% ± 0.0%"
    assert str(MatchScore([1, 1, 0.5, 0.5])) == "+2 =2 -0: 75.0% ± 49.0%"


def test_a_player_that_overruns_is_brought_back_to_its_share(monkeypatch):
    class Greedy:
        clock = 0.0

        def choose(self, state, seconds):
            self.clock += 3 * seconds
            return Line(moves=(), score=0)

    seat = Seat(Greedy(), 0.1)
    monkeypatch.setattr("time.process_time", lambda: seat.player.clock)
    for _ in range(4000):
        seat.choose(GAME.deal())
    assert seat.used / seat.moves == pytest.approx(0.1, rel=0.02)


def test_the_sequential_test_weighs_the_pairs_and_waits_for_enough():
    level, ahead = [1, 0.5, 0, 0.5], [1, 0.5, 1, 0.5, 0, 0.5, 0.5, 0.5]
    assert MatchScore(ahead * 7).log_likelihood_ratio(20) == 0
    assert (
        0
        < MatchScore(ahead * 10).log_likelihood_ratio(20)
        < SPRT_BOUND
        < MatchScore(ahead * 50).log_likelihood_ratio(20)
    )
    # 200 pairs with a variance of 1/16, against a hoped-for 52.875%: 200 * 0.02875 * -0.014375 * 16.
    assert MatchScore(level * 100).log_likelihood_ratio(20) == pytest.approx(-1.323, abs=0.001)
    assert MatchScore([0.5] * 200).log_likelihood_ratio(20) < -SPRT_BOUND


@pytest.mark.parametrize(
    ("players", "verdict"), [(["pvs", "beginner"], "passed"), (["beginner", "pvs"], "failed")]
)
def test_a_sequential_match_stops_at_its_verdict(players, verdict, capsys, monkeypatch):
    monkeypatch.setattr("tools.checkers.match._FEWEST_PAIRS", 4)
    players = [f"{name},depth=2" for name in players]
    main(["match", "english", *players, "--sprt", "100", "--pairs", "500", "--adjudicate"])
    lines = capsys.readouterr().out.splitlines()
    assert f"SPRT: {verdict}" in lines and len(lines) < 15


@pytest.mark.parametrize(("black_score", "ends_early"), [(-29_990, True), (0, False)])
def test_a_game_is_adjudicated_only_when_both_players_agree(black_score, ends_early):
    class Claiming:
        def __init__(self, score):
            self.score = score

        def choose(self, state, seconds):
            return Line(
                moves=GAME.moves(state)[:1], score=self.score, verdict="win" if self.score > 0 else None
            )

    seats = [Seat(Claiming(29_990)), Seat(Claiming(black_score))]
    points = play_game(GAME.deal(), seats, adjudicate=True)
    assert (points == 1 and seats[0].moves < 5) == ends_early


def test_sharp_openings_leave_one_side_ahead_but_not_winning():
    for opening in islice(sharp_openings("english", 1), 3):
        assert 10 < abs(GAME.search(opening, limits=Limits(depth=10)).score) < 100


def test_a_constant_given_to_a_player_changes_its_search(monkeypatch):
    counts, search = [], Checkers.search

    def counted(*arguments, **options):
        counts.append((result := search(*arguments, **options)).states)
        return result

    monkeypatch.setattr(Checkers, "search", counted)
    for description in ("pvs,depth=10", "pvs,depth=10,reduction=1"):
        EnginePlayer(description).choose(GAME.deal(), None)
    assert counts[1] > 1.5 * counts[0]
