import pytest

from arcade.drawing import Theme
from arcade.ui.widgets.text import log_bar


@pytest.mark.parametrize(
    "value, most, room, blocks, ascii",
    [
        (0, 0, 6, "", ""),
        (1, 10**12, 4, "▏", "#"),
        (900, 10**6, 5, "██▌", "###"),
        (10**6, 10**6, 5, "█████", "#####"),
        (99, 9, 3, "███", "###"),
        (9, 9, -1, "", ""),
    ],
)
def test_a_bar_grows_with_the_logarithm_and_keeps_to_its_room(value, most, room, blocks, ascii):
    assert log_bar(Theme(), value, most, room, "green").plain == blocks
    assert log_bar(Theme(ascii=True), value, most, room, "green").plain == ascii
