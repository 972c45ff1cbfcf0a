"""The searches that open the newest state first: depth-first search, and iterative deepening."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import count
from math import inf

from engines.core import Progress
from engines.tracing.figures import counted
from engines.tracing.problems import Problem, Switches
from engines.tracing.trace import Mark, Node, Status, Trace
from engines.tracing.tracer import Tracer

_GLOBAL_DOUBT = "A global set also skips a better way to a state, so there may be a better solution."


class _Stacking(Tracer):
    def __init__(self, problem: Problem, name: str, switches: Switches, progress: Progress) -> None:
        if switches.memory == "none":  # keys then serve only to prove a circle, which needs exact repeats
            switches = replace(switches, interchangeable=False)
        super().__init__(problem, name, switches, progress)
        self.stack: list[Node] = []
        self._global_set: set[Hashable] = set()

    def frontier(self) -> tuple[int, Iterable[Node]]:
        return len(self.stack), reversed(self.stack)

    def begin(self) -> None:
        self.stack, self._global_set = [self.new_root()], set()

    def enter(self, node: Node) -> bool:
        """Open a node, unless its state joined the global set while it waited."""
        if self.key(node) in self._global_set:
            self.skip_late_repeat(node)
            return False
        self.open(node)
        self.trace.states += 1
        if self.switches.memory == "global" and not self.problem.is_solved(node.state):
            self._global_set.add(self.key(node))
        return True

    def descend(self, node: Node, why: str, shorter_than: float = inf) -> Node | None:
        """Stack the children that are worth opening. Returns one that passes the early goal test."""
        remembered = set(map(self.key, node.path)) if self.switches.memory == "path" else self._global_set
        fresh = []
        for _, child in self.expand(node):
            if self.key(child) in remembered or self.lengths[child] >= shorter_than:
                self.skip(child)
            else:
                fresh.append(child)
        finish = next(filter(self.passes_early_test, fresh), None)
        waiting = [child for child in fresh if child is not finish]
        for child in waiting:
            self.trace.mark(child, Mark(Status.WAITING))
        self.stack += reversed(waiting)
        self.say(node, f"{why} {self.early_finish(finish) if finish else self.yield_of(node, len(fresh))}")
        return finish

    def newest(self, node: Node) -> str:
        return f"Open {self.name_of(node)}{', the newest state' if node.parent else ''}."


class DepthFirst(_Stacking):
    """It has no limit on depth until it finds a solution, and then goes on in search of a better one.

    That is branch and bound. A search that stopped at its first solution would find the same one with a
    global set as with its path, and so could not show what the set loses.
    """

    _best: Node | None = None
    _lap = 0  # the moves of the circle that it is caught in

    def claim(self) -> str:
        if self.switches.memory == "global":
            return _GLOBAL_DOUBT
        return "It tried every way that could be better."

    def run(self) -> Trace:
        self.begin()
        while self.stack:
            node = self.stack.pop()
            if self.enter(node):
                finish = node if self.problem.is_solved(node.state) else self._go_on(node)
                if finish:
                    self._keep(finish)
            if self.stack and (limit := self.limit_met(node)):
                return self._give_up(node, limit)
        return self.solved(self._best) if self._best else self.exhausted(node)

    def _go_on(self, node: Node) -> Node | None:
        to_beat = self.lengths[self._best] if self._best else inf
        if self.lengths[node] + self.problem.least_length >= to_beat:
            best = self.problem.write_length(to_beat)
            self.say(node, f"{self.newest(node)} No way on from here can beat {best}: turn back.")
            return None
        if self._is_caught(node):
            lap = counted(self._lap, self.problem.move_noun)
            return self.descend(node, f"Open {self.name_of(node)}: it was here {lap} ago, but has no memory.")
        return self.descend(node, self.newest(node), to_beat)

    def _is_caught(self, node: Node) -> bool:
        """With no memory and no solution to beat, a state leads to just what it led to before."""
        if self.switches.memory == "none" and not self._best:
            twins = (earlier for earlier in node.path[-2::-1] if self.key(earlier) == self.key(node))
            self._lap = node.depth - next(twins, node).depth
        return self._lap > 0

    def _keep(self, finish: Node) -> None:
        """Make a solution the one to beat, and drop the waiting states that cannot."""
        if self._best:
            self.trace.restate(self._best, Status.DONE)
        self._best, length = finish, self.lengths[finish]
        self.trace.restate(finish, Status.CHOSEN)
        for node in self.stack:
            if self.lengths[node] >= length:
                self.skip(node)
        self.stack = [node for node in self.stack if self.lengths[node] < length]
        found = f"A solution in {self.problem.write_length(length)}, the best so far."
        self.say(finish, f"{found} From now on, any way that cannot beat it is given up.")

    def _give_up(self, node: Node, limit: str) -> Trace:
        if self._lap:
            self.trace.circles = True
            lap = counted(self._lap, self.problem.move_noun)
            return self.cut_short(
                node, limit, f"The search itself would circle for ever, round the same {lap}."
            )
        if not self._best:
            return self.cut_short(node, limit)
        self.trace.value = self.lengths[self._best]
        self.trace.choose(self._best)
        best = self.problem.write_length(self.trace.value)
        return self.cut_short(self._best, limit, f"Its best solution so far takes {best}.")


class IterativeDeepening(_Stacking):
    """Depth-first, in rounds that may each go one move deeper. Every round has a tree of its own."""

    def claim(self) -> str:
        if self.switches.memory == "global":
            return _GLOBAL_DOUBT
        return f"None has fewer {self.problem.move_noun}s, or an earlier round would have found it."

    def run(self) -> Trace:
        for deepest in count(1):
            self.begin()
            went_deepest = False
            while self.stack:
                node = self.stack.pop()
                if self.enter(node):
                    went_deepest |= node.depth == deepest
                    finish = node if self.problem.is_solved(node.state) else self._go_on(node, deepest)
                    if finish:
                        return self.solved(finish)
                if limit := self.limit_met(node):
                    return self.cut_short(node, limit)
            if not went_deepest:
                break
        return self.exhausted(node)

    def _go_on(self, node: Node, deepest: int) -> Node | None:
        if node.depth == deepest:
            self.say(node, f"{self.newest(node)} It is no finish, and this round goes no deeper: turn back.")
            return None
        reach = counted(deepest, self.problem.move_noun)
        first = f"Round {deepest} opens the start, and may go {reach} deep."
        return self.descend(node, self.newest(node) if node.parent else first)
