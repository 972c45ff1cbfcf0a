import pytest

from engines.core import Limits, Progress
from engines.ricochet import rules, solutions
from engines.ricochet.solutions import shortest_solutions
from tests.engines.ricochet.boards import GAME, finishes, random_position


def slides_of(state, moves):
    slides = []
    for move in moves:
        slides.append((move.robot, *rules.path(state, move)))
        state = rules.play(state, move)
    return tuple(sorted(slides))


def travelled(slides):
    return sum(len(path) - 1 for _robot, *path in slides)


def every_solution(state, length):
    if length == 0:
        return [()] if rules.outcome(state) else []
    return [
        (move, *rest)
        for move in rules.moves(state)
        for rest in every_solution(rules.play(state, move), length - 1)
    ]


@pytest.mark.parametrize("barriers", [0, 4])
def test_the_list_is_what_trying_every_line_gives(barriers):
    several = 0
    for seed in range(150):
        state = random_position(seed, barriers)
        result = shortest_solutions(state, limits=Limits(depth=3 if len(state.cells) > 2 else 5))
        if result.status != "solved":
            continue
        expected = {slides_of(state, moves) for moves in every_solution(state, len(result.moves))}
        listed = [slides_of(state, line.moves) for line in result.lines]
        assert sorted(listed) == sorted(expected), seed
        assert [line.score for line in result.lines] == list(map(travelled, listed))
        assert [line.score for line in result.lines] == sorted(map(travelled, expected))
        several += len(listed) > 1
    assert several >= 5


def test_a_long_puzzle_lists_whole_solutions_the_least_travelled_first():
    state = GAME.parse("5ECB+42+73C95083+36")
    result = shortest_solutions(state)
    assert [line.score for line in result.lines] == [62, 62, 66, 66, 70, 71, 71, 71, 80]
    assert all(len(line.moves) == 15 and finishes(state, line.moves) for line in result.lines)
    assert result.moves == result.lines[0].moves


def test_a_capped_list_keeps_the_least_travelled(monkeypatch):
    monkeypatch.setattr(solutions, "MOST_SOLUTIONS", 5)
    result = shortest_solutions(GAME.parse("5ECB+42+73C95083+36"))
    assert [line.score for line in result.lines] == [62, 62, 66, 66, 70]


def test_listing_can_be_stopped():
    progress = Progress()
    progress.stop()
    result = shortest_solutions(GAME.parse("5ECB+42+73C95083+36"), progress=progress)
    assert (result.status, result.stopped_by, result.lines) == ("stopped", "request", ())
