from itertools import combinations

import pytest

from arcade.games import cabinet_of
from arcade.lab.tree.layout import whole_tree
from arcade.lab.tree.position import PositionScreen
from arcade.lab.tree.textbook import TextbookScreen
from engines.games import GAMES
from engines.tracing.game_trees import textbook_tree
from tests.arcade.lab.benches import at_the_bench


async def test_the_textbook_tree_steps_to_its_end():
    async with at_the_bench(TextbookScreen) as person:
        await person.press("space", "space", "space")
        await person.until_sees("Leaf A1a is worth 8.")
        await person.press("pagedown")
        await person.until_sees("Min already has a move worth 8")
        assert person.sees("shut")
        await person.press("pagedown", "pagedown", "p")
        await person.until_sees("Max plays B, which is worth 5. The search looked at 16 of the 27 leaves.")
        await person.click_text("minimax")
        await person.until_sees("looked at all 27 leaves")


async def test_the_textbook_leaves_can_be_edited():
    async with at_the_bench(TextbookScreen) as person:
        await person.press("end")
        await person.click_text("1 3 5", offset=4)
        await person.type("100")
        await person.until_sees("from -9 to 99, not '100'")
        await person.type("6")
        await person.until_sees("which is worth 6.")
        await person.press("e")
        await person.type(" ".join(map(str, range(27))))
        await person.until_sees("Max plays C, which is worth 20.")
        await person.press("s")
        await person.until_sees("11 of the 27")


@pytest.mark.parametrize("digits", [1, 2])
@pytest.mark.parametrize("width", [80, 107, 120, 200])
def test_all_27_leaves_fit_with_room_between_them(width, digits):
    boxes = whole_tree(textbook_tree().root, width, 15, lambda leaf: digits).boxes
    leaves = [box for node, box in boxes.items() if not node.children]
    assert leaves[0].x >= 0 and leaves[-1].x + leaves[-1].width <= width
    assert all(left.x + left.width < right.x for left, right in combinations(leaves, 2))


async def test_a_game_tree_shows_each_nodes_board_and_deepens_to_its_cap():
    async with at_the_bench(PositionScreen, "checkers") as person:
        await person.until_sees("the start")
        await person.press("down", "right")
        await person.until_sees("after 18-15")
        await person.press("enter")
        await person.until_sees("Suppose White plays 18-15.")
        await person.press("end")
        await person.until_sees("White plays 18-15, which is worth +1.")
    start = cabinet_of("tictactoe").game.deal(size=4)
    async with at_the_bench(PositionScreen, "tictactoe", start) as person:
        await person.until_sees("minimax: 3,360 leaves")
        await person.press("down", "left")
        await person.until_sees("after d1")  # the last of 16, which do not fit at once
        assert any(" d1 " in line[:52] for line in person.lines())
        await person.press("]")
        await person.until_sees("cap of 20,000 nodes")
        assert person.screen.depth == 3


async def test_the_puzzle_viewer_shows_four_orders_the_frontier_and_the_bounds():
    async with at_the_bench(PositionScreen, "ricochet") as person:
        await person.until_sees("Round 1 opens the start")
        await person.click_text("breadth-first")
        await person.press("space")
        await person.until_sees("the oldest state in the frontier")
        assert person.sees(f"Frontier {person.screen.step.counts.frontier}")
        board = person.screen.query_one("#node-board")
        plain = str(board.canvas)
        await person.press("w")
        assert str(board.canvas).count("2") > plain.count("2") + 10
        await person.press("a", "a", "end")
        await person.until_sees("Solved in 4 moves, after opening 24 states.")
        await person.press("m")
        await person.until_sees("Every node, depth by depth")


@pytest.mark.parametrize(
    ("name", "position", "sentence"),
    [
        ("tictactoe", "XXX/OO./...", "The game is over"),
        ("colorwalk", "2x2:....", "Solved in 0 moves"),
    ],
)
async def test_a_finished_position_is_a_tree_of_one_node(name, position, sentence):
    async with at_the_bench(PositionScreen, name, GAMES[name].parse(position)) as person:
        await person.until(lambda: person.screen.traces)
        await person.press("down", "left", "end")
        await person.until_sees(sentence)
