"""The shape of the front end: shallow classes, a referee that alone owns the flow, and few private hooks."""

import ast
import inspect
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name, walk_packages

import pytest
from rich.color import Color, ColorSystem
from textual.screen import Screen

import arcade
from arcade.ui.board import BoardView
from arcade.ui.commands import Commands
from arcade.ui.screen import bindings_of
from arcade.ui.textual_theme import ANSI_COLOURS
from arcade.ui.view import View

ROOT = Path(arcade.__file__).parent
# Each private name of a library that we use, and the one file that uses it.
PRIVATE_HOOKS = {
    "textual.app:App._handle_exception": "app/application.py",
    "textual.widget:Widget._set_dirty": "ui/widgets/base.py",
    "textual._xterm_parser:XTermParser": "app/terminal.py",
}


@cache
def classes():
    modules = [import_module(module.name) for module in walk_packages(arcade.__path__, "arcade.")]
    found = [each for module in modules for each in vars(module).values() if inspect.isclass(each)]
    return {each for each in found if each.__module__.startswith("arcade.")}


@cache
def trees():
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes()) for path in ROOT.rglob("*.py")}


def attributes(tree, owners=None):
    """Each `x.name` of a tree or, given owners, each `owner.name` and `x.owner.name`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            owner = getattr(node.value, "attr", getattr(node.value, "id", "")).lstrip("_")
            if owners is None or owner in owners:
                yield node


def test_no_class_has_more_than_two_of_ours_above_it():
    above = {each: [parent for parent in each.__mro__[1:] if parent in classes()] for each in classes()}
    assert len(above) > 150
    assert {each.__qualname__: parents for each, parents in above.items() if len(parents) > 2} == {}


def test_only_the_referee_and_its_recorder_write_the_state_of_a_game():
    def writers(found):
        return {name for name, tree in trees().items() for node in found(tree) if type(node.ctx) is ast.Store}

    facts = {"assisted", "is_replay", "stored_draft", "daily"}
    assert writers(lambda tree: attributes(tree, {"referee"})) == {"ui/game_screen.py"}  # its listener
    assert writers(lambda tree: (node for node in attributes(tree) if node.attr in facts)) == {
        "referee/mode.py",
        "referee/recorder.py",
        "referee/referee.py",
    }


def test_views_ask_the_referee_and_never_drive_it():
    drives = {"set_line", "seek", "play", "declare", "begin", "proceed", "halt", "consult", "listener"}
    views = [each for each in classes() if issubclass(each, View | BoardView | Commands)]
    files = {Path(inspect.getfile(each)).relative_to(ROOT).as_posix() for each in views}
    used = {(name, node.attr) for name in files for node in attributes(trees()[name], {"referee"})}
    assert len(used) > 30 and {use for use in used if use[1] in drives} == set()


@pytest.mark.parametrize(("hook", "file"), PRIVATE_HOOKS.items())
def test_a_private_hook_still_exists_and_is_used_in_one_file(hook, file):
    assert callable(resolve_name(hook))
    private = next(part for part in hook.replace(":", ".").split(".") if part.startswith("_"))
    assert [name for name in trees() if private in (ROOT / name).read_text(encoding="utf-8")] == [file]


def test_textual_still_keeps_a_screens_keys_in_its_private_bindings():
    class Keyed(Screen):
        BINDINGS = (("z", "zoom"),)

    assert "z" in bindings_of(Keyed()).key_to_bindings


def test_textual_still_takes_its_frame_period_from_update_period():
    assert "UPDATE_PERIOD" in inspect.getsource(resolve_name("textual.screen:Screen"))


def test_each_of_the_sixteen_colours_comes_back_from_rgb_as_itself():
    named = [Color.from_triplet(ANSI_COLOURS.ansi_colors[number]) for number in range(16)]
    assert [colour.downgrade(ColorSystem.STANDARD).number for colour in named] == list(range(16))
