"""Other cores, for the pure functions that take most of a very large campaign's time."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

LARGE = 10_000  # items, below which starting processes costs more than it saves
_MOST = 4  # processes
_BATCH = 500  # items sent at once
_IDLE = 120  # seconds after which a worker whose parent was killed ends too


def spread(function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """As `map`. The function must depend on nothing but its argument."""
    if len(items) < LARGE:
        return list(map(function, items))
    with workers(len(items)) as pool:
        return list(pool.map(function, items, chunksize=_BATCH))


@contextmanager
def workers(size: int, most: int = _MOST) -> Iterator[Executor]:
    """Processes for a campaign of that many items, where they pay and may be started; else a thread."""
    pool = (_processes(most) if size >= LARGE else None) or ThreadPoolExecutor(1)
    with pool:
        yield pool


def _processes(most: int) -> Executor | None:
    # Unlike the standard library's, loky's workers neither fork our threads nor run the user's script again.
    import loky

    if (cores := loky.cpu_count()) > 1 and not multiprocessing.current_process().daemon:
        with suppress(OSError, NotImplementedError):  # Some hosts have no semaphores.
            pool: Executor = loky.ProcessPoolExecutor(
                min(most, cores),
                timeout=_IDLE,
                initializer=signal.signal,
                initargs=(signal.SIGINT, signal.SIG_IGN),  # Ctrl-C is the parent's to handle.
            )
            return pool
    return None
