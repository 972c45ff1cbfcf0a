"""Watching Ricochet Robots, on the screen."""

from collections.abc import Iterable

from rich.text import Text

from arcade.games.ricochet.symbols import goal_line, robot_name
from arcade.games.ricochet.view import RobotView
from arcade.games.ricochet.watch import RobotWatch
from arcade.ui.watch import WatchView


class RobotWatchView(WatchView[RobotWatch], RobotView[RobotWatch]):
    mode_class = RobotWatch

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        return goal_line(self.state, self.theme), "", *super().panel_lines(width)

    def legend(self) -> Text:
        robot = robot_name(self.state.target.colour, self.theme)
        return Text.assemble("Numbers: where ", robot, " has stopped, in how few moves. Arrows: being tried.")
