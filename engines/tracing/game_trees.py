"""The trees that minimax and alpha-beta are traced on: a game's, to a small depth, and the textbook's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from engines.core import Progress, UnreadableError
from engines.core.declarations import AnyGame
from engines.core.errors import quoted
from engines.tracing.trace import Node

MOST_NODES = 20_000
SHOWN_WIN = 100  # a win is shown as this, less the plies until it comes

TEXTBOOK_LEAVES = (8, 7, 3, 9, 1, 6, 2, 4, 1, 1, 3, 5, 3, 9, 2, 6, 5, 2, 1, 2, 3, 9, 7, 2, 11, 6, 4)
LEAF_VALUES = range(-9, 100)
_TEXTBOOK_PLIES = ("ABC", "123", "abc")


@dataclass(frozen=True)
class GameTree:
    """Values are for the side that moves at the root, which is the first of `sides`."""

    root: Node
    depth: int
    sides: tuple[str, str]
    values: Mapping[Node, int]  # of the leaves
    write: Callable[[int], str] = str
    explain: Callable[[Node], str] = lambda leaf: ""  # why a leaf has its value, as a clause
    maximises: Callable[[Node], bool] = lambda node: node.depth % 2 == 0

    def side(self, node: Node, *, other: bool = False) -> str:
        """The side that is to move at a node, or the other one."""
        return self.sides[self.maximises(node) == other]


@dataclass(frozen=True)
class Evaluation:
    """How a leaf is scored. The defaults know only how games end."""

    win: int = SHOWN_WIN
    unit: int = 1  # what is shown as 1
    estimate: Callable[[Any], int] = lambda state: 0  # for the side to move
    estimate_is: str = "and nobody has won yet"


def game_tree(
    game: AnyGame, state: Any, depth: int, evaluation: Evaluation, progress: Progress | None = None
) -> GameTree:
    """The whole tree to `depth`, or to the last depth at which it has at most MOST_NODES."""
    root, mover = Node(state), game.turn(state)
    reached = _grow(game, root, depth, progress or Progress())

    def maximises(node: Node) -> bool:
        return game.turn(node.state) == mover

    def value_of(leaf: Node) -> int:
        if outcome := game.outcome(leaf.state):
            sign = 0 if outcome.winner is None else 1 if outcome.winner == mover else -1
            return sign * (evaluation.win - leaf.depth)
        return evaluation.estimate(leaf.state) * (1 if maximises(leaf) else -1)

    def write(value: int) -> str:
        plies = evaluation.win - abs(value)
        shown = SHOWN_WIN - plies if plies <= reached else abs(value) // evaluation.unit
        return f"{'+' if value > 0 else '-'}{shown}" if value else "0"

    def explain(leaf: Node) -> str:
        if not (outcome := game.outcome(leaf.state)):
            return f"the search looks no deeper, {evaluation.estimate_is}"
        if outcome.winner is None:
            return "the game is drawn"
        return f"{game.sides[outcome.winner]} has won, which counts {SHOWN_WIN} less the plies it took"

    values = {node: value_of(node) for level in root.levels() for node in level if not node.children}
    sides = game.sides[mover], game.sides[1 - mover]
    return GameTree(root, reached, sides, values, write, explain, maximises)


def _grow(game: AnyGame, root: Node, depth: int, progress: Progress) -> int:
    """Add whole levels while they fit, and return how many."""
    level, size = [root], 1
    for reached in range(depth):
        moves = [() if progress.stopped_by else game.moves(node.state) for node in level]
        size += sum(map(len, moves))
        if size > MOST_NODES or not any(moves):
            return reached
        level = [
            node.add(game.play(node.state, move), game.format_move(node.state, move))
            for node, own in zip(level, moves, strict=True)
            for move in own
            if not progress.stopped_by
        ]
    return depth


def textbook_tree(leaves: Sequence[int] = TEXTBOOK_LEAVES) -> GameTree:
    """Three plies of three branches. A leaf's state is its place among the leaves."""
    level = [root := Node(None)]
    for names in _TEXTBOOK_PLIES:
        level = [node.add(None, node.label + name) for node in level for name in names]
    for place, leaf in enumerate(level):
        leaf.state = place
    return GameTree(root, len(_TEXTBOOK_PLIES), ("Max", "Min"), dict(zip(level, leaves, strict=True)))


def best_first(leaves: Sequence[int], *, maximising: bool = True) -> list[int]:
    """The same tree with each side's best move first, so that its first leaf holds its value."""
    third = len(leaves) // 3
    if not third:
        return list(leaves)
    parts = (leaves[start : start + third] for start in range(0, len(leaves), third))
    branches = [best_first(part, maximising=not maximising) for part in parts]
    branches.sort(key=lambda branch: branch[0], reverse=maximising)
    return [leaf for branch in branches for leaf in branch]


def read_leaves(text: str, count: int = len(TEXTBOOK_LEAVES)) -> tuple[int, ...]:
    """So many values, parted by spaces or commas. Raises UnreadableError."""
    allowed = {str(value): value for value in LEAF_VALUES}
    words = [word.removeprefix("+") for word in text.replace(",", " ").split()]
    for word in words:
        if word not in allowed:
            raise UnreadableError(
                f"a leaf is a whole number from {LEAF_VALUES[0]} to {LEAF_VALUES[-1]}, not {quoted(word)}"
            )
    if len(words) != count:
        raise UnreadableError(f"give {count} {'number' if count == 1 else 'numbers'}, not {len(words)}")
    return tuple(allowed[word] for word in words)
