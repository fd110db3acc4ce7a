"""Go against real records, against GNU Go's legal moves, and under a memory cap."""

import json
import random
import re
import subprocess
import sys
import time
from pathlib import Path

from plyward import BINARY, data, expect_equal, run

KO_RULES: list[str] = ["simple", "situational", "positional"]


class Gtp:
    def __init__(self, *command: object) -> None:
        words = list(map(str, command))
        self.process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        answer = "".join(iter(self.process.stdout.readline, "\n"))
        assert answer.startswith("="), f"{command}: {answer}"
        return answer[1:].strip()


def allocated_peak(pid: int) -> float:
    """A process's peak memory in MiB, less its mapped code, which varies with the page cache."""
    kib = dict(re.findall(r"(\w+):\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text()))
    # A process that has just ended reports no memory.
    return (int(kib.get("VmHWM", 0)) - int(kib.get("RssFile", 0))) / 1024


def check_memory_cap() -> None:
    words = "search connect4 --engine mcts --nodes 10000000 --table 64MiB --json".split()
    peak = 0.0
    with subprocess.Popen([BINARY, *words], stdout=subprocess.PIPE) as search:
        while search.poll() is None:
            peak = max(peak, allocated_peak(search.pid))
            time.sleep(0.05)
        result = json.loads(search.communicate()[0])
    print(f"ten million playouts: the process allocated {peak:.1f} MiB at its peak")
    # The program itself allocates a little beside its graph.
    assert search.returncode == 0 and result["nodes"] == 10_000_000 and 32 < peak < 64 + 2


def check_known_moves() -> None:
    for name, number, colour, vertex, legal in [
        ("simpleko", 2, "W", "B1", "000"),
        ("long-life", 4, "W", "A4", "100"),
        # Under positional superko this record breaks off earlier, at move 65.
        ("repetition-1", 105, "B", "C9", "10"),
        ("repetition-1", 65, "B", "J2", "110"),
        ("triple-ko", 6, "W", "E7", "100"),
        ("positional-superko", 3, "W", "B9", "110"),
    ]:
        found = []
        for ko in KO_RULES[: len(legal)]:
            engine = Gtp(BINARY, "gtp", f"go:ko={ko}")
            engine.ask(f"loadsgf {data(f'go/fuego/{name}.sgf')} {number}")
            found.append(engine.ask(f"is_legal {colour} {vertex}"))
        expect_equal(name, found, list(legal))


def check_records() -> None:
    files = sorted(data("go").glob("*/*.sgf"))
    assert files
    for path in files:
        # Simple ko bans least, so under it every one of these games is legal.
        run("show", "go:ko=simple", "--positions", path)
        for result in run("show", "go", "--positions", path, codes=(0, 2)):
            error = result.get("error")
            assert error is None or ("move " in error and "superko" in error), error
    print(f"{len(files)} records load")


def check_against_gnu_go(ko: str, suicide: bool) -> None:
    flags = [f"--{ko}-superko"] * (ko != "simple") + ["--allow-suicide"] * suicide
    rules = f"go:ko={ko},suicide={'yes' if suicide else 'no'}"
    theirs, ours = Gtp("gnugo", "--mode", "gtp", *flags), Gtp(BINARY, "gtp", rules)
    chance, positions = random.Random(1), 0
    for size in [2, 3] * 20 + [4, 5] * 4 + [9]:
        points = [f"{letter}{row + 1}" for letter in "ABCDEFGHJ"[:size] for row in range(size)]
        played = [f"boardsize {size}", "clear_board"]
        for ply in range(min(20 * size, 150)):
            for engine in ours, theirs:
                for command in played[-1 if ply else 0 :]:
                    engine.ask(command)
            colour = "BW"[ply % 2]
            legal = [point for point in points if ours.ask(f"is_legal {colour} {point}") == "1"]
            if set(legal) != set(theirs.ask(f"all_legal {colour}").split()):
                sys.exit(f"{rules}: GNU Go disagrees with {legal} after {played}")
            positions += 1
            played.append(f"play {colour} {chance.choice(legal * 3 + ['pass'])}")
    print(f"{rules}: GNU Go agrees in {positions} positions")


check_memory_cap()
check_known_moves()
check_records()
for rule in KO_RULES:
    check_against_gnu_go(rule, suicide=False)
check_against_gnu_go("simple", suicide=True)
