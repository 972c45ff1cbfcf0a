"""The form on which a comparison is chosen: its settings, and a tick for each algorithm."""

import os
from collections.abc import Sequence
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

from arcade.drawing.text import compact
from arcade.inputs.positions import Case
from arcade.lab.compare.checklist import Checklist
from arcade.lab.compare.plan import CUSTOMS, DEFAULT_SEED, Entrant, Kind, Plan, read_lineup
from arcade.lab.compare.positions import LONGEST_PUZZLE
from arcade.storage.settings import ON_OFF, Setting, Settings, depth_setting
from arcade.storage.settings_file import SettingsFile
from arcade.ui.widgets.settings_pane import SettingsPane
from engines.core.declarations import AnyGame

_TESTS = {  # a name, and what it shows
    Kind.MOVES: ("boards", "Every strategy clears the same boards. Which takes the fewest moves?"),
    Kind.WORK: ("puzzles", "Each rung of the ladder adds one idea. Which saves work, and which saves time?"),
    Kind.TOUR: ("17-chip match", "All 17 targets of one board, with the robots left where they stop."),
    Kind.DEPTHS: ("depths", "Each algorithm searches ever deeper. How fast does its work grow?"),
    Kind.MATCH: ("match", "Each plays each, from both sides of every opening. What is a ply worth?"),
}
_COUNTS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_LIMITS = (10_000, 100_000, 1_000_000, 5_000_000, 20_000_000, 100_000_000)
_MATCH_DEPTHS = range(1, 10)
_DEEPEST = 16


def _settings_of(game: AnyGame) -> list[Setting]:
    custom = CUSTOMS[game.name]
    sources = {"seed": "seeded", "here": "this one", "file": "a file"}
    if custom.kind is Kind.MOVES:
        sources["series"] = "the series"
    notes = {
        "here": "The position that the lab was opened on",
        "file": "A file with one position a line",
        "series": "The boards of Sam Koblenski's Color Walk series",
    }
    depth_means, unset = {
        Kind.MOVES: ("How far the look-ahead strategies look", "their own"),
        Kind.WORK: (f"The longest solution tried. Unset, dealt puzzles take up to {LONGEST_PUZZLE}", "unset"),
    }.get(
        custom.kind, ("The deepest search. In a match each player has its own", str(custom.depth or "full"))
    )
    counts, limits = {count: str(count) for count in _COUNTS}, {limit: compact(limit) for limit in _LIMITS}
    seeds = {seed: str(seed) for seed in range(1, 100)}
    settings = [
        Setting("source", "Positions", "Dealt from the seed", sources, "seed", notes=notes),
        Setting("count", "How many", "How many positions to deal", counts, custom.count),
        Setting("seed", "Seed", "The same seed gives the same results", seeds, DEFAULT_SEED),
        depth_setting(depth_means, _DEEPEST, unset=unset),
        Setting(
            "states", "Limit", "States for each search. Past it, a position is unfinished", limits, 5_000_000
        ),
        Setting(
            "cores", "Cores", "The moves are the same on any number", {"one": "one", "all": "all"}, "one"
        ),
        Setting("board", "Show the board", "Off leaves more time for searching", ON_OFF, True),
    ]
    if custom.match_kind:
        tests = {False: _TESTS[custom.kind][0], True: _TESTS[custom.match_kind][0]}
        settings.insert(0, Setting("match", "Test", "What to compare", tests, False))
    return settings


class Setup(Vertical):
    """Its button posts `Button.Pressed`."""

    def __init__(self, game: AnyGame, file: SettingsFile, state: Any) -> None:
        super().__init__(id="setup")
        self._game, self._state = game, state
        self.settings = Settings(file, f"compare_{game.name}", _settings_of(game))
        if state is None and self.settings["source"] == "here":
            self.settings.adopt({"source": "seed"})
        elif state is not None:
            self.settings.adopt({"source": "here"})
        self.button = Button("▶ Run", compact=True, variant="primary")
        self._question = Static(id="question")
        self._explanation = Static(id="explanation")
        self._checklist = Checklist(game.algorithms)

    @property
    def _is_match(self) -> bool:
        return bool(self.settings.values().get("match"))

    def compose(self) -> ComposeResult:
        yield self._question
        with Horizontal(id="form"):
            yield SettingsPane(self.settings)
            yield Vertical(self._checklist, self._explanation)
        yield Horizontal(self.button, Static("tab moves on, and space ticks or changes", id="tip"), id="go")

    def on_mount(self) -> None:
        self._list_entrants()

    def on_settings_pane_changed(self, event: SettingsPane.Changed) -> None:
        if event.setting.name == "match":
            self._list_entrants()

    def on_option_list_option_highlighted(self) -> None:
        algorithm = self._checklist.entrants[self._checklist.highlighted or 0].algorithm
        self._explanation.update(Text(f"{self._game.algorithms[algorithm]}."))

    def plan(self, cases: Sequence[Case] | None) -> Plan:
        """Raises OptionError."""
        values = self.settings.values()
        source = values["source"]
        options = {name: values[name] for name in ("seed", "depth", "states") if values[name] is not None}
        is_one = source == "here" or (self._is_match and self._game.is_puzzle)
        return Plan(
            game=self._game,
            entrants=self._checklist.ticked,
            options=options | ({"series": 1} if source == "series" else {}),
            cases=cases if source == "file" else None,
            state=self._state if source == "here" else None,
            count=1 if is_one else None if source == "file" else values["count"],
            match=self._is_match,
            threads=os.cpu_count() or 1 if values["cores"] == "all" else 1,
        )

    def _list_entrants(self) -> None:
        game, usual = self._game, read_lineup(self._game, None, match=self._is_match)
        plan = Plan(game=game, entrants=usual, match=self._is_match)
        depths = _MATCH_DEPTHS if plan.kind is Kind.MATCH else [None]
        others = (Entrant(algorithm, depth) for algorithm in game.algorithms for depth in depths)
        self._checklist.offer(list(dict.fromkeys([*usual, *others])), usual)
        self._question.update(_TESTS[plan.kind][1])
        if plan.kind is Kind.MATCH:
            self.settings.adopt({"count": max(plan.deals, self.settings["count"])})
