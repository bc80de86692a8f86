"""Odds and suggestions, worked out in another process so that no tap waits for them."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Final, TypeAlias

from footwork.table.advice import Case, Prospect

Job: TypeAlias = Callable[[Case], list[Prospect]]
REMEMBERED: Final = 64
PAUSE: Final = 0.05  # seconds, in which the screens get the processor to themselves

_log: Final = logging.getLogger(__name__)


def _leave_with_the_table() -> None:
    """A worker would otherwise outlive a server that was killed."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


class Counsel:
    """One job at a time, and no queue: after it, the screens ask for what they still need."""

    def __init__(self, done: Callable[[], None]) -> None:
        self._done = done
        self._pool: ProcessPoolExecutor | None = None
        self._task: asyncio.Task[None] | None = None
        self._known: dict[Hashable, list[Prospect]] = {}

    def ask(self, key: Hashable, job: Job, case: Callable[[], Case]) -> list[Prospect] | None:
        """None until it is known."""
        if (key, job) not in self._known and self._task is None:
            self._task = asyncio.create_task(self._work((key, job), job, case))
        return self._known.get((key, job))

    async def _work(self, key: Hashable, job: Job, case: Callable[[], Case]) -> None:
        await asyncio.sleep(PAUSE)
        self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _leave_with_the_table
        )
        try:
            self._known[key] = await asyncio.wrap_future(self._pool.submit(job, case()))
        except Exception as error:
            _log.exception("The advisor failed.")
            self._known[key] = []
            self._pool = None if isinstance(error, BrokenExecutor) else self._pool
        self._known = dict(list(self._known.items())[-REMEMBERED:])
        self._task = None
        self._done()
