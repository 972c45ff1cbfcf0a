import json
import subprocess
import sys
from functools import reduce
from itertools import pairwise

import pytest

from arcade.storage.replay import Replay
from engines.core.query import Query
from engines.games import GAMES
from engines.ricochet import Ricochet
from tests.command import Done, arcade
from tests.processes import ARCADE


def test_two_player_answers_have_the_promised_fields():
    (answer,) = arcade("solve", "tictactoe", "XX./OO./...", "--json").answers
    assert answer.pop("seconds") > 0 and answer.pop("states") > 0
    assert answer == {
        "id": "1",
        "status": "solved",
        "best": "c3",
        "line": ["c3"],
        "score": 99,
        "result": "win",
        "plies": 1,
        "depth": 5,
        "stopped_by": None,
    }


@pytest.mark.parametrize(
    ("position", "remark"),
    [
        ("4AF1+41+FB246979+21", "it takes 1 move (green left). But green has not turned"),
        ("7560+42+D5E8C679+C6", "it takes 0 moves. But blue starts on the target"),
    ],
)
def test_an_answer_says_when_the_ricochet_rule_bars_a_shorter_way(position, remark):
    assert remark in arcade("solve", "ricochet", position, "--json").answers[0]["remark"]
    assert remark in " ".join(arcade("solve", "ricochet", position).out.split())
    assert "remark" not in arcade("solve", "ricochet", position, "--no-ricochet-rule", "--json").answers[0]


def test_a_game_id_has_barriers_only_with_its_suffix_or_the_flag():
    position = "C9F2+42+92AABA33+5C"
    plain, suffixed, flagged = (
        arcade("solve", "ricochet", *words, "--json").answers[0]["moves"]
        for words in ([position], [f"{position}+B"], [position, "--barriers"])
    )
    assert suffixed == flagged and len(plain) > len(suffixed) == 3


def test_a_puzzle_is_solved_with_moves_as_text():
    (answer,) = arcade("solve", "colorwalk", "3x2:.12211", "--json").answers
    assert (answer["status"], answer["moves"], answer["optimal"]) == ("solved", ["1", "2"], True)


def test_a_person_gets_the_board_and_the_answer():
    done = arcade("solve", "tictactoe", "XX./OO./...")
    assert "X to move: win in 1" in done.out and "c3" in done.out
    assert done.out.count("\n") > 9


@pytest.mark.parametrize("name", GAMES)
def test_a_board_is_drawn_in_characters_that_the_output_has(name):
    done = arcade("solve", name, "--seed", 1, "--depth", 2, encoding="cp1252")
    board = done.out.partition("\n\n")[0]
    assert done.status == 0 and board.strip() and "?" not in done.out


def test_flags_go_anywhere_and_a_value_may_start_with_a_dash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = arcade(
        "solve", "--json", "TicTacToe", "--depth=2.0", "--export", "-x", "-olines=2", "--", "X../.../..."
    )
    assert (done.answers[0]["depth"], len(done.answers[0]["lines"])) == (2, 2)
    assert (tmp_path / "-x").exists()


def test_a_line_overrides_the_flags():
    lines = '.../.../...\n{"id": 7, "position": ".../.../...", "depth": 3}'
    answers = arcade("solve", "tictactoe", "-", "--depth", "2", "--json", stdin=lines).answers
    assert [(answer["id"], answer["depth"]) for answer in answers] == [("1", 2), (7, 3)]


def test_a_bad_line_is_answered_and_the_batch_goes_on_in_order():
    lines = ["XXX/XXX/XXX", '{"position": ".../.../...", "colour": 1}', "{oops", "X../.../..."] * 3
    done = arcade("solve", "tictactoe", "-", "--json", "--threads", "2", stdin="\n".join(lines))
    assert done.status == 1
    assert [answer["status"] for answer in done.answers] == ["error", "error", "error", "solved"] * 3
    assert [answer["id"] for answer in done.answers] == [str(number) for number in range(1, 13)]
    assert "unknown option 'colour'" in done.answers[1]["error"]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["solve", "ricochet", "0765+42"], 1, "game ID"),
        (["solve", "checkers", "W:W1:B5"], 1, "crown"),
        (["solve", "colorwalk", "nowhere.txt"], 1, "cannot read nowhere.txt"),
        (["play", "tictactoe", "OO./.../..."], 1, "X starts"),
        (["play", "tictactoe"], 1, "needs a terminal"),
        ([], 1, "needs a terminal"),
        (["solve", "chess"], 2, "chess"),
        (["solv"], 2, "Did you mean 'solve'"),
        (["solve", "tictactoe", "--dep", "2"], 2, "No such option"),
        (["solve", "tictactoe", "--time", "-1e3"], 2, "time must be"),
        (["watch", "tictactoe", "--variant", "russian"], 2, "unknown option 'variant'"),
        (["solve", "tictactoe", "--depth", "0"], 2, "depth must be a whole number from 1"),
        (["solve", "tictactoe", "--algorithm", "astar"], 2, "one of transposition"),
        (["solve", "tictactoe", "--variant", "russian"], 2, "unknown option 'variant'"),
        (["solve", "tictactoe", "--match"], 2, "--match is for ricochet"),
        (["checkers", "perft", "--depth", "99"], 2, "20"),
    ],
)
def test_a_refusal_names_its_cause(arguments, status, cause):
    done = arcade(*arguments)
    assert (done.status, done.out) == (status, "")
    assert cause in done.err
    assert status == 2 or done.err.count("\n") == 1


def test_an_id_stays_text_on_the_terminal():
    lines = [json.dumps({"id": "[red]a\x1b[2J", "position": ".../.../..."})] * 2
    assert arcade("solve", "tictactoe", "-", stdin="\n".join(lines)).out.startswith("[red]a�[2J: ")


def test_a_memory_cap_stops_the_search_and_says_so():
    arguments = ("solve", "ricochet", "5ECB+42+73C95083+36", "--algorithm", "bfs", "--memory", "8")
    assert "stopped at the memory limit; it takes at least" in " ".join(arcade(*arguments).out.split())


def test_a_match_plays_17_targets_with_the_robots_left_where_they_end():
    answers = arcade("solve", "ricochet", "0765+42+2E21BD0F+93", "--match", "--json").answers
    assert len({answer["target"] for answer in answers}) == 17
    game = Ricochet()
    for answer, following in pairwise(answers):
        start = game.parse(answer["position"])
        end = reduce(
            lambda state, text: game.play(state, game.parse_move(state, text)), answer["moves"], start
        )
        assert game.outcome(end) and end.robots == game.parse(following["position"]).robots


def test_a_solution_exports_to_a_replay_file_but_never_over_one(tmp_path):
    arguments = ("solve", "colorwalk", "3x2:.12211", "--export", str(tmp_path / "walk.replay"))
    assert arcade(*arguments).status == 0
    assert Replay.from_text((tmp_path / "walk.replay").read_text()).playthrough().outcome
    assert "already exists" in arcade(*arguments).err


@pytest.mark.parametrize(
    ("limit", "algorithm", "remark"),
    [
        (3, "astar", None),
        (2, "astar", "The limit of 2 moves cannot be met: it takes at least 3."),
        (3, "round-robin", "This is over the limit of 3 moves, which a shorter solution may meet."),
    ],
)
def test_a_solution_over_the_limit_of_a_flood_id_says_so(limit, algorithm, remark):
    (answer,) = arcade(
        "solve", "colorwalk", f"4x2:01230123,{limit}", "--algorithm", algorithm, "--json"
    ).answers
    assert answer.get("remark") == remark


def test_perft_counts_each_depth():
    (answer,) = arcade("checkers", "perft", "--depth", "5", "--variant", "russian", "--json").answers
    assert answer["counts"] == [7, 49, 302, 1469, 7482]


def test_probe_reads_the_tables_and_refuses_too_many_pieces():
    done = arcade("checkers", "probe", "-", "--json", stdin="W:W22:B18\nW:W21-28:B1-8")
    assert done.answers[0] == {"id": "1", "result": "win", "plies": 1, "best": "22x15"}
    assert "pieces" in done.answers[1]["error"]


def test_bench_reports_real_counts():
    answers = arcade("bench", "tictactoe", "--json").answers
    assert {answer["id"]: answer["states"] for answer in answers}["3x3 minimax"] == 549_946
    assert all(
        answer["states_per_second"] == pytest.approx(answer["states"] / answer["seconds"], 0.1)
        for answer in answers
    )


def test_version_and_describe():
    assert arcade("--version").out.startswith("arcade 0.")
    assert "round-robin" in arcade("describe", "colorwalk").out


def test_a_reader_that_leaves_early_causes_no_complaint(tmp_path):
    (tmp_path / "many.txt").write_text("X../.../...\n" * 5000)
    command = [*ARCADE, "solve", "tictactoe", str(tmp_path / "many.txt"), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"solved" in process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_an_export_is_written_though_the_reader_has_left(tmp_path):
    command = [*ARCADE, "solve", "tictactoe", "XX./OO./...", "--export", tmp_path / "win.replay"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert Replay.from_text((tmp_path / "win.replay").read_text()).moves == ("c3",)


@pytest.mark.parametrize("happening", ["a file appears", "the folder goes"])
def test_what_happens_to_the_export_meanwhile_costs_nothing(happening, tmp_path, monkeypatch):
    path, run = tmp_path / "out" / "walk.replay", Query.run
    path.parent.mkdir()

    def disturbed(*arguments):
        path.write_text("theirs") if happening == "a file appears" else path.parent.rmdir()
        return run(*arguments)

    monkeypatch.setattr(Query, "run", disturbed)
    done = arcade("solve", "colorwalk", "3x2:.12211", "--export", path)
    assert "2 moves, optimal" in done.out
    if happening == "a file appears":
        assert (done.status, path.read_text()) == (0, "theirs") and "walk.new.replay" in done.err
        assert Replay.from_text(path.with_name("walk.new.replay").read_text()).playthrough().outcome
    else:
        assert done.status == 1 and "its folder is missing" in done.err


def interrupted(name, when, *arguments, lines=""):
    """The signal comes once the progress bar would show `when`. Its text goes to standard error."""
    script = f"""
import os, re, signal, sys, threading, time
from arcade.cli import batch, main
def interrupt(monitor):
    while not re.match({when!r}, figures := monitor.figures()):
        time.sleep(0.01)
    print(figures, file=sys.stderr, flush=True)
    os.kill(os.getpid(), signal.{name})
class SearchMonitor(batch.SearchMonitor):
    def __init__(self):
        super().__init__()
        threading.Thread(target=interrupt, args=[self], daemon=True).start()
batch.SearchMonitor = SearchMonitor
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
main()
"""
    command = [sys.executable, "-c", script, *map(str, arguments)]
    done = subprocess.run(command, input=lines, capture_output=True, text=True, timeout=300)
    assert done.returncode == 130, done.stderr
    return Done(done.returncode, done.stdout, done.stderr)


unix = pytest.mark.skipif(sys.platform == "win32", reason="a signal cannot be sent in this way there")
LARGE = ("-o", "columns=60", "-o", "rows=60", "-o", "colours=6", "--seed", 1)


@unix
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_ctrl_c_prints_and_exports_the_best_solution_so_far(name, tmp_path):
    done = interrupted(
        name, "best", "solve", "colorwalk", *LARGE, "--json", "--export", tmp_path / "best.replay"
    )
    (answer,) = done.answers
    assert (answer["stopped_by"], answer["optimal"]) == ("request", False)
    assert len(answer["moves"]) <= int(done.err.split()[1])
    replay = Replay.from_text((tmp_path / "best.replay").read_text())
    assert replay.playthrough().outcome and list(replay.moves) == answer["moves"]


@unix
def test_ctrl_c_prints_the_answers_that_waited_behind_a_slow_one():
    endless = '{"position": "..../..../..../....", "algorithm": "minimax"}\n'
    shorter = '{"position": "X.../..../..../....", "algorithm": "minimax"}\n'
    lines = f"{endless}XX./OO./...\n{shorter}XX./OO./...\n"
    done = interrupted(
        "SIGINT", "depth 15,", "solve", "tictactoe", "-", "--threads", 2, "--json", lines=lines
    )
    assert [(answer["id"], answer["stopped_by"]) for answer in done.answers] == [
        ("1", "request"),
        ("2", None),
        ("3", "request"),
    ]


@unix
def test_ctrl_c_prints_no_half_finished_count():
    assert not interrupted("SIGINT", "depth", "checkers", "perft", "--depth", 20).out


@pytest.mark.parametrize(
    "command", ["solve colorwalk", "compare ricochet", "checkers probe", "solve tictactoe"]
)
@pytest.mark.parametrize("text", ["Dear Ann,\nthe club meets on the\n5\n" * 24, "one\ntwo\n"], ids=range(2))
def test_a_file_that_is_no_board_gets_one_error(command, text):
    done = arcade(*command.split(), "-", stdin=text)
    assert (done.status, done.out, done.err.count("\n")) == (1, "", 1)
    assert "standard input holds no position of" in done.err and "; line 1: " in done.err


def test_a_stray_position_among_other_text_is_still_answered():
    refusal, answer = arcade("solve", "colorwalk", "-", "--json", stdin="words\n" * 71 + "2x2:.111").answers
    assert "is mostly not positions" in refusal["error"] and (answer["id"], answer["moves"]) == ("72", ["1"])


def test_each_line_of_json_has_its_own_error():
    lines = '{"id": "a", "position": "?"}\n{"id": "b", "position": "?"}'
    assert [each["id"] for each in arcade("solve", "colorwalk", "-", "--json", stdin=lines).answers] == [
        "a",
        "b",
    ]
