"""Makes the manual's pictures from the real app: `python -m scripts.screenshots [NAME...]`.

Each scene starts at the menu, with no saved games or settings, and presses the keys that a player would.
"""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from textual.strip import Strip

from arcade.referee.launch import Launch
from engines.checkers import Checkers
from engines.core import Limits
from engines.games import GAMES
from scripts.pictures import picture_of, save_animation, save_picture, screen_of
from tests.pilot import LARGE, SMALL, Person, at_the_arcade

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"
ANIMATION = "arcade"
Scene = Callable[[Person], Awaitable[None]]
SCENES: dict[str, tuple[Scene, tuple[int, int]]] = {}

_MENU_ORDER = list(GAMES)
_HARD_PUZZLE = "5ECB+42+73C95083+36"
# The game, its seed and pace, and what the screen says when enough has been shown.
_WATCHED = (
    ("ricochet", 7, 1000, "Solved in"),
    ("colorwalk", 5, 1000, "Solved in"),
    ("checkers", 1, 1000, "White is looking 2"),
)
_FRAME_SECONDS, _LAST_FRAME_SECONDS = 0.08, 1.5
_MOST_FRAMES = 500


def scene(name: str, size: tuple[int, int] = SMALL) -> Callable[[Scene], Scene]:
    """Register the steps that lead to the picture NAME.png."""

    def register(steps: Scene) -> Scene:
        SCENES[name] = (steps, size)
        return steps

    return register


@asynccontextmanager
async def _new_player(*game: str, **how: Any) -> AsyncIterator[Person]:
    with TemporaryDirectory() as home, patch.dict(os.environ, ARCADE_HOME=home), chdir(home):
        async with at_the_arcade(*game, speed=1, is_whole=True, **how) as person:
            yield person


async def _choose(person: Person, game: str, entry: str, opponent: str = "") -> None:
    await person.choose_in_the_menu(game, entry)
    if opponent:
        await person.click_text(opponent)
        await person.until(lambda: person.view)


async def _take_help(person: Person, key: str) -> None:
    await person.press(key)
    if person.sees("Take help?"):
        await person.press("down", "enter")


async def _answer(person: Person, key: str, text: str) -> None:
    """Press a key that asks for text, and give it."""
    await person.press(key)
    await person.type(text)


@scene("menu")
async def _menu(person: Person) -> None:
    await person.until_sees("Your records")


@scene("opponents")
async def _opponents(person: Person) -> None:
    await _choose(person, "checkers", "New game")
    await person.until_sees("Choose your opponent")


@scene("result")
async def _result(person: Person) -> None:
    await _choose(person, "colorwalk", "Play step 1")
    await person.press("1", "2")
    await person.until_sees("Next step")
    await person.until(lambda: person.view.board.celebrated is None)


@scene("depth")
async def _depth(person: Person) -> None:
    await _choose(person, "checkers", "New game", "Biscuit")
    await person.press("right_square_bracket")
    await person.until_sees("What depth buys")
    await person.pilot.pause(3)  # for the table to fill


@scene("tictactoe")
async def _tictactoe(person: Person) -> None:
    await _choose(person, "tictactoe", "New game", "Sage")
    await _answer(person, "v", "XO./.../...")
    await _take_help(person, "V")
    await person.until_sees("win in")


async def _series_board(person: Person) -> None:
    await person.press("b")
    await person.click_text("A board of the series")
    await person.type("1")


@scene("colorwalk", LARGE)
async def _colorwalk(person: Person) -> None:
    await _choose(person, "colorwalk", "New game")
    await _series_board(person)
    await person.until(lambda: person.mode.par.is_proven)
    await person.press(*map(str, person.mode.par.best_line[:16]))
    await person.until(lambda: not person.view.board.motion)


@scene("colorwalk-race", LARGE)
async def _colorwalk_race(person: Person) -> None:
    await _choose(person, "colorwalk", "Race a rival", "Gobble")
    await _series_board(person)
    for pick in "12345" * 4:
        await person.press(pick)
        await person.pilot.pause(0.5)


@scene("ricochet", LARGE)
async def _ricochet(person: Person) -> None:
    await _choose(person, "ricochet", "New puzzle")
    await _answer(person, "v", _HARD_PUZZLE)
    await person.until(lambda: person.mode.par.is_proven)
    for move in person.mode.par.result.moves:
        await _answer(person, "slash", str(move))
    await person.until_sees("Streak")
    await person.until(lambda: person.view.board.celebrated is None)


@scene("ricochet-match")
async def _ricochet_match(person: Person) -> None:
    await _choose(person, "ricochet", "Full match", "Rusty")
    await person.press("enter")
    await person.until_sees("Get ")
    await person.press("9", "enter")


@scene("ricochet-quarters")
async def _ricochet_quarters(person: Person) -> None:
    await _choose(person, "ricochet", "Solve my board")
    await person.until_sees("Which red target")
    await person.press("1")


@scene("ricochet-chips")
async def _ricochet_chips(person: Person) -> None:
    await _choose(person, "ricochet", "Solve my board")
    await person.until_sees("Which red target")
    await person.press(*"11213141", "enter")
    await _answer(person, "slash", "e15 c3 k9 p1")
    await person.press("enter")
    await person.until_sees("7/7")


@scene("checkers", LARGE)
async def _checkers(person: Person) -> None:
    await _choose(person, "checkers", "New game", "Biscuit")
    for _ in range(6):
        await person.until_sees("Your move")
        game, state = person.mode.game, person.mode.state
        await _answer(
            person, "slash", game.format_move(state, game.search(state, limits=Limits(depth=12)).best)
        )
    await person.until_sees("Your move")


@scene("checkers-problem")
async def _checkers_problem(person: Person) -> None:
    await _choose(person, "checkers", "Problems")
    await person.until_sees("to play and win")


def _engine_game(seed: int) -> str:
    """The PDN of a game between a shallow search and a deeper one."""
    game, depths = Checkers(), (3, 5) if seed % 2 else (5, 3)
    state, moves = game.deal(), []
    while not (outcome := game.outcome(state)):
        limits = Limits(depth=depths[game.turn(state)])
        options = {"purpose": "play", "book": True, "noise": 60, "seed": 1000 * seed + len(moves)}
        move = game.search(state, limits=limits, **options).best
        moves.append(game.format_move(state, move))
        state = game.play(state, move)
    result = {None: "1/2-1/2", 0: "0-1", 1: "1-0"}[outcome.winner]
    players = "".join(f'[{side} "Depth {depth}"]' for side, depth in zip(game.sides, depths, strict=True))
    return f'[Event "Engine match"]{players}[Result "{result}"]\n{" ".join(moves)} {result}\n'


async def _open_collection(person: Person, games: int) -> None:
    Path("engines.pdn").write_text("\n".join(map(_engine_game, range(games))), encoding="utf-8")
    await _choose(person, "checkers", "Open a PDN file")
    await person.type("engines.pdn")
    await person.until_sees(f"{games} games")


@scene("checkers-collection")
async def _checkers_collection(person: Person) -> None:
    await _open_collection(person, 60)
    await _answer(person, "slash", "11-15")


@scene("checkers-study", LARGE)
async def _checkers_study(person: Person) -> None:
    """A game of a collection, with a comment, a variation and the explorer."""
    await _open_collection(person, 60)
    await person.press("enter", "X")
    await person.until_sees("Play ")
    await person.press("down", "right")
    await _answer(person, "semicolon", "Another way to open. See how it has scored.")
    await person.until_sees("Play ")


@scene("checkers-review", LARGE)
async def _checkers_review(person: Person) -> None:
    await _open_collection(person, 2)
    await person.press("enter", "R")
    await person.until_sees("Reviewing")
    await person.until(lambda: not person.sees("Reviewing"))
    await person.press("m", "m")


async def _open_lab(person: Person, key: str, game: str = "tictactoe") -> None:
    """Open one of the lab's four screens."""
    await person.press("L", *["tab"] * _MENU_ORDER.index(game), key)


async def _trace(person: Person, *keys: str) -> None:
    for key in keys:
        await person.until_sees("▶ Play")
        await person.pilot.pause(0.3)
        await person.press(key)


async def _compare(person: Person) -> None:
    await person.press("r")
    await person.until_sees("Done in")


@scene("lab-textbook")
async def _lab_textbook(person: Person) -> None:
    await _open_lab(person, "3")
    await _trace(person, *["pagedown"] * 4)


@scene("lab-tree", LARGE)
async def _lab_tree(person: Person) -> None:
    await _open_lab(person, "2", "checkers")
    await _trace(person, *["pagedown"] * 4)


@scene("lab-puzzle", LARGE)
async def _lab_puzzle(person: Person) -> None:
    await _open_lab(person, "2", "ricochet")
    await _trace(person, *"aaaa", "w", *["space"] * 12)


@scene("lab-flights")
async def _lab_flights(person: Person) -> None:
    await _open_lab(person, "4")
    await _trace(person, *"aaaa", "b", "end")


@scene("lab-colorwalk")
async def _lab_colorwalk(person: Person) -> None:
    await _open_lab(person, "1", "colorwalk")
    await _compare(person)


@scene("lab-ladder")
async def _lab_ladder(person: Person) -> None:
    await _open_lab(person, "1", "ricochet")
    await _compare(person)


@scene("lab-depths")
async def _lab_depths(person: Person) -> None:
    await _open_lab(person, "1")
    await _compare(person)


async def _take_picture(name: str) -> None:
    steps, size = SCENES[name]
    async with _new_player(size=size) as person:
        await steps(person)
        await person.pilot.pause(1)  # for the last animation to end
        save_picture(person.app, FOLDER / f"{name}.png")


async def _film_watch() -> None:
    """In real time: each frame is shown for as long as it took to come."""
    frames: list[tuple[list[Strip], float]] = []
    for game, seed, pace, last_words in _WATCHED:
        launch = Launch(options={"seed": seed})  # no key sets a seed
        async with _new_player(
            game, mode="watch", launch=launch, settings={"pace": pace}, size=LARGE
        ) as person:
            await person.until_sees("Searching")
            while not person.sees(last_words):
                assert len(frames) < _MOST_FRAMES, f"Watch never said {last_words!r}"
                began = time.monotonic()
                await asyncio.sleep(_FRAME_SECONDS)
                frames.append((screen_of(person.app), time.monotonic() - began))
            await asyncio.sleep(0.5)
            frames.append((screen_of(person.app), _LAST_FRAME_SECONDS))
    save_animation([(picture_of(screen), seconds) for screen, seconds in frames], FOLDER / f"{ANIMATION}.gif")


async def main(names: list[str]) -> None:
    known = [*SCENES, ANIMATION]
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"no picture is called {unknown[0]} (known: {', '.join(known)})")
    for name in names or known:
        print(name, flush=True)
        await (_film_watch() if name == ANIMATION else _take_picture(name))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
