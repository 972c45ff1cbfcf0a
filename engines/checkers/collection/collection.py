"""What can be asked of an open collection."""

from collections.abc import Iterable

from engines.checkers.collection import catalogue, explorer, search
from engines.checkers.collection.catalogue import Entry
from engines.checkers.collection.explorer import Exploration, Reached
from engines.checkers.collection.index import column
from engines.checkers.collection.indexed_file import IndexedFile
from engines.checkers.collection.search import Found
from engines.checkers.pdn import Record
from engines.checkers.pdn.reader import Reader
from engines.checkers.state import VARIANTS, State, Variant, opening_position
from engines.checkers.study import problems_from
from engines.checkers.study.problem_sets import ProblemSet


class Collection(IndexedFile):
    """Until the index is complete, answers are about the games indexed so far.

    Any thread may call any method. They raise GameError if the file can no longer be read.
    """

    _problems: tuple[str, ProblemSet] | None = None  # with the digest of their content

    def explore(self, state: State) -> Exploration:
        self.refresh()
        return self._ask(lambda database, extent: explorer.explore(database, extent, state))

    def find(self, typed: str = "", reached: Reached | None = None) -> Found:
        """The games that a search in plain words asks for. Raises GameError if it makes no sense."""
        self.refresh()
        return self._ask(lambda database, extent: search.find(database, extent, typed, reached))

    def variants(self) -> list[Variant]:
        """Those that it has games of, the commoner first."""
        count = "SELECT variant, count(*) FROM games GROUP BY variant"
        games = self._ask(lambda database, extent: dict(database.execute(count)))
        return sorted(filter(games.get, VARIANTS), key=lambda variant: -games[variant])

    def start(self) -> State:
        """Where its explorer begins."""
        return opening_position(next(iter(self.variants()), self.variant or VARIANTS[0]))

    def entries(self, numbers: Iterable[int]) -> list[Entry]:
        return self._ask(lambda database, extent: catalogue.entries(database, numbers))

    def record(self, entry: Entry) -> Record:
        """The whole game, from the file. Raises GameError if the text there is no longer that game's."""
        reader = Reader(self.path, self.dialect, self.variant, lambda: entry.assumed or VARIANTS[0])
        return reader.read(self._passage_of(entry), entry.number - entry.place.number).record

    def problem_set(self) -> ProblemSet:
        """Its set-up positions, once all of it is indexed. Raises GameError if it holds no problem."""
        if not self._problems or self._problems[0] != self.extent().digest:
            problems = problems_from(map(self.record, self.when_complete(self._set_up_games)))
            self._problems = self._digest, ProblemSet(self.path.name, problems)
        return self._problems[1]

    def _set_up_games(self) -> list[Entry]:
        return self.entries(
            self._ask(lambda database, _: column(database, "number", "FROM games WHERE is_set_up"))
        )
