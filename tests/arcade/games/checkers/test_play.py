from arcade.games.checkers.settings import PRESETS
from engines.checkers import pdn
from engines.checkers.engine import tablebase
from engines.checkers.state import BLACK
from tests.arcade.games.checkers.moving import click_squares, type_move
from tests.headless import is_written
from tests.pilot import LARGE, at_the_arcade

DOUBLE_JUMP = "W:W22:B10,18"
TWO_ROUTES = "W:W30:B4,17,18,25,26"
TWO_PEOPLE = {"players": "people", "evaluation": False}


async def test_a_game_is_won_by_keys():
    async with at_the_arcade("checkers", "W:W26,32:B13") as person:
        await person.press("right", "left", "enter", "right", "left", "enter")
        await person.until(lambda: person.screen.playthrough.cursor == 2)
        assert person.screen.playthrough.texts == ["26-22", "13-17"]
        await person.press("enter", "enter")
        await person.until_sees("You win: Black has no pieces left.")


async def test_a_game_is_won_by_mouse_hop_by_hop():
    async with at_the_arcade("checkers", DOUBLE_JUMP, size=LARGE) as person:
        await person.until_sees("A capture is compulsory.")
        await click_squares(person, 22, 15)
        await person.until_sees("Jump from 15 to 6.")
        assert person.screen.playthrough.moves == []
        await click_squares(person, 6)
        await person.until_sees("You win")


async def test_a_typed_capture_is_animated_and_hops_made_by_hand_are_not_shown_again():
    async with at_the_arcade("checkers", "W:WKa1:Bc3,f6", speed=1) as person:
        screen, lengths = person.screen, []
        screen.animation.show = lambda motion, seconds: motion and lengths.append(seconds)
        board = person.view.board.widget
        size_in_play = board.size
        await type_move(person, "a1:d4:h8")
        await person.until_sees("You win")
        await person.press("u")
        await person.until(lambda: board.size == size_in_play and person.sees("Your move"))  # and is redrawn
        await click_squares(person, "a1", "d4", "h8")
        await person.until_sees("You win")
        assert lengths[0] == 2 * lengths[1] > 0


async def test_an_ambiguous_capture_asks_which_route():
    async with at_the_arcade("checkers", TWO_ROUTES, settings=TWO_PEOPLE) as person:
        await click_squares(person, 30, 14)
        await person.until_sees("Which route: 30x21x14 or 30x23x14?")
        assert not person.screen.is_modal and person.view.board.marks().targets == {21 - 1, 23 - 1}
        await click_squares(person, 23, 14)
        await person.until(lambda: person.sees("Black to move"))
        assert person.view.game.format(person.view.state) == "B:W14:B4,17,25"


async def test_the_engine_obeys_the_depth_in_the_pane():
    async with at_the_arcade("checkers", settings={"level": "club", "evaluation": False}) as person:
        screen = person.screen
        await person.press("o", "left")
        await person.until_sees("Depth 4. At this level it still makes some mistakes on purpose")
        assert person.sees("White Badger") and "Engine (Club, depth 4)" in person.mode.players()
        await person.press("escape")
        await type_move(person, "11-16")
        await person.until(lambda: screen.playthrough.cursor == 2)
        assert person.mode.engine.shown.progress.depth == PRESETS["club"]["depth"] - 1
        assert person.mode.level() == "English, Club, depth 4"


async def test_a_level_presets_the_engine_and_is_kept():
    async with at_the_arcade("checkers", settings={"level": "master", "evaluation": False}) as person:
        await person.press("o", "down", "right")
        await person.until_sees("White Kraken")
    async with at_the_arcade("checkers") as person:
        query = person.mode.tuning.query()
        assert (query.limits.depth, query.limits.time) == (None, PRESETS["champion"]["time"])
        assert query.options["tables"]


async def test_a_level_stored_before_there_was_a_book_keeps_its_name_and_opens_from_the_book():
    stored = {"level": "master", "depth": 10, "algorithm": "pvs", "time": 1, "noise": 0, "tables": True}
    async with at_the_arcade("checkers", settings=stored | {"evaluation": False}) as person:
        await type_move(person, "11-15")
        await person.until_sees("From its opening book")
        assert person.sees("White Owl") and "Engine (Master)" in person.mode.players()


async def test_the_opponent_remembers_its_last_search():
    async with at_the_arcade("checkers", settings={"level": "expert", "evaluation": False}) as person:
        await type_move(person, "11-15")
        await person.until(lambda: person.screen.playthrough.cursor == 2)
        search = person.mode.engine.shown
        assert search.query.run().states < 0.7 * search.progress.states


async def test_two_engines_play_to_the_end():
    async with at_the_arcade(
        "checkers", "W:W26,32:B13", settings={"players": "engines", "level": "expert"}
    ) as person:
        await person.until_sees("White wins: Black")


async def test_the_person_sits_at_the_bottom_and_can_flip():
    async with at_the_arcade("checkers", settings={"variant": "russian", "players": "second"}) as person:
        screen = person.screen
        await person.until(lambda: screen.playthrough.cursor == 1)
        assert (person.view.board.flipped, person.view.state.turn) == (True, BLACK)
        await person.press("f")
        assert not person.view.board.flipped


async def test_a_forced_win_is_announced_and_the_tables_are_asked_for(monkeypatch, tables_asked_for):
    monkeypatch.setattr(tablebase, "is_built", lambda variant: False)
    async with at_the_arcade("checkers", "W:W26,32:B13") as person:
        await person.until_sees("White wins in 2")
        assert person.view.board.white_share() == 1
        assert set(tables_asked_for) == {"english"}


async def test_a_resigned_game_is_saved_as_pdn(tmp_path):
    async with at_the_arcade("checkers", settings={"evaluation": False}) as person:
        await person.press("enter", "enter")
        await person.until(lambda: person.screen.playthrough.cursor == 2)
        await person.press("g", "down", "enter")
        await person.until_sees("Biscuit wins: Black resigned.")
        await person.press("S")
        await person.type(str(tmp_path / "game.pdn"))
        await person.until(lambda: is_written(tmp_path / "game.pdn"))
    (record,) = pdn.read_file(tmp_path / "game.pdn")
    assert (record.black, record.white, record.result, len(record.moves)) == (
        "You",
        "Engine (Casual)",
        "0-1",
        2,
    )


async def test_the_engine_takes_a_draw_only_when_it_is_not_winning():
    async with at_the_arcade("checkers", "W:W29,30:B1-12") as person:
        await person.press("D")
        await person.until_sees("Biscuit declines the draw.")
        await person.press("v")
        await person.type("W:W21-32:B3,4")
        await person.press("D")
        await person.until_sees("A draw: by agreement.")


async def test_the_expected_line_is_shown_only_when_it_is_asked_for():
    async with at_the_arcade("checkers", "W:W26,32:B13", size=LARGE) as person:
        await person.until_sees("White wins in 2")
        assert not person.sees("26-22")
        await person.press("i")
        await person.until_sees("Expects 26-22")
        await type_move(person, "26-22")
        await person.until_sees("White wins in 1")
        assert not person.sees("22x13")
        await type_move(person, "22x13")
        await person.until(lambda: person.mode.saved and person.mode.saved.result)
        assert person.mode.saved.assisted


async def test_a_square_that_the_chosen_piece_cannot_reach_says_where_it_can_go():
    async with at_the_arcade("checkers", settings={"variant": "russian"}) as person:
        await click_squares(person, 22, 15)
        await person.until_sees("The piece on c3 can go to b4 or d4, not e5.")
        await click_squares(person, 18)
        await person.until(lambda: person.screen.playthrough.texts[:1] == ["c3-d4"])
