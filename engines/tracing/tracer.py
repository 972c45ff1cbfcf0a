"""What the tracers of a search problem share: opening states, counting, and how a trace ends."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from itertools import islice
from typing import Any

from engines.core import Progress
from engines.tracing.figures import counted
from engines.tracing.problems import MOST_MOVES, Problem, Switches
from engines.tracing.trace import Counts, Mark, Node, Status, Step, Trace

UPCOMING = 16  # how much of the frontier a step remembers


class Tracer(ABC):
    def __init__(self, problem: Problem, name: str, switches: Switches, progress: Progress) -> None:
        self.problem, self.switches, self.progress = problem, switches, progress
        self.trace = Trace(name)
        self.lengths: dict[Node, int] = {}  # of the way from the start
        self.opened = self.skipped = 0
        self._keys: dict[Node, Hashable] = {}

    @abstractmethod
    def run(self) -> Trace: ...

    @abstractmethod
    def frontier(self) -> tuple[int, Iterable[Node]]:
        """Its size, and its nodes in the order in which they are due."""

    @abstractmethod
    def claim(self) -> str:
        """What a finished search has shown of other solutions, as a sentence."""

    def say(self, node: Node, sentence: str) -> None:
        size, upcoming = self.frontier()
        counts = Counts(self.opened, self.skipped, size)
        self.trace.steps.append(Step(node, sentence, counts, tuple(islice(upcoming, UPCOMING))))

    def key(self, node: Node) -> Hashable:
        if node not in self._keys:
            self._keys[node] = self.problem.key(node.state, self.switches)
        return self._keys[node]

    def name_of(self, node: Node) -> str:
        return self.problem.move_is.format(node.label) if node.parent else "the start"

    def new_root(self) -> Node:
        self.lengths[root := Node(self.problem.start)] = 0
        return root

    def open(self, node: Node) -> None:
        self.opened += 1
        self.trace.mark(node, Mark(Status.DONE, f"#{self.opened}"))

    def expand(self, node: Node) -> list[tuple[Any, Node]]:
        """Each move, and the child that it leads to."""
        state, problem, children = node.state, self.problem, []
        for move in problem.moves(state, self.switches):
            child = node.add(problem.play(state, move), problem.format_move(state, move))
            self.lengths[child] = self.lengths[node] + problem.length(state, move, child.state)
            children.append((move, child))
        return children

    def passes_early_test(self, child: Node) -> bool:
        return self.switches.early_goal and self.problem.is_solved(child.state)

    def skip(self, node: Node) -> None:
        self.skipped += 1
        self.trace.mark(node, Mark(Status.SKIPPED))

    def skip_late_repeat(self, node: Node) -> None:
        self.skip(node)
        self.say(node, f"Skip {self.name_of(node)}: the same state was opened while this one waited.")

    def yield_of(self, node: Node, fresh: int) -> str:
        skipped = len(node.children) - fresh
        skips = f", and skips {skipped}" if skipped else ""
        return f"That adds {counted(fresh, 'state') if fresh else 'nothing'} to the frontier{skips}."

    def early_finish(self, child: Node) -> str:
        return f"The early goal test finds a finish among its moves: {self.name_of(child)}."

    def limit_met(self, node: Node) -> str | None:
        """The limit that ends the trace after this node, if one does."""
        if node.depth >= MOST_MOVES:
            return f"{counted(MOST_MOVES, self.problem.move_noun)} deep"
        is_spent = len(self.lengths) >= self.problem.most_nodes or self.progress.stopped_by
        return counted(self.problem.most_nodes, "node") if is_spent else None

    def solved(self, node: Node) -> Trace:
        self.trace.value = self.lengths[node]
        self.trace.choose(node)
        length, work = self.problem.write_length(self.lengths[node]), counted(self.opened, "state")
        self.say(node, f"Solved in {length}, after opening {work}. {self.claim()}")
        return self.trace

    def exhausted(self, node: Node) -> Trace:
        self.say(node, "The frontier is empty, so no solution exists.")
        return self.trace

    def cut_short(self, node: Node, limit: str, remark: str = "It has found no solution yet.") -> Trace:
        self.trace.is_complete = False
        self.say(node, f"The trace ends here, at its limit of {limit}. {remark}")
        return self.trace
