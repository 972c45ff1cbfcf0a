"""Runs a mode with no Textual and no waiting."""

import asyncio
import time
from contextlib import asynccontextmanager

from arcade.referee.actions import find_action
from arcade.referee.launch import Launch
from arcade.referee.referee import Referee
from arcade.referee.services import Services, Timing
from arcade.storage.home import home_folder
from arcade.storage.settings import stored_form
from engines.core.playthrough import Playthrough

PATIENCE = 120  # seconds; only a failing test waits this long


class Hurried(Timing):
    """No pause takes any time, and the clock moves only when a test moves it."""

    seconds = 0.0

    def now(self):
        return self.seconds

    async def sleep(self, seconds):
        await asyncio.sleep(0.001 if seconds else 0)


def has_ended(progress):
    """Whether a search's thread has returned, which may be after its job was cancelled."""
    seconds, running_since = progress._stopwatch
    return seconds and running_since is None


def is_written(path):
    """A new file's name is claimed before it is filled."""
    return path.exists() and path.stat().st_size


def fail(trouble):
    raise AssertionError(trouble)


class Headless(Referee):
    def __init__(self, mode, launch, settings):
        services = Services(home_folder(), fail)
        services.tasks.start = lambda *_: None  # kernels are compiled in this process, and tables not at all
        for name, value in settings.items():
            if name in services.preferences.values():
                services.preferences.set(name, value)
            else:
                services.settings_file.set(mode.game.name, name, stored_form(value))
        self.failures = []
        super().__init__(mode, launch, services, Hurried(), self.failures.append)

    def do(self, action, *arguments):
        find_action(action, *self.action_owners)(*arguments)

    def type(self, *texts):
        for text in texts:
            self.attempt(self.mode.read_move(text))

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain, at {self.playthrough.texts}: {self.remark}"
            await asyncio.sleep(0.001)
            assert not self.failures

    async def rest(self):
        """Until the machine owes nothing."""
        await self.until(lambda: not self.jobs)

    @property
    def rows(self):
        """The stored games, the latest first."""
        self.save()
        return self.services.store.history()


@asynccontextmanager
async def refereeing(mode, position=None, *, launch=None, **settings):
    if position is not None:
        start = mode.game.parse(position) if isinstance(position, str) else position
        launch = Launch(playthrough=Playthrough(mode.game, start))
    referee = Headless(mode, launch or Launch(), settings)
    try:
        referee.uncover()
        yield referee
    finally:
        referee.close()
        referee.services.close()
    assert not referee.failures
