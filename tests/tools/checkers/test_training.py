import numpy as np
import pytest
from numba import njit

from engines.checkers.engine import bridge
from engines.checkers.engine.evaluation import (
    EVALUATOR,
    FIRST_ONE,
    evaluate,
    inputs_of,
    install,
    learned_network,
    phase_of,
)
from engines.checkers.engine.scores import LOGIT
from engines.checkers.state import MOST_PIECES, VARIANTS
from engines.core.files import asset
from engines.core.seeded_random import SeededRandom
from tests.engines.checkers.boards import GAME, after
from tools.checkers.__main__ import main
from tools.checkers.selfplay import SAMPLE, play_samples
from tools.checkers.training import Learner, material_network, train


@pytest.fixture
def short_searches(monkeypatch):
    monkeypatch.setattr("tools.checkers.training._LAST_STATES", 100)
    monkeypatch.setattr("tools.checkers.training._DEEP_STATES", 200)


def test_a_seed_gives_the_same_weights_on_any_number_of_threads(short_searches):
    first, again = (list(train("russian", 1, 2, 1000, threads)) for threads in (1, 2))
    assert first[-1].network.tobytes() == again[-1].network.tobytes() != first[0].network.tobytes()


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_shipped_weights_are_small_and_beat_counting_material(variant, tmp_path, capsys):
    assert asset("weights", f"{variant}.npy").stat().st_size < 2 << 20
    assert learned_network(variant)["king_value"] == material_network(variant)["king_value"]
    np.save(tmp_path / "material.npy", material_network(variant))
    players = ["pvs,depth=4", f"pvs,depth=4,weights={tmp_path / 'material.npy'}"]
    main(["match", variant, *players, "--pairs", "4", "--adjudicate"])
    assert float(capsys.readouterr().out.splitlines()[3].split()[3].rstrip("%")) > 75


def test_the_command_writes_weights_that_a_match_can_use(short_searches, tmp_path, capsys):
    main(["train", "english", str(tmp_path / "new.npy"), "--generations", "1", "--samples", "1000"])
    main(["match", "english", f"pvs,depth=1,weights={tmp_path / 'new.npy'}", "beginner", "--pairs", "1"])
    assert "beginner: " in capsys.readouterr().out


@njit
def judge(evaluator, position):
    return evaluate(evaluator, position, 0), inputs_of(position), phase_of(position)


def test_the_integer_network_agrees_with_the_one_that_was_fitted():
    samples = play_samples("english", learned_network("english"), 3000, 50, SeededRandom(1))
    learner = Learner(1)
    untrained = learner.error(samples)
    learner.fit(samples, 100_000, 4e-3, 0)
    assert learner.error(samples) < 0.7 * untrained

    state, evaluator = after(GAME.deal(), "11-15 23-19"), np.zeros(1, EVALUATOR)[0]
    install(evaluator, learner.network("english"))
    sample = np.zeros(1, SAMPLE)
    for position in map(bridge.position_of, (state, GAME.parse("W:W21,K7,30:B1,K31,12"), state)):
        score, (sample["men"], sample["kings"]), sample["phase"] = judge(evaluator, position)
        sample["label"] = 1 / (1 + np.exp(-score / LOGIT))
        assert learner.error(sample) < 0.02


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_position_can_overflow_the_shipped_network(variant):
    network = learned_network(variant)[0]
    assert (2 * MOST_PIECES + 1) * np.abs(network["first_weights"]).max().item() < 2**15
    assert FIRST_ONE**2 * np.abs(network["second_weights"]).sum(axis=2).max() < 2**31
