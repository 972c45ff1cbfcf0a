from itertools import combinations, pairwise

import pytest
from hypothesis import given

from arcade.games import spec_of
from arcade.games.colorwalk.palette import ORIGINAL, colours_of
from arcade.lab.tree.drawing import whole_tree
from arcade.lab.tree.flights import FlightsScreen
from arcade.lab.tree.position import PositionScreen
from arcade.lab.tree.textbook import TextbookScreen
from engines.games import GAMES
from engines.tracing.textbook import textbook_tree
from tests.arcade.lab.screens import at_the_lab_screen
from tests.engines.tracing.trees import outlines

CROWN_OR_MAN = "W:W5,7,25:B13,21"


async def test_the_textbook_tree_steps_to_its_end():
    async with at_the_lab_screen(TextbookScreen) as person:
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
    async with at_the_lab_screen(TextbookScreen) as person:
        await person.press("end")
        await person.click_text("1 3 5", offset=4)
        await person.type("100")
        await person.until_sees("from -99 to 99, not '100'")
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
    boxes = whole_tree(textbook_tree().root, (width, 15), lambda node: 4 if node.children else digits).boxes
    leaves = [box for node, box in boxes.items() if not node.children]
    assert leaves[0].x >= 0 and leaves[-1].x + leaves[-1].width <= width
    assert all(left.x + left.width < right.x for left, right in combinations(leaves, 2))


@given(outlines)
def test_a_tree_of_any_shape_is_laid_out_in_order_with_no_overlap(outline):
    root = textbook_tree(outline).root
    boxes = whole_tree(root, (300, 24), lambda node: len(node.label) or 4).boxes
    for level in root.levels():
        row = [boxes[node] for node in level]
        assert row[0].x >= 0 and row[-1].x + row[-1].width <= 300
        assert all(left.x + left.width < right.x for left, right in pairwise(row))


async def test_the_textbook_tree_takes_another_shape_and_gives_the_old_one_back():
    async with at_the_lab_screen(TextbookScreen) as person:
        await person.press("end", "e")
        await person.type("[[3 5] [2 [9 1]")
        await person.until_sees("a [ is never closed")
        await person.type("[[3 5] [2 [9 1]]]")
        await person.until_sees("Max plays A, which is worth 3. The search looked at 3 of the 5 leaves.")
        await person.press("}", "]")
        await person.until_sees("minimax: 81 leaves")
        assert person.sees("Only a part fits")
        await person.press("]")
        await person.until_sees("make 243 leaves")
        await person.press("u", "u")
        await person.until_sees("minimax: 5 leaves")


async def test_a_game_tree_shows_each_nodes_board_and_deepens_to_its_cap():
    async with at_the_lab_screen(PositionScreen, "checkers") as person:
        await person.until_sees("the start")
        await person.press("down", "right")
        await person.until_sees("after 18-15")
        await person.press("enter")
        await person.until_sees("Suppose White plays 18-15.")
        await person.press("end")
        await person.until_sees("White plays 18-15, which is worth +1.")
    start = spec_of("tictactoe").game.deal(size=4)
    async with at_the_lab_screen(PositionScreen, "tictactoe", start) as person:
        await person.until_sees("minimax: 3,360 leaves")
        await person.press("down", "left")
        await person.until_sees("after d1")  # the last of 16, which do not fit at once
        assert any(" d1 " in line[:52] for line in person.lines())
        await person.press("]")
        await person.until_sees("cap of 20,000 nodes")
        assert person.screen.depth == 3


async def test_the_puzzle_viewer_shows_its_orders_the_frontier_and_the_bounds():
    async with at_the_lab_screen(PositionScreen, "ricochet") as person:
        await person.click_text("iterative deepening")
        await person.until_sees("Round 1 opens the start")
        await person.click_text("breadth-first")
        await person.press("space")
        await person.until_sees("the oldest state in the frontier")
        assert person.sees(f"Frontier {person.screen.step.counts.frontier}")
        board = person.screen.query_one("#node-board")
        plain = str(board.canvas)
        await person.press("w")
        assert str(board.canvas).count("2") > plain.count("2") + 3
        await person.press("a", "a", "end")
        await person.until_sees("Solved in 4 moves, after opening 16 states.")
        await person.press("m")
        await person.until_sees("Every node, depth by depth")


async def test_the_settings_say_what_they_bought_and_are_kept():
    async with at_the_lab_screen(FlightsScreen) as person:
        await person.until_sees("equal to the shortest")
        await person.press("o", "left")
        await person.until_sees("endless")
        await person.press("escape", "end")
        await person.until_sees("The search itself would")
        await person.press("o", "left", "o")
        await person.until_sees("It opens 9 states: the settings saved 19")
        assert person.sees("It finds 2,430 miles: 660 over the shortest")
        await person.press("q")
        await person.app.push_screen(FlightsScreen())
        await person.until_sees("Depth-first memory: global")
        await person.press("o", "r", "o")
        await person.until_sees("equal to the shortest")


async def test_the_map_shows_the_route_under_study_and_each_measure_has_its_own():
    async with at_the_lab_screen(FlightsScreen) as person:
        await person.click_text("A*")
        assert not person.sees("━750━")
        await person.press("end")
        await person.until_sees("━750━")
        await person.click_text("price")
        await person.until_sees("Solved in $300")
        assert person.sees("━70━") and not person.sees("━120━")
        await person.press("n")
        await person.until(lambda: person.screen.trace_tabs)
        trip = person.screen.trip
        assert person.screen.trace.line[-1] == trip.goal and person.sees(f"[{trip.goal}]")


async def test_color_walks_picks_are_shown_in_their_colours_with_their_digits():
    async with at_the_lab_screen(PositionScreen, "colorwalk") as person:
        await person.until_sees("Open the start")
        screen, papers = person.screen, colours_of(ORIGINAL, person.screen.theme)
        for node in screen.step.node.children:
            box = screen.placement.boxes[node]
            cell = screen.tree_view.canvas.rows[box.y][box.middle]
            assert (cell.glyph, cell.paper) == (node.label, papers[int(node.label) - 1])


async def test_the_worth_of_a_king_changes_the_move():
    async with at_the_lab_screen(PositionScreen, "checkers", GAMES["checkers"].parse(CROWN_OR_MAN)) as person:
        await person.until_sees("the start")
        usual = person.screen.trace.line[0]
        await person.press("o", "down", "left", "left")
        await person.until(lambda: person.screen.trace.line[0] != usual)
        await person.until_sees("King: 1.5")
        row = ["+1.5", "25-22", usual]
        await person.until(
            lambda: [line.split()[2:5] for line in person.lines() if line.startswith(" minimax ")] == [row]
        )


@pytest.mark.parametrize(
    ("name", "position", "sentence"),
    [
        ("tictactoe", "XXX/OO./...", "The game is over"),
        ("colorwalk", "2x2:....", "Solved in 0 moves"),
    ],
)
async def test_a_finished_position_is_a_tree_of_one_node(name, position, sentence):
    async with at_the_lab_screen(PositionScreen, name, GAMES[name].parse(position)) as person:
        await person.until(lambda: person.screen.trace_tabs)
        await person.press("down", "left", "end")
        await person.until_sees(sentence)
