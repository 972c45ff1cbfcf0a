"""Going over a finished game: which picks cost a move against perfect play, and what was better."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from arcade.drawing.text import counted
from arcade.games.colorwalk import panel
from arcade.games.colorwalk.flood_screen import FloodScreen
from arcade.ui.widgets.base import clickable, key_button
from engines.colorwalk.review import Judgement, Review, review
from engines.core import Limits, Progress

_LIMITS = Limits(time=30, memory=512)
_LISTED = 4  # mistakes in the panel at a time


def _is_certain(found: Review) -> bool:
    return not found.stopped_by and all(judgement.proven for judgement in found.judgements)


class ReviewingScreen(FloodScreen):
    """A review lasts until escape, or until the moves that it judged are changed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("R", "review", "Review a finished game", show=False),
    ]

    def sat_down(self) -> None:
        super().sat_down()
        self._reviewed: tuple[list[int], Review] | None = None
        self._reviewing: Progress | None = None

    @property
    def review(self) -> Review | None:
        return self._reviewed[1] if self._reviewed and self._reviewed[0] == self.playthrough.moves else None

    @property
    def mistakes(self) -> dict[int, Judgement]:
        """By the cursor before each."""
        return {mistake.number - 1: mistake for mistake in self.review.mistakes} if self.review else {}

    def action_review(self) -> None:
        start, moves = self.playthrough.start, list(self.playthrough.moves)

        def done(found: Review) -> None:
            self.save()  # the game itself was played without help; whatever follows is not
            self.sitting.assisted = True
            self._reviewed = moves, found
            self.action_seek(min(self.mistakes, default=-1))

        if self.review:
            self._reviewed = None
            self.action_seek(-1)
        elif not (moves and self.playthrough.final_outcome):
            self.say("Finish the game first, then review it.")
        else:
            self.action_seek(-1)
            self.engine.run(lambda progress: review(start, moves, progress, _LIMITS), done, "reviewing")
            self._reviewing = self.engine.progress
            self.watch_searches()

    def action_escape(self) -> None:
        if self.review and not self.has_class("-settings"):
            self.action_review()
        super().action_escape()

    def action_cursor(self, across: int, down: int) -> None:
        if not self.mistakes:
            super().action_cursor(across, down)
        elif across + down > 0:
            later = (made for made in self.mistakes if made > self.playthrough.cursor)
            self.action_seek(min(later, default=min(self.mistakes)))
        else:
            earlier = (made for made in self.mistakes if made < self.playthrough.cursor)
            self.action_seek(max(earlier, default=max(self.mistakes)))

    def previewed(self) -> int | None:
        mistake = self.mistakes.get(self.playthrough.cursor)
        return super().previewed() or (mistake.better if mistake else None)

    def move_label(self, index: int) -> Text:
        label = super().move_label(index)
        return label.append("?", f"bold {self.look.bad}") if index in self.mistakes else label

    def middle_lines(self, width: int) -> Sequence[Text]:
        if not self.review:
            return super().middle_lines(width)
        mistakes, cursor = self.mistakes, self.playthrough.cursor
        passed = sum(made < cursor for made in mistakes)
        top = max(min(passed - 1, len(mistakes) - _LISTED), 0)
        lost = Text(str(len(mistakes)), f"bold {self.look.bad if mistakes else self.look.good}")
        about = "" if _is_certain(self.review) else "about "
        return [
            panel.figure(self.look, "Moves lost", Text.assemble(about, lost), width),
            *(self._mistake_line(mistake) for mistake in list(mistakes.values())[top : top + _LISTED]),
        ]

    def key_lines(self) -> Iterable[Text]:
        if self.review:
            yield key_button(self.look, "R", "Close the review", "review")
        else:
            yield from self.play_key_lines()
        yield from super().key_lines()

    def play_key_lines(self) -> Iterable[Text]:
        """The mode's own keys, which give way to the review's."""
        return ()

    def _mistake_line(self, mistake: Judgement) -> Text:
        is_shown = mistake.number - 1 == self.playthrough.cursor
        line = Text.assemble(
            (
                f"{'▸' if is_shown else ' '}{mistake.number:>3} ",
                f"bold {self.look.accent}" if is_shown else "",
            ),
            self.swatch(mistake.line[0]),
            (" not ", self.look.muted),
            self.swatch(mistake.played),
        )
        return clickable(line, f"screen.seek({mistake.number - 1})")

    def status(self) -> Text | str:
        if self._reviewing and self._reviewing is self.engine.progress:
            return f"Reviewing: {self._reviewing.score or 0} of {len(self.playthrough.moves)} moves…"
        if not self.review:
            return super().status()
        number = self.playthrough.cursor + 1
        judgement = next((found for found in self.review.judgements if found.number == number), None)
        return self._comment(judgement) if judgement else self._summary(self.review)

    def _comment(self, judgement: Judgement) -> Text:
        opening = Text.assemble(f"Move {judgement.number}: ", self.swatch(judgement.played))
        if judgement.better is None:
            return opening.append(" lost nothing." if judgement.proven else " seems to have lost nothing.")
        return Text.assemble(
            opening,
            (" cost a move. " if judgement.proven else " seems to have cost a move. ", self.look.bad),
            "With ",
            self.swatch(judgement.better),
            f" you could finish in {judgement.number - 1 + len(judgement.line)}.",
        )

    def _summary(self, found: Review) -> str:
        picks = ("the last " if found.stopped_by else "") + counted(len(found.judgements), "pick")
        cut_short = "Time ran out. " if found.stopped_by else ""
        if found.mistakes:
            return f"{cut_short}{len(found.mistakes)} of {picks} cost a move. The arrows go to each."
        if _is_certain(found):
            return "Perfect play: no pick cost a move."
        return f"{cut_short}Nothing better was found for {picks}."

    def closing_buttons(self) -> list[Text]:
        return [key_button(self.look, "R", "Review", "review"), *super().closing_buttons()]
