"""Times the same commands on several builds of `plyward`, and prints each one's speed against the first."""

import argparse
import json
import statistics
import subprocess
from pathlib import Path

COMMANDS: list[str] = [
    "search chess --depth 15",
    "perft chess --depth 7",
    "search draughts --depth 21",
    "solve connect4 --position 4453",
    "solve kalah:seeds=3",
    "search connect4 --engine mcts --nodes 1000000",
    "search go --engine mcts --nodes 30000",
    "count fifteen --depth 22",
]


def run(binary: Path, command: str) -> tuple[int, float]:
    """The nodes and the seconds of a command on one thread."""
    arguments = [str(binary), *command.split(), "--threads", "1", "--json"]
    done = subprocess.run(arguments, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise SystemExit(f"{' '.join(arguments)}: {done.stderr}")
    result = json.loads(done.stdout.splitlines()[-1])
    return result["nodes" if "nodes" in result else "states"], result["seconds"]


def row(binaries: list[Path], command: str, rounds: int) -> list[str]:
    """The first build's median time, and the median of each other's ratios to it."""
    times: dict[Path, list[float]] = {binary: [] for binary in binaries}
    nodes: set[int] = set()
    for number in range(rounds):
        # The builds take turns to go first, so that drift favours none.
        for binary in binaries if number % 2 == 0 else reversed(binaries):
            count, seconds = run(binary, command)
            nodes.add(count)
            times[binary].append(seconds)
    if len(nodes) > 1:
        raise SystemExit(f"{command}: the builds disagree on the nodes: {sorted(nodes)}")
    first, *others = times.values()
    ratios = [statistics.median(a / b for a, b in zip(first, other, strict=True)) for other in others]
    return [f"`{command}`", f"{statistics.median(first):.2f}", *(f"{ratio:.2f}" for ratio in ratios)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", type=Path, nargs="+", metavar="BINARY")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    for work in COMMANDS:
        print(f"| {' | '.join(row(options.binaries, work, options.rounds))} |", flush=True)
