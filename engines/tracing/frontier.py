"""Four orders in which to open the states of a puzzle, step by step. Opening a state tests it."""

from collections.abc import Hashable, Iterable
from heapq import heappop, heappush, nsmallest
from itertools import count, islice
from math import inf
from typing import Any, NamedTuple

from engines.core import Progress
from engines.core.declarations import AnyGame
from engines.core.dice import Dice
from engines.tracing.puzzles import Puzzle
from engines.tracing.trace import Counts, Mark, Node, Status, Step, Trace

DEPTH_FIRST, BREADTH_FIRST, CHEAPEST_FIRST, A_STAR = "depth-first", "breadth-first", "cheapest-first", "A*"
METHODS = (DEPTH_FIRST, BREADTH_FIRST, CHEAPEST_FIRST, A_STAR)
_UPCOMING = 16  # how much of the frontier a step remembers
_SMALL_LENGTHS, _SMALL_NODES = range(4, 6), 300
_MOST_DEALS = 300  # a game may have no small position at all


def trace_puzzle(puzzle: Puzzle, method: str, progress: Progress | None = None) -> Trace:
    """It ends, incomplete, at `puzzle.most_nodes` or when `progress` is stopped."""
    tracer = _Deepening if method == DEPTH_FIRST else _Queueing
    return tracer(puzzle, method, progress or Progress()).run()


def small_position(game: AnyGame, kind: type[Puzzle], seed: int, progress: Progress | None = None) -> Any:
    """A position that takes few enough steps to follow, or the nearest to one among many deals."""
    dice, misses = Dice(seed), {}
    for _ in range(_MOST_DEALS):
        puzzle = kind(game, kind.deal_small(game, dice))
        puzzle.most_nodes = _SMALL_NODES
        length = trace_puzzle(puzzle, BREADTH_FIRST, progress).value
        if length in _SMALL_LENGTHS or (progress and progress.stopped_by):
            return puzzle.start
        misses[inf if length is None else abs(length - _SMALL_LENGTHS[0])] = puzzle.start
    return misses[min(misses)]


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class _Tracer:
    def __init__(self, puzzle: Puzzle, method: str, progress: Progress) -> None:
        self.puzzle, self.game, self.method, self.progress = puzzle, puzzle.game, method, progress
        self.trace = Trace(method)
        self.nodes = self.opened = self.repeats = 0

    def frontier(self) -> tuple[int, Iterable[Node]]:
        """Its size, and its nodes in the order in which they are due."""
        raise NotImplementedError

    def say(self, node: Node, sentence: str) -> None:
        size, upcoming = self.frontier()
        counts = Counts(self.opened, self.repeats, size)
        self.trace.steps.append(Step(node, sentence, counts, tuple(islice(upcoming, _UPCOMING))))

    def key(self, node: Node) -> Hashable:
        return self.puzzle.key(node.state, refined=self.method == A_STAR)

    def open(self, node: Node) -> str:
        """Returns the node's name, for a sentence."""
        self.opened += 1
        self.trace.mark(node, Mark(Status.DONE, f"#{self.opened}"))
        return self.name_of(node)

    def name_of(self, node: Node) -> str:
        return self.puzzle.move_is.format(node.label) if node.parent else "the start"

    def expand(self, node: Node) -> list[tuple[Any, Node]]:
        state, game = node.state, self.game
        moves = self.puzzle.moves(state, refined=self.method == A_STAR)
        self.nodes += len(moves)
        return [(move, node.add(game.play(state, move), game.format_move(state, move))) for move in moves]

    def skip(self, node: Node) -> None:
        self.repeats += 1
        self.trace.mark(node, Mark(Status.SKIPPED))

    def yield_of(self, fresh: int, repeats: int) -> str:
        skipped = f", and skips {_counted(repeats, 'repeat')}" if repeats else ""
        return f"That adds {_counted(fresh, 'state')} to the frontier{skipped}."

    def solved(self, node: Node) -> Trace:
        self.trace.value = node.depth
        self.trace.choose(node)
        claim = "None is cheaper" if self.method == CHEAPEST_FIRST else "None is shorter"
        found = f"Solved in {_counted(node.depth, 'move')}, after opening {_counted(self.opened, 'state')}."
        self.say(node, f"{found} {claim}, or it would have been opened first.")
        return self.trace

    def is_spent(self) -> bool:
        return self.nodes >= self.puzzle.most_nodes or self.progress.stopped_by is not None

    def unsolved(self, node: Node, *, is_complete: bool) -> Trace:
        self.trace.is_complete = is_complete
        capped = (
            f"The trace ends here, at its cap of {self.puzzle.most_nodes:,} nodes. Try a smaller position."
        )
        self.say(node, "The frontier is empty, so no solution exists." if is_complete else capped)
        return self.trace


class _Deepening(_Tracer):
    """Depth-first, in rounds that may each go one move deeper. Every round has a tree of its own."""

    def __init__(self, puzzle: Puzzle, method: str, progress: Progress) -> None:
        super().__init__(puzzle, method, progress)
        self._stack: list[Node] = []

    def frontier(self) -> tuple[int, Iterable[Node]]:
        return len(self._stack), reversed(self._stack)

    def run(self) -> Trace:
        for limit in count(1):
            self._stack, met_limit = [Node(self.puzzle.start)], False
            while self._stack:
                node = self._stack.pop()
                name = self.open(node)
                self.trace.states += 1
                if self.puzzle.is_solved(node.state):
                    return self.solved(node)
                met_limit |= node.depth == limit
                self.say(node, self._descend(node, name, limit))
                if self.is_spent():
                    return self.unsolved(node, is_complete=False)
            if not met_limit:
                break
        return self.unsolved(node, is_complete=True)

    def _descend(self, node: Node, name: str, limit: int) -> str:
        if node.depth == limit:
            return (
                f"Open {name}, the newest state. It is no finish, and this round goes no deeper: turn back."
            )
        on_path, fresh = set(map(self.key, node.path)), []
        for _, child in self.expand(node):
            if self.key(child) in on_path:
                self.skip(child)
            else:
                fresh.append(child)
                self.trace.mark(child, Mark(Status.WAITING))
        self._stack += reversed(fresh)
        why = f"Open {name}, the newest state."
        if not node.parent:
            why = f"Round {limit} opens the start, and may go {_counted(limit, 'move')} deep."
        return f"{why} {self.yield_of(len(fresh), len(node.children) - len(fresh))}"


class _Entry(NamedTuple):
    priority: int
    serial: int  # the oldest of equals goes first
    node: Node


class _Queueing(_Tracer):
    """Always opens the state of least priority.

    Breadth-first search knows a repeat as soon as it is generated. The others may yet find a better way
    to a waiting state, so they know a state only once it is opened.
    """

    def __init__(self, puzzle: Puzzle, method: str, progress: Progress) -> None:
        super().__init__(puzzle, method, progress)
        self._queue: list[_Entry] = []
        self._known: set[Hashable] = set()
        self._serials = count()

    def frontier(self) -> tuple[int, Iterable[Node]]:
        head = nsmallest(_UPCOMING, self._queue)
        return len(self._queue), (entry.node for entry in head)

    def run(self) -> Trace:
        node = Node(self.puzzle.start)
        self._push(node, self.puzzle.bound(node.state) or 0 if self.method == A_STAR else 0)
        while self._queue and not (self.trace.steps and self.is_spent()):
            entry = heappop(self._queue)
            node = entry.node
            if self.method != BREADTH_FIRST and not self._is_new(node):
                self.skip(node)
                self.say(node, f"Skip {self.name_of(node)}: the same state was opened while this one waited.")
                continue
            name = self.open(node)
            if self.puzzle.is_solved(node.state):
                return self.solved(node)
            fresh = sum(self._offer(entry, move, child) for move, child in self.expand(node))
            self.say(
                node, f"Open {name}{self._reason(entry)}. {self.yield_of(fresh, len(node.children) - fresh)}"
            )
        return self.unsolved(node, is_complete=not self._queue)

    def _is_new(self, node: Node) -> bool:
        self._known.add(self.key(node))
        before, self.trace.states = self.trace.states, len(self._known)
        return self.trace.states > before

    def _push(self, node: Node, priority: int) -> None:
        if self.method == BREADTH_FIRST:
            self._is_new(node)
        heappush(self._queue, _Entry(priority, next(self._serials), node))
        self.trace.mark(node, Mark(Status.WAITING, "" if self.method == BREADTH_FIRST else str(priority)))

    def _offer(self, parent: _Entry, move: Any, child: Node) -> bool:
        """Returns whether the child joined the frontier."""
        priority = self._priority(parent, move, child)
        if priority is None or self.key(child) in self._known:
            self.skip(child)
            return False
        self._push(child, priority)
        return True

    def _priority(self, parent: _Entry, move: Any, child: Node) -> int | None:
        if self.method == CHEAPEST_FIRST:
            return parent.priority + self.puzzle.cost(parent.node.state, move, child.state)
        bound = self.puzzle.bound(child.state) if self.method == A_STAR else 0
        return None if bound is None else child.depth + bound

    def _reason(self, entry: _Entry) -> str:
        if self.method == BREADTH_FIRST:
            return ", the oldest state in the frontier" if entry.node.parent else ""
        if self.method == CHEAPEST_FIRST:
            return f", the cheapest: {entry.priority:,} in {self.puzzle.cost_is}"
        made = entry.node.depth
        return (
            f": {made} made + at least {entry.priority - made} to go = {entry.priority}, the lowest estimate"
        )
