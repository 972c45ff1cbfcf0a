"""A trace, with the words and figures in which it is shown."""

from collections.abc import Sequence

from rich.text import Text

from arcade.drawing import Theme
from arcade.drawing.text import counted, printable
from arcade.lab.tree.drawing import Moment, dot
from engines.tracing.trace import Counts, Node, Status, Step, Trace

_PREFERENCE = (Status.CHOSEN, Status.ACTIVE, Status.DONE)


def legend(theme: Theme, status: Status, label: str, number: str) -> Text:
    """A count, which is also the legend of its dot and colour."""
    return Text.assemble(dot(status, theme), (f" {label} ", theme.muted), (number, "bold"))


class Reading:
    """The defaults suit a tree that grows as it is searched."""

    def __init__(self, trace: Trace, name: str = "") -> None:
        self.trace, self.name = trace, printable(name or trace.name)

    @property
    def total(self) -> str:
        """The search's work, for its tab."""
        return ""

    def results(self) -> dict[str, str]:
        """Its row of the table under the settings, by column."""
        return {}

    def children_of(self, moment: Moment, node: Node) -> list[Node]:
        """Those that can be seen at this step."""
        return [child for child in node.children if moment.mark(child).status is not Status.UNSEEN]

    def level_name(self, node: Node) -> Sequence[str]:
        """What the margin says of a node's row."""
        return [f"{node.depth:>2}"]

    def stem_note(self, moment: Moment, node: Node) -> str:
        """What is written under a node on the path to the focus, where there is room."""
        return ""

    def gauge_lines(self, moment: Moment, width: int) -> list[Text]:
        return []

    def rows_through(self, moment: Moment) -> list[tuple[Sequence[Node], Node | None]]:
        """The families along the path to the focus, and on below it by the way that the search last went."""
        path = moment.focus.path
        rows: list[tuple[Sequence[Node], Node | None]] = [(path[:1], path[0])]
        rows += [(self.children_of(moment, node.parent), node) for node in path if node.parent]
        member: Node | None = moment.focus
        while member and (family := self.children_of(moment, member)):
            latest = {moment.mark(child).status: child for child in family}
            member = next((latest[status] for status in _PREFERENCE if status in latest), None)
            member = member or (family[0] if Status.UNSEEN in latest else None)
            rows.append((family, member))
        return rows


class Notice(Reading):
    """Stands in for a trace that is yet to be made, or that failed."""

    def __init__(self, name: str, state: object, sentence: str, total: str = "") -> None:
        super().__init__(Trace(name, [Step(Node(state), printable(sentence), Counts())]))
        self._total = total

    @property
    def total(self) -> str:
        return self._total


class StrategyReading(Reading):
    """`verdict` sets the line's length against the best."""

    def __init__(self, trace: Trace, name: str, verdict: str = "") -> None:
        super().__init__(trace, name)
        self._verdict = verdict

    @property
    def total(self) -> str:
        return ("" if self.trace.is_complete else "over ") + counted(len(self.trace.line), "move")

    def gauge_lines(self, moment: Moment, width: int) -> list[Text]:
        counts = self.trace.steps[moment.step].counts
        figures = (
            legend(moment.theme, Status.DONE, "Played", f"{counts.visited:,}"),
            legend(moment.theme, Status.SKIPPED, "Passed over", f"{counts.skipped:,}"),
        )
        return [Text("   ").join(figures), Text(self._verdict)]
