import pytest
from hypothesis import given

from arcade.storage.settings import ASCII, SPEED, THEME, Settings, SettingsFile, depth_setting
from tests.mutation import mutations_of

OWN = (SPEED, THEME, ASCII, depth_setting("plies", 9, default=4))
GOOD = 'format = 1\n\n[play]\nspeed = 2  # brisk\ntheme = "light"\ndepth = "none"\n'


def open_settings(path, text=None):
    if text is not None:
        path.write_bytes(text if isinstance(text, bytes) else text.encode(errors="replace"))
    told = []
    return Settings(SettingsFile(path, told.append), "play", OWN), told


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_changes_are_kept_between_runs(path):
    settings, _ = open_settings(path)
    settings.set("depth", None)
    settings.set("ascii", True)
    assert open_settings(path)[0].values() == {"speed": 1, "theme": "dark", "ascii": True, "depth": None}
    assert path.read_text().startswith("format = 1")


def test_a_change_keeps_comments_unknown_keys_and_another_arcades_changes(path):
    one, _ = open_settings(path, GOOD + "future = 3\n")
    open_settings(path)[0].set("theme", "dark")
    one.set("depth", 2)
    assert path.read_text() == GOOD.replace("light", "dark").replace('"none"', "2") + "future = 3\n"


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_elsewhere_reads_the_same(path, encoding, newline):
    settings, told = open_settings(
        path, GOOD.replace("brisk", "rápido").replace("\n", newline).encode(encoding)
    )
    assert (settings["theme"], told) == ("light", [])


@pytest.mark.parametrize("value", ['"quick"', "true", "[1]", "7"])
def test_one_bad_setting_costs_only_itself(path, value):
    settings, told = open_settings(path, GOOD.replace("speed = 2", f"speed = {value}"))
    assert (settings["speed"], settings["theme"]) == (1, "light")
    assert len(told) == 1 and "play.speed" in told[0]


def test_a_damaged_file_is_set_aside_and_the_person_told(path):
    settings, told = open_settings(path, "[play\nspeed")
    settings.set("speed", 4)
    (kept,) = path.parent.glob("*.damaged-*")
    assert kept.read_text() == "[play\nspeed" and kept.name in told[0]
    assert open_settings(path)[0]["speed"] == 4


def test_a_newer_file_is_left_untouched(path):
    newer = GOOD.replace("format = 1", "format = 2")
    settings, told = open_settings(path, newer)
    settings.set("speed", 4)
    assert (path.read_text(), settings["speed"]) == (newer, 4)
    assert len(told) == 1 and "newer version" in told[0]


def test_a_folder_that_cannot_be_written_is_reported(path):
    path.touch()
    settings, told = open_settings(path / "settings.toml")
    settings.set("speed", 4)
    assert settings["speed"] == 4 and "not being saved" in told[0]


@given(text=mutations_of(GOOD))
def test_a_mutated_file_still_takes_a_change(tmp_path_factory, text):
    settings, _ = open_settings(tmp_path_factory.mktemp("home") / "settings.toml", text)
    settings.set("speed", 4)
    assert all(settings[setting.name] in setting.choices for setting in OWN)


def test_names_are_read_and_changed_in_the_case_that_they_were_typed(path):
    typed = GOOD.replace("[play]", "[Play]").replace("theme", "THEME")
    settings, told = open_settings(path, typed)
    assert (settings["speed"], settings["theme"], told) == (2, "light", [])
    settings.set("theme", "dark")
    assert path.read_text() == typed.replace("light", "dark")
    assert open_settings(path, typed + "[play]\nspeed = 4")[0].values() == {
        "speed": 4,
        "theme": "light",
        "ascii": False,
        "depth": None,
    }


@pytest.mark.parametrize(
    "line", [f"speed = {'[' * 200}{']' * 200}", f"speed{'.a' * 2000} = 1"], ids=["lists", "tables"]
)
def test_a_deeply_nested_value_costs_only_itself(path, line):
    settings, told = open_settings(path, GOOD.replace("speed = 2", line))
    assert (settings["speed"], settings["theme"]) == (1, "light") and "play.speed" in told[0]
    settings.set("ascii", True)
    assert settings["ascii"] and line in path.read_text()
