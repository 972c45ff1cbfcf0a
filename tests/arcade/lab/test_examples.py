"""The positions that the lab shows first really do show what each setting is there to teach."""

from functools import cache

import pytest

from arcade.games.lab_kit import kit_of
from arcade.lab.tree.drawing import NodeLabels
from arcade.lab.tree.traces import ProblemTraces
from engines.core import Progress
from engines.games import GAMES
from engines.tracing.flights import DEFAULT_TRIP, Trip
from engines.tracing.frontier import A_STAR, BREADTH_FIRST, DEEPENING, DEPTH_FIRST, trace_search
from engines.tracing.problems import SearchSettings

EXAMPLES = ["ricochet", "colorwalk", "flights"]


def example(name):
    if name == "flights":
        return Trip(*DEFAULT_TRIP, "miles")
    return kit_of(name).puzzle(GAMES[name], GAMES[name].parse(kit_of(name).example))


@cache
def traced(name, method, **settings):
    return trace_search(example(name), method, SearchSettings(**settings))


def opened(trace):
    return trace.steps[-1].counts.visited


@pytest.mark.parametrize("name", ["ricochet", "flights"])  # no pick in Color Walk can be taken back
def test_with_no_memory_depth_first_search_circles(name):
    assert traced(name, DEPTH_FIRST, memory="none").circles


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_global_set_loses_the_optimum_that_the_path_finds(name):
    by_path, by_set = traced(name, DEPTH_FIRST), traced(name, DEPTH_FIRST, memory="global")
    assert by_path.is_complete and by_set.is_complete and opened(by_set) < opened(by_path)
    assert by_set.value > by_path.value == traced(name, A_STAR).value


@pytest.mark.parametrize("name", ["ricochet", "colorwalk"])
def test_a_global_set_misleads_iterative_deepening_too(name):
    assert traced(name, DEEPENING, memory="global").value > traced(name, DEEPENING).value


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_weight_of_3_saves_work_and_loses_the_optimum(name):
    plain, weighted = traced(name, A_STAR), traced(name, A_STAR, weight=3)
    assert opened(weighted) < opened(plain) and weighted.value > plain.value


@pytest.mark.parametrize("idea", ["early_goal", "goal_first", "interchangeable"])
def test_each_of_the_ladders_ideas_saves_work_and_loses_nothing(idea):
    plain, improved = traced("ricochet", BREADTH_FIRST), traced("ricochet", BREADTH_FIRST, **{idea: True})
    assert opened(improved) < opened(plain) and improved.value == plain.value


def test_a_trace_that_was_stopped_is_not_kept_as_the_usual_one():
    traces, stopped = ProblemTraces(example("flights"), NodeLabels()), Progress()
    stopped.stop()
    traces.trace_tabs({}, stopped)
    assert all(tab.trace.is_complete for tab in traces.trace_tabs({}, Progress()))
