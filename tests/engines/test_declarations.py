"""What a game's table of algorithms declares is what its searches do."""

import pytest

from engines.core import Limits
from engines.core.query import tuned_by
from engines.games import GAMES

# A game of Color Walk must be long enough for every stage of a strategy to have its turn.
STARTS = {
    "colorwalk": GAMES["colorwalk"].deal(series=1),
    "ricochet": GAMES["ricochet"].parse("D0B6+41+A93FAB15+92"),
}


@pytest.mark.parametrize(
    ("name", "algorithm"),
    [(name, algorithm) for name, game in GAMES.items() for algorithm in game.algorithms],
)
def test_a_search_heeds_what_it_is_tuned_by_and_ignores_what_tunes_the_others(name, algorithm):
    game = GAMES[name]
    start = STARTS.get(name) or game.deal(1)

    def work(setting, value):
        options = {"seed": 1} if name == "colorwalk" else {}
        options |= {"limits": Limits(depth=value)} if setting == "depth" else {setting: value}
        result = game.search(start, algorithm, **options)
        return result.moves, result.states

    settings = {"depth", *filter(None, (tuned_by(game, other) for other in game.algorithms))}
    heeded = [setting for setting in settings if work(setting, 1) != work(setting, 3)]
    assert heeded == list(filter(None, [tuned_by(game, algorithm)]))
