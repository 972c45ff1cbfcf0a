import asyncio
import threading

from arcade.background.jobs import Jobs, Scope, in_thread


async def test_a_job_gives_way_to_its_namesake_and_its_thread_is_told_to_stop():
    jobs, landed, began, stop = Jobs(print), [], threading.Event(), threading.Event()

    async def slow():
        landed.append(await in_thread(lambda: began.set() or stop.wait(), stop.set))

    async def quick():
        landed.append(await in_thread(lambda: stop.wait() and "quick"))

    jobs.start("search", slow)
    await asyncio.to_thread(began.wait)
    jobs.ensure("search", quick)
    assert not stop.is_set()
    jobs.start("search", quick)
    while jobs:
        await asyncio.sleep(0.001)
    assert landed == ["quick"]


async def test_leaving_a_position_spares_the_jobs_of_the_game():
    jobs = Jobs(print)
    jobs.start("hint", asyncio.Event().wait)
    jobs.start("par", asyncio.Event().wait, Scope.GAME)
    jobs.leave(Scope.POSITION)
    assert list(jobs) == ["par"]
    jobs.leave()
    assert not jobs


async def test_a_failure_on_a_thread_is_reported_once():
    failures = []
    jobs = Jobs(failures.append)
    jobs.start("sum", lambda: in_thread(lambda: 1 / 0))
    while jobs:
        await asyncio.sleep(0.001)
    assert [type(error) for error in failures] == [ZeroDivisionError]
