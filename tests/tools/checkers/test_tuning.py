from engines.checkers.engine.constants import SearchConstants
from tools.checkers import tuning


def test_a_constant_moves_to_where_games_are_won_and_the_others_stay(monkeypatch):
    shipped = SearchConstants()

    def play_pair(opening, first, second, rng, adjudicate):
        misses = [abs(seat.player._game._constants.reduction - 40) for seat in (first, second)]
        return [0.5 + (misses[1] - misses[0]) / 100] * 2

    monkeypatch.setattr(tuning, "play_pair", play_pair)
    monkeypatch.setattr(tuning, "sharp_openings", lambda *_: iter(range(400)))
    *_, tuned = tuning.tune("english", 0.01, 400, seed=1)
    assert abs(tuned.reduction - 40) < 4 < abs(shipped.reduction - 40)
    assert abs(tuned.history_bonus / shipped.history_bonus - 1) < 0.2
