"""Each entrant's trials, added up as they arrive. No figure depends on the order in which they do."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from itertools import takewhile
from math import sqrt
from statistics import fmean

from arcade.games.lab_kit import Kind
from arcade.lab.compare.marking import Marks, Mistake
from arcade.lab.compare.plan import Entrant
from arcade.lab.compare.trials import Trial
from engines.core import AlgorithmError
from engines.core.search import Verdict

VERDICTS: tuple[Verdict, ...] = ("win", "draw", "loss")


class Standing:
    """A figure is None if a trial that failed or was cut short could have made it worse.

    `states` and `seconds` are the work that was done, which is then only a lower bound.
    """

    def __init__(self, entrant: Entrant, kind: Kind, optima: Mapping[int, int]) -> None:
        self.entrant = entrant
        self.trials: list[Trial] = []
        self.marks: list[Marks] = []
        self.unfinished = self.failed = self.states = 0
        self.seconds = 0.0
        self.lengths: Counter[int] = Counter()
        self.against: defaultdict[Entrant, Counter[Verdict]] = defaultdict(Counter)
        self.best: Trial | None = None
        self.worst: Trial | None = None
        self._kind, self._optima = kind, optima
        self._asked: Counter[int] = Counter()  # these three by depth
        self._answered: Counter[int] = Counter()
        self._states: Counter[int] = Counter()

    def add(self, trial: Trial) -> None:
        self.trials.append(trial)
        self.failed += bool(trial.error)
        self.unfinished += not (trial.finished or trial.error)
        self.states += trial.states
        self.seconds += trial.seconds
        if trial.solved:
            self.lengths[len(trial.moves)] += 1
        if trial.opponent and trial.verdict:
            self.against[trial.opponent][trial.verdict] += 1
        self._asked.update(range(1, trial.depth + 1))
        self._answered.update(range(1, len(trial.states_by_depth) + 1))
        self._states.update(dict(enumerate(trial.states_by_depth, start=1)))
        if trial.finished and trial.moves:
            self.best = min(self.best or trial, trial, key=self._badness)
            self.worst = max(self.worst or trial, trial, key=self._badness)

    def on(self, positions: Container[int]) -> "Standing":
        """Without its trials of any other positions, but for those in which its code failed."""
        kept = Standing(self.entrant, self._kind, self._optima)
        kept.marks = self.marks
        for trial in self.trials:
            if trial.index in positions or trial.error:
                kept.add(trial)
        return kept

    def _badness(self, trial: Trial) -> tuple[int | str, ...]:
        if trial.opponent and trial.verdict:  # a quick win is the best game, and a quick loss the worst
            length = -len(trial.moves) if trial.verdict == "loss" else len(trial.moves)
            return VERDICTS.index(trial.verdict), length, trial.index, trial.side, trial.opponent.name
        return len(trial.moves) if self._kind is Kind.MOVES else trial.states, trial.index

    @property
    def count(self) -> int:
        return len(self.trials)

    @property
    def done(self) -> int:
        return self.count - self.unfinished - self.failed

    @property
    def is_partial(self) -> bool:
        """A game that reaches the limit of plies is a whole one: a draw."""
        return bool(self.failed or (self.unfinished and self._kind is not Kind.MATCH))

    def work(self, text: str) -> str:
        """Its states or its time, marked if all of the work would be more."""
        return f">{text}" if self.is_partial else text

    @property
    def unsolvable(self) -> int:
        return self.done - self.lengths.total()

    @property
    def errors(self) -> list[AlgorithmError]:
        """Those of its trials by position or, if all went well there, those met in marking it."""
        trials = sorted(self.trials, key=lambda trial: trial.order) if self.failed else ()
        in_marking = sorted((marks.error for marks in self.marks if marks.error), key=str)
        return [trial.error for trial in trials if trial.error] or in_marking

    @property
    def marked(self) -> int:
        """How many positions an exact solver has checked it on."""
        return sum(marks.checked for marks in self._valid_marks)

    @property
    def mistakes(self) -> list[Mistake]:
        return [mistake for marks in self._valid_marks for mistake in marks.mistakes]

    @property
    def _valid_marks(self) -> list[Marks]:
        """Code that fails while it is marked would escape the rest of its mistakes."""
        return [] if any(marks.error for marks in self.marks) else self.marks

    @property
    def smallest_mistake(self) -> Mistake | None:
        return min(self.mistakes, key=lambda mistake: (mistake.size, mistake.position), default=None)

    @property
    def longest(self) -> int | None:
        return None if self.is_partial else max(self.lengths, default=None)

    @property
    def mean(self) -> float | None:
        return None if self.longest is None else fmean(self.lengths, self.lengths.values())

    @property
    def stdev(self) -> float | None:
        """The sample standard deviation."""
        if (mean := self.mean) is None:
            return None
        squares = sum((length - mean) ** 2 * times for length, times in sorted(self.lengths.items()))
        return sqrt(squares / max(self.lengths.total() - 1, 1))

    @property
    def gap(self) -> float | None:
        """The mean moves over the optimum, where that is proven."""
        known = (trial for trial in self.trials if trial.solved and trial.index in self._optima)
        gaps = [len(trial.moves) - self._optima[trial.index] for trial in known]
        return sum(gaps) / len(gaps) if gaps and not self.is_partial else None

    @property
    def states_by_depth(self) -> list[int]:
        """From depth 1, up to the first depth at which any search was cut short."""
        depths = takewhile(lambda depth: self._answered[depth] == self._asked[depth], sorted(self._asked))
        return [] if self.failed else [self._states[depth] for depth in depths]

    @property
    def verdicts(self) -> Counter[Verdict]:
        return sum(self.against.values(), Counter())

    @property
    def score(self) -> float | None:
        """The share of the points in a match, with half a point for a draw."""
        verdicts = self.verdicts
        return (verdicts["win"] + verdicts["draw"] / 2) / self.count if self.count else None
