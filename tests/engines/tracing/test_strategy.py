import pytest

from engines.colorwalk import ColorWalk, rules
from engines.core import IllegalMoveError, Progress
from engines.tictactoe import TicTacToe
from engines.tracing.strategy import LONGEST_LINE, trace_strategy
from engines.tracing.trace import Status

COLORWALK, TICTACTOE = ColorWalk(), TicTacToe()
BOARD = COLORWALK.deal(1, columns=6, rows=5)


def greedy(state):
    return max(COLORWALK.moves(state), key=lambda colour: rules.gain(state, colour))


def test_a_strategys_line_shows_the_moves_passed_over_at_each_step():
    trace = trace_strategy(COLORWALK, BOARD, greedy)
    assert trace.line == list(map(str, rules.greedy_line(BOARD))) and trace.value == len(trace.line)
    for index, step in enumerate(trace.steps[1:-1], start=1):
        others = [node for node in step.node.parent.children if node is not step.node]
        assert [trace.mark_at(node, index).status for node in others] == [Status.SKIPPED] * 4
        assert {trace.mark_at(node, index - 1).status for node in others} == {Status.UNSEEN}


def test_a_strategy_plays_both_sides_of_a_duel():
    trace = trace_strategy(TICTACTOE, TICTACTOE.deal(), lambda state: TICTACTOE.moves(state)[0])
    assert [step.sentence[:7] for step in trace.steps[1:3]] == ["X plays", "O plays"]
    assert (len(trace.line), trace.is_complete, trace.value) == (7, True, None)


def test_a_strategy_that_never_finishes_ends_at_the_limit_or_when_stopped():
    trace, stopped = trace_strategy(COLORWALK, BOARD, lambda state: 1), Progress()
    assert (len(trace.line), trace.is_complete, trace.value) == (LONGEST_LINE, False, None)
    stopped.stop()
    assert trace_strategy(COLORWALK, BOARD, greedy, stopped).line == []


def test_an_illegal_move_is_named():
    with pytest.raises(IllegalMoveError, match="chose 7, which is not legal as move 1"):
        trace_strategy(COLORWALK, BOARD, lambda state: 7)
