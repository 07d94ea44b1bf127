"""Share a numbered job among all cores."""

import os
from collections.abc import Callable
from threading import Lock, Thread
from time import perf_counter

from fourfold.errors import SearchLimit
from fourfold.search.budget import Budget, progress

TURN_SECONDS = 0.008


def share(work: Callable[[int, int], object], count: int, budget: Budget, stage: str) -> None:
    """Call `work(first, stop)` on ranges that cover `range(count)`, and raise the first error of any.

    Ranges grow while they are quick, and shrink toward the end so that the threads finish together.
    These are bare threads because importing `concurrent.futures` takes as long as a small census.
    """
    threads = min(count, cores())
    lock = Lock()
    claimed = 0
    errors: list[BaseException] = []

    def stop_if_failed(_stage: str) -> None:
        if errors:
            raise SearchLimit("another thread stopped")

    def take_turns(leading: bool) -> None:
        nonlocal claimed
        length = 1
        if not leading:
            progress.set(stop_if_failed)  # Searches inside `work` call it as they poll.
        try:
            while not errors:
                with lock:
                    first = claimed
                    stop = claimed = first + min(length, (count - first) // (2 * threads) + 1, count - first)
                if first == count:
                    return
                budget.stage = f"{stage}: {first / count:.0%}"
                budget.poll()
                started = perf_counter()
                work(first, stop)
                quick = perf_counter() - started < TURN_SECONDS
                length = (stop - first) * 2 if quick else (length + 1) // 2
        except BaseException as error:
            errors.append(error)

    others = [Thread(target=take_turns, args=(False,), daemon=True) for _ in range(threads - 1)]
    for thread in others:
        thread.start()
    if count:
        take_turns(True)
    try:
        for thread in others:
            thread.join()
    except KeyboardInterrupt as error:
        errors.insert(0, error)
    if errors:
        raise errors[0]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
