"""Making checkers moves as a person would."""

from arcade.games.checkers.requests import Study
from engines.checkers import pdn
from engines.checkers.notation import parse_square


async def click_squares(person, *names):
    for name in names:
        box = person.view.board.table.grid.box(parse_square(str(name)))
        await person.click_board(box.x + box.width // 2, box.y + 1)


async def type_move(person, text):
    await person.press("slash")
    await person.type(text)


async def study(person, text, **how):
    """Open the first game of a PDN text."""
    person.open("checkers", "study", Study(pdn.read_text(text)[0], **how))
    await person.pilot.pause()
    return person.mode
