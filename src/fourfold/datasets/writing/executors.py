"""Where shards are made: in this process, in local processes, or on a Dask cluster. Each is an `Executor`."""

import logging
import multiprocessing
import os
import signal
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from fourfold.errors import BadInput
from fourfold.optional import needs_extra

Result = TypeVar("Result")

CONNECT_SECONDS = 10
_LOST = "a worker was killed or ran out of memory"


class _ThisProcess(Executor):
    def submit(self, work: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(work(*args, **kwargs))
        return future


@contextmanager
def local_executor(workers: int) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many shards to keep it supplied with."""
    if workers <= 1:
        yield _ThisProcess(), 1
        return
    context = multiprocessing.get_context("spawn")
    watched, held = context.Pipe(duplex=False)
    try:
        with ProcessPoolExecutor(workers, context, _end_with_parent, (watched,)) as pool, watched, held:
            yield pool, 2 * workers
    except BrokenExecutor:
        raise ChildProcessError(_LOST) from None


def _end_with_parent(lifeline: Any) -> None:
    """Leave as soon as the parent closes its end of the pipe, by choice or by being killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    warnings.simplefilter("ignore", RuntimeWarning)  # The parent has warned of missing kernels.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The same on a running cluster. Its scheduler gives a lost worker's shards to the others."""
    with needs_extra("dask"):
        import distributed

    dask: Any = distributed
    logging.disable(logging.ERROR)  # Dask logs as tracebacks what is raised below.
    try:
        dask.comm.get_address_host_port(address)  # A client that fails on its address cannot be closed.
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False, direct_to_workers=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            warnings.warn(f"the cluster at {address} has no workers yet; waiting for one", stacklevel=1)
        try:
            yield client.get_executor(pure=False), max(4 * threads, 64)
        except dask.KilledWorker:
            raise ChildProcessError(_LOST) from None
        except dask.CancelledError:
            raise ConnectionError(f"the scheduler at {address} went away") from None
