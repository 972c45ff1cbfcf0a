from contextlib import asynccontextmanager

from tests.pilot import at_the_arcade


@asynccontextmanager
async def at_the_lab_screen(screen, *arguments, **how):
    async with at_the_arcade(**how) as person:
        await person.app.push_screen(screen(*arguments))
        await person.pilot.pause()
        yield person
