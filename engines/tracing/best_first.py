"""The searches that open the state of least priority: breadth-first, cheapest-first and A*."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable
from heapq import heappop, heappush, nsmallest
from itertools import count
from math import inf
from typing import Any, NamedTuple

from engines.core import Progress
from engines.tracing.figures import checked_number, figure
from engines.tracing.problems import Estimate, Problem, Switches
from engines.tracing.trace import Mark, Node, Status, Trace
from engines.tracing.tracer import UPCOMING, Tracer

_EARLY_DOUBT = "The early goal test took the first finish that it saw, so there may be a better one."


class _Entry(NamedTuple):
    priority: float
    serial: int  # the oldest of equals goes first
    node: Node
    spent: int  # on the way from the start


class _Queueing(Tracer):
    """A better way to a waiting state may yet be found, so a state is known only once it is opened."""

    def __init__(self, problem: Problem, name: str, switches: Switches, progress: Progress) -> None:
        super().__init__(problem, name, switches, progress)
        self._queue: list[_Entry] = []
        self._known: dict[Hashable, int] = {}  # with the least that was spent to reach each
        self._serials = count()

    @abstractmethod
    def spends(self, before: Any, move: Any, after: Any) -> int: ...

    @abstractmethod
    def reason(self, entry: _Entry) -> str:
        """Why it is next, to follow its name."""

    def priority(self, node: Node, spent: int) -> float:
        """Infinite for a state that cannot lead to a finish."""
        return spent

    def frontier(self) -> tuple[int, Iterable[Node]]:
        return len(self._queue), (entry.node for entry in nsmallest(UPCOMING, self._queue))

    def run(self) -> Trace:
        node = self.new_root()
        self.push(node, 0, self.priority(node, 0))
        while self._queue:
            entry = heappop(self._queue)
            node = entry.node
            if self.is_late_repeat(entry):
                self.skip_late_repeat(node)
            elif finish := self._open(entry):
                return self.solved(finish)
            if self._queue and (limit := self.limit_met(node)):
                return self.cut_short(node, limit)
        return self.exhausted(node)

    def push(self, node: Node, spent: int, priority: float) -> None:
        heappush(self._queue, _Entry(priority, next(self._serials), node, spent))
        self.trace.mark(node, Mark(Status.WAITING, figure(priority)))

    def is_late_repeat(self, entry: _Entry) -> bool:
        return self._is_known(entry.node, entry.spent)

    def remember(self, node: Node, spent: int) -> None:
        self._known[self.key(node)] = spent
        self.trace.states = len(self._known)

    def _is_known(self, node: Node, spent: int) -> bool:
        return self._known.get(self.key(node), inf) <= spent

    def _open(self, entry: _Entry) -> Node | None:
        """Returns a finish, if that finds one."""
        node, fresh = entry.node, 0
        self.open(node)
        self.remember(node, entry.spent)
        if self.problem.is_solved(node.state):
            return node
        why = f"Open {self.name_of(node)}{self.reason(entry)}."
        for move, child in self.expand(node):
            spent = entry.spent + self.spends(node.state, move, child.state)
            if self.passes_early_test(child):
                self.remember(child, spent)
                self.say(node, f"{why} {self.early_finish(child)}")
                return child
            if self._is_known(child, spent) or (priority := self.priority(child, spent)) == inf:
                self.skip(child)
            else:
                self.push(child, spent, priority)
                fresh += 1
        self.say(node, f"{why} {self.yield_of(node, fresh)}")
        return None


class BreadthFirst(_Queueing):
    """The first way to a state has the fewest moves, so it knows a state as soon as that is generated."""

    def spends(self, before: Any, move: Any, after: Any) -> int:
        return 1

    def push(self, node: Node, spent: int, priority: float) -> None:
        super().push(node, spent, priority)
        self.trace.mark(node, Mark(Status.WAITING))  # its priority is only the row that it is in
        self.remember(node, spent)

    def is_late_repeat(self, entry: _Entry) -> bool:
        return False

    def reason(self, entry: _Entry) -> str:
        return ", the oldest state in the frontier" if entry.node.parent else ""

    def claim(self) -> str:
        return f"None has fewer {self.problem.move_noun}s, or it would have been found first."


class CheapestFirst(_Queueing):
    def spends(self, before: Any, move: Any, after: Any) -> int:
        return self.problem.cost(before, move, after)

    def reason(self, entry: _Entry) -> str:
        return f", the cheapest: {entry.spent:,} in {self.problem.cost_is}"

    def claim(self) -> str:
        if self.switches.early_goal:
            return _EARLY_DOUBT
        return f"None is cheaper in {self.problem.cost_is}, or it would have been opened first."


class AStar(_Queueing):
    """Without an `estimate` it uses the problem's bound. A state is opened again if a better way turns up."""

    def __init__(
        self, problem: Problem, name: str, switches: Switches, progress: Progress, estimate: Estimate | None
    ) -> None:
        super().__init__(problem, name, switches, progress)
        self._estimate = estimate or problem.bound
        self._has_bound = estimate is None
        self._to_go: dict[Node, float] = {}

    def spends(self, before: Any, move: Any, after: Any) -> int:
        return self.problem.length(before, move, after)

    def priority(self, node: Node, spent: int) -> float:
        to_go = 0 if self.problem.is_solved(node.state) else self._estimate(node.state)
        if to_go == inf:
            self._to_go[node] = inf
            return inf
        self._to_go[node] = checked_number(to_go, "an estimate")
        return spent + self.switches.weight * self._to_go[node]

    def reason(self, entry: _Entry) -> str:
        to_go, weight = figure(self._to_go[entry.node]), self.switches.weight
        if weight != 1:
            to_go = f"{figure(weight)} × {to_go}"
        elif self._has_bound:
            to_go = f"at least {to_go}"
        return f": {entry.spent:,} so far + {to_go} to go = {figure(entry.priority)}, the lowest estimate"

    def claim(self) -> str:
        if not self._has_bound or self.switches.weight > 1:
            return "An estimate that is too high can hide a better solution."
        return (
            _EARLY_DOUBT
            if self.switches.early_goal
            else "None is better, or it would have been opened first."
        )

    def exhausted(self, node: Node) -> Trace:
        if self._has_bound:
            return super().exhausted(node)
        self.say(node, "The frontier is empty: no solution exists, or the estimate has ruled it out.")
        return self.trace
