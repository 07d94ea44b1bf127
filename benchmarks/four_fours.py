"""Time the four fours family, and hold it to the record tables.

    python benchmarks/four_fours.py ../shared/reference [--tchisla PEER] [--euler PEER]

The Tchisla peer is a program that takes a digit and solves 1..1000 with the `ReusableSolver` of
xuanyan0x7c7/tchisla-solver at eb46949, under the limits of its main.rs. The Euler peer is euler-0259.cpp
of stbrumme/euler. Each job runs in a fresh process. Times are CPU seconds: for fourfold, of the `table`
call, which writes and verifies every answer; for a peer, of the process.
"""

import argparse
import resource
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import process_time
from typing import NamedTuple

from fourfold import Rules, table
from fourfold.rules.words import spans

PEER_SECONDS = 30


class Run(NamedTuple):
    answers: dict[int, str]
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s {self.megabytes:4.0f} MB"


def tabulate(numbers: Iterable[int], targets: range | None, rules: Rules | str) -> Run:
    table([4, 4], [2], rules="four-fours")  # loads the modules
    started = process_time()
    answers = table(numbers, targets, rules=rules)
    seconds = process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run({target: str(answer) for target, answer in answers.items()}, seconds, peak)


def measure(numbers: Iterable[int], targets: range | None, rules: Rules | str) -> Run:
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(tabulate, numbers, targets, rules).result()


def beside_peer(run: Run, peer: Path | None, *arguments: str, given: str = "") -> str:
    if peer is None:
        return ""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    try:
        subprocess.run(
            [peer, *arguments], input=given.encode(), capture_output=True, timeout=PEER_SECONDS, check=True
        )
        over = ""
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        over = "unfinished, over "
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return f"; peer {seconds:.2f} s, {over}{seconds / run.seconds:.1f}x"


def rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def fours(reference: Path) -> bool:
    known = {int(target) for target, _ in rows(reference / "four_fours.tsv")}
    run = measure([4] * 4, range(1001), "four-fours")
    missed = sorted(known - run.answers.keys())
    print(f"four 4s    {run}  {len(run.answers)} of 0..1000; misses {spans(missed) or 'none'} of the known")
    for target in sorted(run.answers.keys() - known):
        print(f"    further: {target} = {run.answers[target]}")
    run = measure([4] * 5, range(1001), "four-fours")
    print(f"five 4s    {run}  {len(run.answers)} of 0..1000")
    return not missed


def tchisla(reference: Path, digit: str, peer: Path | None) -> bool:
    records = {int(row[1]): int(row[2]) for row in rows(reference / "tchisla.tsv") if row[0] == digit}
    run = measure([int(digit)], range(1, 1001), "tchisla")
    spare = {target: record - run.answers[target].count(digit) for target, record in records.items()}
    missed = [target for target in spare if spare[target] < 0]
    print(f"tchisla {digit}  {run}  misses {spans(missed) or 'no record'}{beside_peer(run, peer, digit)}")
    for target in spare:
        if spare[target] > 0:
            print(f"    beaten: {target} = {run.answers[target]}")
    return not missed


def sequences(peer: Path | None) -> bool:
    run = measure(range(1, 10), None, Rules.preset("sequence", operators="+-*/"))
    total = sum(run.answers)
    print(f"Euler 259  {run}  {total:,}{beside_peer(run, peer, given='9')}")
    run = measure(range(1, 10), range(11112), "sequence")
    gaps = [target for target in range(11112) if target not in run.answers]
    print(f"1..9       {run}  gaps in 0..11111: {spans(gaps) or 'none'}")
    return total == 20_101_196_798 and set(gaps) <= {10958}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("reference", type=Path, help="the folder with four_fours.tsv and tchisla.tsv")
    parser.add_argument("--tchisla", type=Path, metavar="PEER")
    parser.add_argument("--euler", type=Path, metavar="PEER")
    parser.add_argument("--digits", default="123456789", help="the Tchisla digits to run")
    given = parser.parse_args()
    passed = [fours(given.reference), sequences(given.euler)]
    passed += [tchisla(given.reference, digit, given.tchisla) for digit in given.digits]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
