"""The trees that minimax and alpha-beta are traced on, and how a game's is grown and scored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from engines.core import Progress
from engines.core.query import AnyGame
from engines.tracing.figures import checked_number, figure
from engines.tracing.trace import Node

MOST_NODES = 20_000
SHOWN_WIN = 100  # a win is shown as this, less the plies until it comes, unless an estimate is as high


@dataclass(frozen=True)
class GameTree:
    """Values are for the side that moves at the root, which is the first of `sides`."""

    root: Node
    depth: int
    sides: tuple[str, str]
    values: Mapping[Node, float]  # of the leaves
    write: Callable[[float], str] = figure
    explain: Callable[[Node], str] = lambda leaf: ""  # why a leaf has its value, as a clause
    maximises: Callable[[Node], bool] = lambda node: node.depth % 2 == 0
    is_capped: bool = False  # it is less deep than was asked, to stay within MOST_NODES

    def side(self, node: Node, *, other: bool = False) -> str:
        """The side that is to move at a node, or the other one."""
        return self.sides[self.maximises(node) == other]


@dataclass(frozen=True)
class Evaluation:
    """How a leaf is scored where the game goes on. The defaults know only how games end."""

    evaluate: Callable[[Any], float] = lambda state: 0  # for the side to move; it may raise GameError
    reason: str = "and nobody has won yet"  # follows "the search looks no deeper,"
    win: int = SHOWN_WIN
    unit: int = 1  # what is shown as 1


def game_tree(
    game: AnyGame, state: Any, depth: int, evaluation: Evaluation, progress: Progress | None = None
) -> GameTree:
    """The whole tree to `depth`, or to the last depth at which it has at most MOST_NODES."""
    root, mover, progress = Node(state), game.turn(state), progress or Progress()
    reached = _grow(game, root, depth, progress)
    leaves = [node for level in root.levels() for node in level if not node.children]
    outcomes = {leaf: game.outcome(leaf.state) for leaf in leaves}
    estimates = {
        leaf: 0 if progress.stopped_by else checked_number(evaluation.evaluate(leaf.state), "an evaluation")
        for leaf in leaves
        if not outcomes[leaf]
    }
    highest, shown_win = max(map(abs, estimates.values()), default=0), SHOWN_WIN
    while (shown_win - reached) * evaluation.unit <= highest:  # the latest win must beat every estimate
        shown_win *= 10
    win = max(evaluation.win, shown_win * evaluation.unit)

    def maximises(node: Node) -> bool:
        return game.turn(node.state) == mover

    def value_of(leaf: Node) -> float:
        if outcome := outcomes[leaf]:
            sign = 0 if outcome.winner is None else 1 if outcome.winner == mover else -1
            return sign * (win - leaf.depth)
        return estimates[leaf] if maximises(leaf) else -estimates[leaf]

    def write(value: float) -> str:
        plies = win - abs(value)
        shown = shown_win - plies if plies <= reached else abs(value) / evaluation.unit
        return f"{'+' if value > 0 else '-'}{figure(shown)}" if value else "0"

    def explain(leaf: Node) -> str:
        if not (outcome := outcomes[leaf]):
            return f"the search looks no deeper, {evaluation.reason}"
        if outcome.winner is None:
            return "the game is drawn"
        return f"{game.sides[outcome.winner]} has won, which counts {shown_win:,} less the plies it took"

    sides = game.sides[mover], game.sides[1 - mover]
    values = {leaf: value_of(leaf) for leaf in leaves}
    is_capped = reached < depth and bool(estimates)
    return GameTree(root, reached, sides, values, write, explain, maximises, is_capped)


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
