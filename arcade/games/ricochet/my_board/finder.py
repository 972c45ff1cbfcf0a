"""Naming the board game's four faces from what can be seen: each one's red target, and where it lies."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from arcade.games.ricochet.settings import RULE
from arcade.referee.actions import Action
from arcade.referee.launch import Help, Launch
from arcade.referee.mode import Mode
from arcade.referee.referee import Referee
from arcade.storage.store import Draft
from engines.core import GameError
from engines.ricochet import Move, Ricochet, State, edits
from engines.ricochet.board import CORNERS, SHAPES, SIDE, board_so_far, faces

CHOICES = 4  # to each question


@dataclass(frozen=True)
class Answers:
    """`corner` is the quarter being asked about, if any, and `shape` that of its red target, once said."""

    faces: tuple[int | None, ...] = (None,) * len(CORNERS)
    corner: int | None = 0
    shape: str | None = None

    @classmethod
    def knowing(cls, known: tuple[int | None, ...]) -> "Answers":
        """The next question is about the first quarter that is not known."""
        return cls(known, known.index(None) if None in known else None)

    @property
    def candidates(self) -> list[int]:
        return [index for index, face in enumerate(faces()) if face.red_target.shape == self.shape]

    def shape_at(self, corner: int) -> str | None:
        return None if (index := self.faces[corner]) is None else faces()[index].red_target.shape

    def holder_of(self, shape: str) -> int | None:
        """Another corner than the one being asked about that has this red target."""
        others = (corner for corner in range(len(CORNERS)) if corner != self.corner)
        return next((corner for corner in others if self.shape_at(corner) == shape), None)

    @property
    def likeliest(self) -> int:
        """The choice that was made here before, or else the first that is still open."""
        if self.corner is None:
            return 0
        if self.shape:
            index = self.faces[self.corner]
            return self.candidates.index(index) if index in self.candidates else 0
        shapes = (self.shape_at(self.corner), *SHAPES)
        return SHAPES.index(next(shape for shape in shapes if shape and self.holder_of(shape) is None))

    def after(self, choice: int) -> "Answers":
        if not self.shape:
            return replace(self, shape=SHAPES[choice])
        chosen = self.candidates[choice]
        known = tuple(chosen if corner == self.corner else index for corner, index in enumerate(self.faces))
        return Answers.knowing(known)

    @property
    def warning(self) -> str | None:
        for first, second in combinations(range(len(CORNERS)), 2):
            if (shape := self.shape_at(first)) and shape == self.shape_at(second):
                return (
                    f"{CORNERS[first].capitalize()} and {CORNERS[second]} belong to one tile:"
                    f" both have the red {shape}. One of them is probably wrong."
                )
        return None


@dataclass(frozen=True, kw_only=True)
class FindBoard(Launch):
    destination = "finder"
    help: Help = Help.NONE
    found: Callable[[State], None]


class BoardFinder(Mode[State, Move]):
    """A position that it is given keeps its robots."""

    game = Ricochet()
    name = "finder"
    has_moves = False
    own_settings = (RULE,)
    actions = (
        *(Action(str(choice + 1), f"answer({choice})") for choice in range(CHOICES)),
        Action("u,backspace", "undo", "Undo", "Take back the last answer", True),
        Action("left_square_bracket", "turn(-1)", "Change the quarter before"),
        Action("right_square_bracket", "turn(1)", "Change the next quarter"),
        Action("", "ask_about"),
    )

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self.hand_back = launch.found if isinstance(launch, FindBoard) else None
        self._given = self.state if launch.position else None
        known = self._given.board.faces if self._given else ()
        if launch.draft:
            known = tuple(launch.draft.data["faces"][corner] for corner in range(len(CORNERS)))
            board_so_far(known)  # a damaged draft is refused here, before anything is drawn
        self._history = [Answers.knowing(known) if known else Answers()]
        self._is_kept = False

    @property
    def answers(self) -> Answers:
        return self._history[-1]

    def found(self) -> State:
        """A start on the board, which is bare where no face is known."""
        board = board_so_far(self.answers.faces)
        if self._given and self._given.board.size == SIDE:
            return edits.with_board(self._given, board)
        return edits.parked_on(board, self.state.ricochet_rule)

    def unsaved(self) -> str | None:
        is_work = not (self._given or self._is_kept) and self.answers.faces != Answers().faces
        return "The board that you are finding is not kept yet." if is_work else None

    def draft(self) -> Draft | None:
        data = {"faces": list(self.answers.faces)}
        draft = Draft(game=self.game.name, mode=self.name, title="A board that you were finding", data=data)
        return draft if self.unsaved() else None

    def note_kept(self) -> None:
        self._is_kept = True
        self.referee.proceed()  # which drops the draft

    def refusal(self) -> str:
        return "The robots come once the board is found."

    def _go_to(self, answers: Answers) -> None:
        if answers != self.answers:
            self._history.append(answers)
        self.referee.start_again()

    def action_answer(self, choice: int) -> None:
        if self.answers.corner is None:
            self.action_ask_about(choice)
        else:
            self._go_to(self.answers.after(choice))

    def action_ask_about(self, corner: int) -> None:
        self._go_to(Answers(self.answers.faces, corner))

    def action_turn(self, step: int) -> None:
        corner = self.answers.corner
        self.action_ask_about((min(step, 0) if corner is None else corner + step) % len(CORNERS))

    def action_undo(self) -> None:
        if len(self._history) == 1:
            raise GameError("there is nothing to undo")
        self._history.pop()
        self.referee.start_again()
