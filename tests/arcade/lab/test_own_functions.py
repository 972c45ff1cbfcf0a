"""A person's own function has a tab in the search tree."""

import threading

from arcade.lab.tree.own import OwnFunction
from arcade.lab.tree.position import PositionScreen
from engines.colorwalk import rules
from engines.core import GameError
from tests.arcade.lab.benches import at_the_bench


def own(name, kind, function):
    return OwnFunction(name, kind, lambda state, progress: function(state))


def broken(state):
    raise GameError("mine.py, line 3: [bold]division\x1b by zero")


async def test_a_puzzles_functions_are_traced_and_one_that_fails_costs_only_its_tab():
    functions = [
        own("mine.py:broken", "heuristic", broken),
        own("mine.py:cells", "heuristic", rules.cells_left),
        own("mine.py:greedy", "strategy", lambda state: rules.greedy_line(state)[0]),
    ]
    async with at_the_bench(PositionScreen, "colorwalk", None, functions) as person:
        await person.until_sees("Open the start")
        await person.press(*"aaaaa")
        await person.until(lambda: person.screen.reading.total == "failed")
        await person.until_sees("[bold]division� by zero")
        person.app.clear_notifications()
        await person.press("a")
        await person.until_sees("0 so far + 19 to go")
        assert person.sees("your estimate") and person.sees("mine.py:cells")
        await person.press("a", "o", "o")
        await person.until_sees("never takes one back")
        await person.press("space")
        await person.until_sees("and passes over 3 other moves")
        assert person.sees(f"It takes {len(rules.greedy_line(person.screen.start))} moves")


async def test_an_evaluation_is_traced_again_at_each_depth():
    async with at_the_bench(
        PositionScreen, "tictactoe", None, [own("half", "evaluation", lambda _: 0.5)]
    ) as person:
        await person.click_text("half")
        await person.press("[", "[")
        await person.until_sees("half: 5 leaves")
        await person.press("end")
        await person.until_sees("which is worth -0.5")


async def test_a_slow_function_holds_nothing_up_and_is_stopped_when_its_tab_is_left():
    calls, released = [], threading.Event()

    def slow(state, progress):
        calls.append(progress)
        released.wait()
        return 0

    async with at_the_bench(
        PositionScreen, "tictactoe", None, [OwnFunction("slow", "evaluation", slow)]
    ) as person:
        await person.until_sees("X is to move")
        assert not calls
        await person.click_text("slow")
        await person.until(lambda: calls)
        await person.until_sees("Tracing slow")
        await person.press("a")
        await person.until(lambda: calls[0].stopped_by)
        released.set()
        await person.until_sees("X is to move")
