"""What the views of all duels say under the board."""

from typing import Any

from rich.text import Text

from arcade.referee.duel import Duel
from arcade.referee.referee import Activity
from arcade.ui.view import View


def duel_prompt(view: View[Any]) -> Text | str:
    duel: Duel[Any, Any] = view.mode
    side, take_over = duel.game.sides[duel.game.turn(duel.state)], view.button("t", "Take over", "take_over")
    if duel.watching or view.referee.replaying or (duel.engine_to_move and not duel.playthrough.at_end):
        return Text.assemble(f"{side} to move.  ", take_over)
    if not duel.engine_to_move:
        return f"Your move, as {side}." if len(duel.people) == 1 else f"{side} to move."
    if view.referee.activity is Activity.HALTED:
        return Text.assemble("Stopped.  ", view.button("s", "Go on", "solve"), "  ", take_over)
    return Text(f"The engine is thinking, as {side}…", view.theme.muted)
