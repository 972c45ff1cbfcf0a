"""Annotating by keys and clicks, and taking games in and out."""

from textual import events

from arcade.games.checkers import SPEC
from arcade.games.checkers.requests import Study
from engines.checkers import pdn
from tests.arcade.games.checkers.moving import click_squares, study, type_move
from tests.pilot import at_the_arcade

BEFORE = b'[Event "One"]\r\n1. 11-15   23-19 *\r\n\r\n'
AFTER = b'\r\n\r\n[Event "Three"]\r\n1. 10-14 {odd   spacing} 24-19 *\r\n'
GAME = '[Event "Two"] 1. 11-15 23-19 (1... 22-18 2. 15x22) 2. 8-11 22-17 *'


def played(person):
    return person.screen.playthrough.texts[: person.screen.playthrough.cursor]


async def paste(person, text):
    person.app.post_message(events.Paste(text))
    await person.pilot.pause()
    await person.settle()


async def test_a_game_is_annotated_and_saved_back_and_the_others_keep_their_bytes(tmp_path):
    path = tmp_path / "club.pdn"
    path.write_bytes(BEFORE + GAME.encode() + AFTER)
    launch = SPEC.open_file(path, {})
    async with at_the_arcade("checkers", mode="library", launch=launch) as person:
        await person.until_sees("Three")
        await person.burst("down", "enter", ";", *"ход}", "enter")
        await person.until_sees("cannot hold }")
        await person.burst("backspace", "enter", "right", "!", "down", "enter")
        await person.click_text("22-18")
        await person.burst(";", *"[b]Best", "enter")
        await person.until_sees("[b]Best")
        await person.burst("P", "B", "down", "down", "up", "right", "D", "down", "enter")
        await person.burst("G", "enter", *"Ash", "enter", "down", "down", "enter", *"won", "enter")
        await person.until_sees("is not a result")
        await person.type("2-0")
        await person.burst("escape", "S", "enter")
        await person.until(lambda: person.view and not person.screen.unsaved())
    data = path.read_bytes()
    assert data.startswith(BEFORE) and data.endswith(AFTER)
    tags = '[Event "Two"] [Black "Ash"] [Result "1-0"]'
    moves = "{ход} 1. 11-15? 22-18 {[b]Best} (1... 23-19 2. 8-11) 2. 15x22 *"
    assert pdn.read_file(path)[1:2] == pdn.read_text(f"{tags} {moves}")


async def test_the_arrows_step_until_enter_gives_them_to_the_board():
    async with at_the_arcade() as person:
        await study(person, GAME)
        await person.burst("right", "right", "down", "right")
        assert played(person) == ["11-15", "22-18", "15x22"]
        await person.burst("up", "up", "enter", "enter", "right", "enter")
        assert len(played(person)) == 1 and person.sees("esc Step through the moves")
        await person.burst("left")
        assert len(played(person)) == 1
        await person.burst("escape", "left")
        assert played(person) == []
        await click_squares(person, 9, 13)
        await person.burst("left")
        assert played(person) == []


async def test_the_next_game_is_asked_for_only_once_leaving_is_agreed():
    steps = []

    def neighbour(step):
        steps.append(step)
        return Study(pdn.read_text(AFTER.decode())[0], neighbour=neighbour) if step > 0 else None

    async with at_the_arcade() as person:
        person.app.services.settings_file.set("checkers", "review", "quick")
        await study(person, GAME, neighbour=neighbour)
        await person.press("N")
        await person.until_sees("the first game of the list")
        await person.burst("f", "R")
        await type_move(person, "9-13")
        await person.until_sees("(not saved)")
        await person.press("n")
        await person.until_sees("are not saved")
        await person.press("enter")
        assert steps == [-1] and person.mode.name == "review"
        await person.burst("n", "down", "enter")
        await person.until_sees("Three")
        assert (steps, person.mode.name, person.view.board.flipped) == ([-1, 1], "study", True)
        await type_move(person, "9-13")
        await person.burst("n", "enter")
        assert steps == [-1, 1] and played(person) == ["9-13"]


async def test_a_game_is_pasted_onto_the_playing_screen_and_copied_whole():
    async with at_the_arcade("checkers", settings={"players": "people", "evaluation": False}) as person:
        await paste(person, f"{GAME}\n{GAME}")
        await person.until_sees("That is 2 games")
        await paste(person, GAME.replace(" 2.", "\n2."))
        await person.until_sees("├ 1... 22-18")
        await person.press("y")
        assert pdn.read_text(person.app.clipboard) == pdn.read_text(GAME)
        await person.press("q", "v")
        await paste(person, person.app.clipboard)
        await person.press("enter")
        await person.until(lambda: person.view and person.mode.name == "study")
        assert person.mode.scoresheet.as_pdn() == pdn.read_text(GAME)[0]
