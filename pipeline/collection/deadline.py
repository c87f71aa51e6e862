"""A time limit on users' code that runs in the main process, where no pool watches it."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from casflow.pipeline.errors import ConfigurationError


def overdue(task: str, seconds: float) -> str:
    return f"{task} took over {seconds:g} s; if it does not hang, a longer --timeout allows five times as much"


@contextmanager
def deadline(task: str, seconds: float) -> Iterator[None]:
    """Only the main thread of a Unix process can be interrupted. Elsewhere there is no limit."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(*_: object) -> None:
        raise ConfigurationError(overdue(task, seconds))

    handler, timer = signal.signal(signal.SIGALRM, interrupt), signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
