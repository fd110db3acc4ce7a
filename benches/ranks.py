"""Times a count on one MPI rank and on two, in alternating rounds, with each rank's peak memory."""

import argparse
import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    layers: list[int]
    # Of the whole job, with the start of MPI.
    seconds: float
    # Of the largest rank.
    mebibytes: float


def run(binary: Path, ranks: int, flags: list[str]) -> Run:
    measure = ["/usr/bin/time", "--format", "peak %M"]
    words = ["mpirun", "-n", str(ranks), *measure, str(binary.resolve()), "count", "--cluster", "--json", *flags]
    started = time.monotonic()
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    seconds = time.monotonic() - started
    peaks = [int(rest.split()[0]) for rest in done.stderr.split("peak ")[1:]]
    return Run(json.loads(done.stdout)["layers"], seconds, max(peaks) / 1024)


def row(binary: Path, work: str, rounds: int) -> list[str]:
    runs: dict[int, list[Run]] = {1: [], 2: []}
    for number in range(rounds):
        for ranks in (1, 2) if number % 2 == 0 else (2, 1):
            runs[ranks].append(run(binary, ranks, work.split()))
    if any(each.layers != runs[1][0].layers for each in runs[1] + runs[2]):
        raise SystemExit(f"{work}: the runs disagree")
    ratios = [one.seconds / two.seconds for one, two in zip(runs[1], runs[2], strict=True)]
    peaks = [max(each.mebibytes for each in runs[ranks]) for ranks in runs]
    return [
        f"`{work}`",
        *(f"{statistics.median(each.seconds for each in runs[ranks]):.1f}" for ranks in runs),
        f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
        f"{peaks[0]:,.0f}",
        f"{peaks[1]:,.0f} ({peaks[1] / peaks[0]:.0%})",
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("works", nargs="*", default=["fifteen --depth 27", "connect4 --depth 12"])
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    for each_work in options.works:
        print(f"| {' | '.join(row(options.binary, each_work, options.rounds))} |", flush=True)
