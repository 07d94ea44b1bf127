"""Time dealing and rating, and measure how each way of dealing leans.

    python benchmarks/dealing.py [--peer PYTHON]

PYTHON is an interpreter that has reasoning-gym installed; its 24 generator is then timed in the same run.
"""

import argparse
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from statistics import mean, median
from time import perf_counter, process_time
from typing import Any

from fourfold import deal, rate
from fourfold.puzzles import LEVELS
from fourfold.puzzles.rating import score_of
from fourfold.rules import PRESETS

WAYS: dict[str, dict[str, Any]] = {
    "default": {},
    "weighted": {"weighted": True},
    "backward": {"method": "backward"},
}
FIRST_DEALS = 5000
PEER = """
import time, reasoning_gym
start = time.process_time()
rows = list(reasoning_gym.create_dataset("puzzle24", size=566, seed=1))
print(time.process_time() - start, len({tuple(sorted(row["metadata"]["numbers"])) for row in rows}))
"""


def cpu_seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def wall_seconds(*arguments: str) -> float:
    start = perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def first_puzzles() -> None:
    bare = median(wall_seconds("-c", "pass") for _ in range(9))
    print("The command's first hard puzzle, over 9 seeds")
    for game in ("24", "countdown"):
        command = ("-m", "fourfold", "deal", "--rules", game, "--difficulty", "hard", "--seed")
        times = [wall_seconds(*command, str(seed)) for seed in range(9)]
        typical = median(times)
        print(f"  {game:10} {typical:.3f} s ({typical / bare:.1f}x python -c pass), worst {max(times):.3f} s")


def throughput() -> None:
    print("Puzzles a second with reasons; microseconds for a score alone, and for rate; share at each level")
    for game in ("24", "make10", "krypto", "countdown"):
        start = process_time()
        puzzles = list(deal(game, seed=1, count=2000))
        speed = len(puzzles) / (process_time() - start)
        rules = PRESETS[game]
        cases = [
            (
                partial(score_of, p.numbers, p.target, rules, p.solution),
                partial(rate, p.numbers, p.target, rules=rules),
            )
            for p in puzzles
        ]
        scoring, rating = (
            1e6 * cpu_seconds(lambda calls=calls: [call() for call in calls]) / len(calls)
            for calls in zip(*cases, strict=True)
        )
        levels = Counter(puzzle.difficulty.level for puzzle in puzzles)
        shares = " ".join(f"{levels[level] / len(puzzles):4.0%}" for level in LEVELS)
        print(f"  {game:10} {speed:8,.0f} {scoring:7.1f} {rating:7.1f}   {shares}")
    seconds = cpu_seconds(lambda: list(deal(size=20, method="backward", seed=1, count=200)))
    print(f"  20 numbers backward: {200 / seconds:,.0f} a second")


def bias() -> None:
    print(f"The first 24 puzzle of {FIRST_DEALS:,} seeds: share at each level; with a pair; mean card")
    for name, options in WAYS.items():
        puzzles = [next(deal(seed=seed, **options)) for seed in range(FIRST_DEALS)]
        shares = " ".join(f"{mean(p.difficulty.level == level for p in puzzles):4.0%}" for level in LEVELS)
        paired = mean(len(set(puzzle.numbers)) < 4 for puzzle in puzzles)
        whole = cpu_seconds(partial(list, deal(seed=1, **options)))
        card = mean(sum(puzzle.numbers) for puzzle in puzzles) / 4
        print(f"  {name:10} {shares}  {paired:4.0%}  {card:.1f}   (all 1,362 in {whole:.2f} s)")


def beside_peer(python: str) -> None:
    seconds, different = subprocess.run([python, "-c", PEER], check=True, capture_output=True).stdout.split()
    ours = cpu_seconds(lambda: list(deal(seed=1, numbers="1-10")))
    print(f"566 puzzles of 24 from 1-10: {float(seconds) / ours:.0f}x as fast as reasoning-gym,")
    print(
        f"  which took {float(seconds):.1f} s, and dealt {int(different)} different hands where we deal 566"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer", metavar="PYTHON")
    peer = parser.parse_args().peer
    first_puzzles()
    throughput()
    bias()
    if peer:
        beside_peer(peer)
