import os
import signal
import subprocess
import sys

import pytest

from engines.core import files

unix = pytest.mark.skipif(os.name == "nt", reason="needs owners, links and signals")
root = pytest.mark.skipif(os.name == "nt" or os.geteuid(), reason="only root can give a file away")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "club.pdn").write_text("the old text")
    return tmp_path / "club.pdn"


def folder(path):
    return {each.name: each.read_text() for each in path.parent.iterdir()}


@root
@pytest.mark.parametrize("may_give_away", [True, False])
def test_a_file_keeps_its_owner_and_group(path, monkeypatch, may_give_away):
    def refuse(*_):
        raise PermissionError

    os.chown(path, 1234, 5678)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", refuse)
    files.write_atomically(path, b"new")
    assert (path.stat().st_uid, path.stat().st_gid, folder(path)) == (1234, 5678, {"club.pdn": "new"})


@unix
def test_a_file_keeps_its_other_names(path):
    path.with_name("same.pdn").hardlink_to(path)
    files.write_atomically(path, b"new")
    assert folder(path) == {"club.pdn": "new", "same.pdn": "new"}


@unix
def test_what_a_killed_save_leaves_is_cleared_away(path):
    program = """
import os, sys
from pathlib import Path
from engines.core import files
with files.locked(path := Path(sys.argv[1])):
    files.write_atomically(path, b"new", lambda: os.kill(os.getpid(), 9))
"""
    assert subprocess.run([sys.executable, "-c", program, path], check=False).returncode == -signal.SIGKILL
    assert len(folder(path)) == 3
    files.clear_leftovers(path)
    assert folder(path) == {"club.pdn": "the old text"}


def test_a_save_under_way_is_left_alone_and_holds_others_off(path):
    def meanwhile():
        files.clear_leftovers(path)
        with pytest.raises(TimeoutError, match="another arcade"), files.locked(path, 0):
            pass

    with files.locked(path):
        files.write_atomically(path, b"new", meanwhile)
    assert folder(path) == {"club.pdn": "new"}


def test_every_text_that_is_replaced_is_kept(path):
    kept = [files.write_keeping_old(path, text).name for text in (b"second", b"third")]
    assert kept == ["club.old.pdn", "club.old-2.pdn"]
    assert folder(path) == {"club.pdn": "third", "club.old.pdn": "the old text", "club.old-2.pdn": "second"}


def test_a_new_file_never_takes_the_place_of_another(path):
    assert files.write_new(path, b"new").name == "club.new.pdn"
    assert folder(path) == {"club.pdn": "the old text", "club.new.pdn": "new"}
