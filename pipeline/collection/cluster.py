"""The same workers on a Dask cluster: each Dask thread drives a local pool of one.

A document that hangs or crashes is so handled as it is on one machine, and never takes a Dask worker down.
"""

import asyncio
import multiprocessing
import time
import uuid
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from casflow.pipeline.collection.job import Job, Task
from casflow.pipeline.collection.outcomes import Failure, Outcome
from casflow.pipeline.collection.pool import LocalPool
from casflow.pipeline.errors import ConfigurationError

CONNECT_SECONDS = 15
FIRST_WORKER_SECONDS = 300
ABANDONED_SECONDS = 600
BATCHES_AHEAD = 4

_idle: dict[LocalPool, tuple[str, float]] = {}
"""In a Dask worker: the pools that no thread is using, each with its run and since when."""


class _Order:
    """One opaque argument, as Dask looks into lists and writes arguments to its logs."""

    def __init__(self, run: str, job: Job, tasks: Sequence[Task]) -> None:
        self.run, self.job, self.tasks = run, job, tasks


def _take_idle(run: str) -> Iterator[LocalPool]:
    for pool, (owner, since) in list(_idle.items()):
        abandoned = owner != run and time.monotonic() - since > ABANDONED_SECONDS
        if (owner == run or abandoned) and _idle.pop(pool, None) is not None:
            if abandoned:
                pool.close()
            else:
                yield pool


def annotate(order: _Order) -> list[Outcome]:
    # Dask starts its workers as daemons, which may have no children. Ours end when their parent does.
    multiprocessing.current_process().daemon = False
    pool = next(_take_idle(order.run), None) or LocalPool(order.job, 1, start_method="spawn")
    try:
        pool.start()
        outcomes = [outcome for batch in pool.map(iter([order.tasks])) for outcome in batch]
    except BaseException:
        pool.close()
        raise
    _idle[pool] = (order.run, time.monotonic())
    return outcomes


async def release(run: str, *, complete: bool) -> list[Failure]:
    failures = []
    for pool in list(_take_idle(run)):
        if complete:
            failures += await asyncio.to_thread(pool.complete)
        pool.close()
    return failures


class DaskPool:
    restarts = 0

    def __init__(self, job: Job, scheduler: str) -> None:
        self._job, self._scheduler, self._run = job, scheduler, uuid.uuid4().hex
        self._client: Any = None

    def start(self) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise ConfigurationError("--scheduler needs an extra: pip install 'casflow[dask]'") from None
        try:
            self._client = Client(self._scheduler, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise ConfigurationError(f"{self._scheduler}: no Dask scheduler answers ({error})") from None
        try:
            self._client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise ConfigurationError(f"{self._scheduler}: no worker has joined; start `dask worker`") from None
        try:
            self._submit(()).result()
        except ImportError:
            raise ConfigurationError(f"{self._scheduler}: install casflow on the scheduler and its workers") from None

    def map(self, batches: Iterator[Sequence[Task]]) -> Iterator[list[Outcome]]:
        ordered: deque[Any] = deque()
        threads, counted = 1, 0.0
        while True:
            if time.monotonic() - counted > 1:  # Workers come and go.
                threads, counted = max(1, sum(self._ask(self._client.nthreads).values())), time.monotonic()
            while len(ordered) < BATCHES_AHEAD * threads and (tasks := next(batches, None)):
                ordered.append(self._ask(self._submit, tasks))
            if not ordered:
                return
            yield self._ask(ordered.popleft().result)

    def complete(self) -> list[Failure]:
        answers = self._ask(self._client.run, release, self._run, complete=True, on_error="ignore")
        return [failure for failures in answers.values() for failure in failures]

    def close(self) -> None:
        if self._client:
            with suppress(ConnectionError):
                if self._client.status == "running":
                    self._ask(self._client.run, release, self._run, complete=False, on_error="ignore")
            self._client.close()

    def _submit(self, tasks: Sequence[Task]) -> Any:
        return self._client.submit(annotate, _Order(self._run, self._job, tasks), pure=False)

    def _ask(self, request: Any, *arguments: Any, **named_arguments: Any) -> Any:
        try:
            return request(*arguments, **named_arguments)
        except ConfigurationError:
            raise
        except (Exception, asyncio.CancelledError) as error:
            raise ConnectionError(0, f"the cluster failed ({type(error).__name__})", self._scheduler) from None
