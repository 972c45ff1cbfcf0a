from arcade.lab.compare.screen import CompareScreen
from tests.pilot import at_the_arcade


async def test_the_lab_is_one_key_from_a_game_and_starts_from_its_position():
    async with at_the_arcade("tictactoe", "XOX/OX./O..") as person:
        await person.press("L")
        await person.until_sees("from the position in your game")
        await person.press("2")
        await person.until_sees("minimax: 5 leaves")
        await person.press("q", "1", "enter")
        await person.until_sees("Done in")
        assert [position.state.cells for position in person.screen.comparison.positions] == ["XOXOX.O.."]


async def test_from_the_menu_a_game_and_a_tool_are_chosen_by_mouse():
    async with at_the_arcade() as person:
        await person.press("L")
        await person.click_text("Ricochet Robots")
        await person.click_text("Race algorithms")
        await person.until(lambda: isinstance(person.screen, CompareScreen))
        assert person.screen.game.name == "ricochet"
