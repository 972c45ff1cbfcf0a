"""The list of commands. Only the module of the one that is run is loaded."""

from importlib import import_module
from typing import Any

import click

__version__ = "0.2.0"  # the build reads it from here: asking the installed package would take 40 ms

_MODULES = {
    "play": "play",
    "watch": "play",
    "replay": "play",
    "solve": "solve",
    "compare": "compare",
    "new": "algorithms",
    "describe": "algorithms",
    "bench": "bench",
    "checkers": "checkers",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            raise click.NoSuchCommand(cmd_name, possibilities=_MODULES, ctx=ctx)
        command: click.Command = getattr(import_module(f"arcade.cli.{_MODULES[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        from arcade.cli.failures import as_exit_status, signals_as_interrupts

        # This is inside click's own handler, which would give Ctrl+C and a closed pipe another status.
        with as_exit_status(), signals_as_interrupts():
            return super().invoke(ctx)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"max_content_width": 100})
@click.version_option(__version__, message="arcade %(version)s", help="Print the version.")
def arcade() -> None:
    """Shall We Play: play against search algorithms and watch them think. Alone, opens the menu."""
    if click.get_current_context().invoked_subcommand is None:
        from arcade.cli.launcher import open_arcade

        open_arcade()
