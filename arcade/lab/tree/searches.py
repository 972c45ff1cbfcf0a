"""The searches of one problem: making their traces, and showing what each cost and found."""

from typing import NamedTuple

from rich.text import Text

from arcade.drawing.text import counted
from arcade.lab.tree.drawing import Moment, ink_of
from arcade.lab.tree.naming import Naming
from arcade.lab.tree.reading import Reading, legend
from engines.core import Progress
from engines.core.options import Options
from engines.tracing.frontier import A_STAR, METHODS, settings_used_by, trace_search
from engines.tracing.problems import DEFAULT_SETTINGS, Estimate, SearchProblem, SearchSettings
from engines.tracing.trace import Node, Status, Trace

_WAY_COLUMNS = 11  # of each way in the frontier's line


class Baseline(NamedTuple):
    """The same search without the `change`."""

    trace: Trace
    change: str


def _opened(trace: Trace) -> int:
    return trace.steps[-1].counts.visited


def length_verdict(problem: SearchProblem, length: float, best: float | None) -> str:
    """A solution against the best there is."""
    written = problem.write_length(length)
    if best is None:
        return f"{written}; the {problem.best_is} is unknown"
    if length == best:
        return f"{written}, equal to the {problem.best_is}"
    return f"{written}: {length - best:,.0f} over the {problem.best_is}"


class SearchReading(Reading):
    def __init__(
        self, trace: Trace, study: "SearchStudy", baseline: Baseline | None = None, name: str = ""
    ) -> None:
        super().__init__(trace, name)
        self._problem, self._naming, self._best = study.problem, study.naming, study.best
        self._baseline = baseline

    @property
    def total(self) -> str:
        if self.trace.circles:
            return "endless"
        return f"{_opened(self.trace):,}{'' if self.trace.is_complete else '+'}"

    def results(self) -> dict[str, str]:
        length, saved = self.trace.value, self._saved()
        found = "none" if self.trace.is_complete or self.trace.circles else "?"
        return {
            "opens": self.total,
            "saved": f"{saved:,}" if saved else "",
            self._problem.length_is: found if length is None else f"{length:,.0f}",
            "over": f"+{self._excess():,.0f}" if self._excess() else "",
        }

    def gauge_lines(self, moment: Moment, width: int) -> list[Text]:
        theme, step = moment.theme, self.trace.steps[moment.step]
        figures = (
            legend(theme, Status.DONE, "Opened", f"{step.counts.visited:,}"),
            legend(theme, Status.WAITING, "Frontier", f"{step.counts.frontier:,}"),
            legend(theme, Status.SKIPPED, "Skipped", f"{step.counts.skipped:,}"),
        )
        upcoming = Text.assemble(("Next ", theme.muted))
        for way in (self._waiting(moment, node) for node in step.upcoming):
            if len(upcoming) + len(way) + 2 > width:
                upcoming.append("…", theme.muted)
                break
            upcoming.append(" ").append(way).append(" ")
        work = Text(self.work(), theme.text if self._baseline else theme.muted)
        outcome = Text(self.outcome(), theme.bad if self.trace.circles or self._excess() else theme.muted)
        return [Text("  ").join(figures), upcoming, work, outcome]

    def work(self) -> str:
        """The states of the whole search, and what a change did to their number."""
        states = counted(_opened(self.trace), "state")
        if self.trace.circles:
            return "It opens states without end"
        if not self.trace.is_complete:
            return f"It opens over {states}: past the limit"
        if not self._baseline:
            return f"In all it opens {states}"
        saved, change = self._saved(), self._baseline.change
        if saved is None:
            return f"It opens {states}: {change} let it end"
        effect = f"saved {saved:,}" if saved > 0 else f"added {-saved:,}" if saved else "saved none"
        return f"It opens {states}: {change} {effect}"

    def outcome(self) -> str:
        if self.trace.value is not None:
            return f"It finds {length_verdict(self._problem, self.trace.value, self._best)}"
        if self.trace.circles:
            return "It circles for ever, and finds nothing"
        return "It finds no solution" if self.trace.is_complete else "It finds no solution by then"

    def _excess(self) -> float:
        """How far its solution is known to be from the best."""
        return 0 if self.trace.value is None or self._best is None else self.trace.value - self._best

    def _saved(self) -> int | None:
        """Unknown unless both searches ran to their ends."""
        if self._baseline and self._baseline.trace.is_complete and self.trace.is_complete:
            return _opened(self._baseline.trace) - _opened(self.trace)
        return None

    def _waiting(self, moment: Moment, node: Node) -> Text:
        theme, priority = moment.theme, moment.mark(node).text
        separator = "-" if self._naming.label(node).isalnum() else ""  # else 1 and 2 would read as 12
        way = self._naming.way_to(node, theme, _WAY_COLUMNS, separator)
        return Text.assemble(
            way, (f":{priority}" if priority else "", theme.muted), style=ink_of(Status.WAITING, theme)
        )


class SearchStudy:
    """It keeps the traces under the usual switches, against which every change is measured."""

    def __init__(self, problem: SearchProblem, naming: Naming) -> None:
        self.problem, self.start, self.naming = problem, problem.start, naming
        self._usual: dict[str, Trace] = {}

    @property
    def best(self) -> float | None:
        """The least length of a solution, if A* has found that within the trace's limits."""
        return self._usual[A_STAR].value if A_STAR in self._usual else None

    def readings(self, changes: Options, progress: Progress) -> list[Reading]:
        """`changes` are fields of Switches."""
        self._usual_trace(A_STAR, progress)  # first, since every reading is measured against the best
        return [
            self._reading(method, settings_used_by(SearchSettings(**changes), method), progress)
            for method in METHODS
        ]

    def with_estimate(self, name: str, estimate: Estimate, changes: Options, progress: Progress) -> Reading:
        switches = SearchSettings(**changes)
        trace = trace_search(self.problem, A_STAR, switches, progress, estimate)
        baseline = Baseline(trace_search(self.problem, A_STAR, switches, progress), "your estimate")
        return SearchReading(trace, self, baseline, name)

    def _reading(self, method: str, switches: SearchSettings, progress: Progress) -> Reading:
        usual = self._usual_trace(method, progress)
        if switches == DEFAULT_SETTINGS:
            return SearchReading(usual, self)
        trace = trace_search(self.problem, method, switches, progress)
        return SearchReading(trace, self, Baseline(usual, "the settings"))

    def _usual_trace(self, method: str, progress: Progress) -> Trace:
        trace = self._usual.get(method) or trace_search(self.problem, method, DEFAULT_SETTINGS, progress)
        if not progress.stopped_by:
            self._usual[method] = trace
        return trace
