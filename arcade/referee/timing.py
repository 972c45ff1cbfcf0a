"""How a referee tells the time and waits. A screen adds its animation, and a test need not wait at all."""

import asyncio
import time


class Timing:
    def now(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def painted(self) -> None:
        """Until the latest change is on the screen. A search or a slow disk must not come first."""
        await self.sleep(0)

    async def shown(self, pause: float = 0) -> None:
        """Until `pause` seconds after the latest move has been seen to its end."""
        await self.sleep(pause)
