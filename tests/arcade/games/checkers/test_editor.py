from arcade.games.checkers.playing.views import PlayView
from tests.arcade.games.checkers.moving import click_squares
from tests.pilot import at_the_arcade


async def test_a_position_is_set_up_by_keys_and_mouse_and_played():
    async with at_the_arcade("checkers", mode="editor") as person:
        await person.press("n")
        await person.until_sees("The board is empty.")
        await person.press("enter", "m")
        await person.click_text("Black king")
        await click_squares(person, 5, 6, 6)
        await person.until_sees("W:W22:BK5")
        await person.press("t")
        await person.until(lambda: isinstance(person.view, PlayView))
        assert person.view.game.format(person.view.state) == "W:W22:BK5"
        assert person.sees("Your move, as White.")


async def test_an_impossible_position_is_explained_and_cannot_be_played():
    async with at_the_arcade("checkers", mode="editor") as person:
        editor = person.screen
        await click_squares(person, 18)
        await person.until_sees("White has 13 pieces; the most is 12.")
        await person.press("u")
        await click_squares(person, 21, 1)
        await person.until_sees("White's man on 1 is on its crowning row")
        await person.press("t", "a")
        assert person.screen is editor and person.sees("crowning row")


async def test_the_editor_opens_on_the_position_of_a_game():
    async with at_the_arcade("checkers", "W:Wc3,Kd4:Bf8", settings={"evaluation": False}) as person:
        await person.press("E", "c")
        assert person.sees("Russian rules")
        assert person.app.clipboard == "W:Wc3,Kd4:Bf8"


async def test_analysing_a_game_by_way_of_the_editor_counts_as_help():
    async with at_the_arcade("checkers", settings={"evaluation": False}) as person:
        game = person.mode
        await person.press("E", "f")
        assert not game.assisted
        await person.press("a")
        assert game.assisted
