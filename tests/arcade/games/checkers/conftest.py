import pytest

from arcade.background.tasks import BackgroundTasks
from engines.checkers.engine import tablebase


@pytest.fixture(autouse=True)
def tables_asked_for(monkeypatch):
    """The variants whose endgame tables a screen has asked for. They are not built: play never waits."""
    asked, start = [], BackgroundTasks.start

    def start_unless_tables(chores, note, module, *arguments, **callbacks):
        return (
            asked.extend(arguments)
            if module == tablebase.__name__
            else start(chores, note, module, *arguments, **callbacks)
        )

    monkeypatch.setattr(BackgroundTasks, "start", start_unless_tables)
    return asked
