"""A review in words: which picks cost a move against perfect play, and what was better."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from arcade.drawing.text import counted
from arcade.games.colorwalk import panel
from arcade.ui.view import View
from arcade.ui.widgets.base import clickable
from engines.colorwalk.review import Review

_LISTED = 4  # mistakes in the panel at a time


def _is_certain(found: Review) -> bool:
    return not found.stopped_by and all(judgement.proven for judgement in found.judgements)


def mistake_lines(view: View[Any], found: Review, width: int) -> Iterator[Text]:
    theme, mistakes, cursor = view.theme, found.mistakes, view.playthrough.cursor
    passed = sum(mistake.number <= cursor for mistake in mistakes)
    top = max(min(passed - 1, len(mistakes) - _LISTED), 0)
    lost = Text(str(len(mistakes)), f"bold {theme.bad if mistakes else theme.good}")
    yield panel.figure(
        theme, "Moves lost", Text.assemble("" if _is_certain(found) else "about ", lost), width
    )
    for mistake in mistakes[top : top + _LISTED]:
        is_shown = mistake.number - 1 == cursor
        number = (
            f"{'▸' if is_shown else ' '}{mistake.number:>3} ",
            f"bold {theme.accent}" if is_shown else "",
        )
        picks = view.move_text(mistake.line[0]), (" not ", theme.muted), view.move_text(mistake.played)
        yield clickable(Text.assemble(number, *picks), f"screen.seek({mistake.number - 1})")


def commentary(view: View[Any], found: Review) -> Text | str:
    """On the pick that follows the cursor, or else on the whole game."""
    judgement = next((each for each in found.judgements if each.number == view.playthrough.cursor + 1), None)
    if not judgement:
        return _summary(found)
    move = Text.assemble(f"Move {judgement.number}: ", view.move_text(judgement.played))
    if judgement.better is None:
        return move.append(" lost nothing." if judgement.proven else " seems to have lost nothing.")
    cost = (" cost a move. " if judgement.proven else " seems to have cost a move. ", view.theme.bad)
    finish = f" you could finish in {judgement.number - 1 + len(judgement.line)}."
    return Text.assemble(move, cost, "With ", view.move_text(judgement.better), finish)


def _summary(found: Review) -> str:
    picks = ("the last " if found.stopped_by else "") + counted(len(found.judgements), "pick")
    cut_short = "Time ran out. " if found.stopped_by else ""
    if found.mistakes:
        return f"{cut_short}{len(found.mistakes)} of {picks} cost a move. The arrows go to each."
    if _is_certain(found):
        return "Perfect play: no pick cost a move."
    return f"{cut_short}Nothing better was found for {picks}."
