"""Korf's hundred, the pattern databases' cache, and the 15-puzzle's layers under a memory cap.

With `pdb78` as a second argument, it checks the large databases instead.
"""

import os
import resource
import sys
import tempfile
import time
from pathlib import Path

from plyward import data, expect_equal, run

LAYERS: list[int] = [1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544, 30821, 60842, 119000]
LAYERS += [231844, 447342, 859744, 1637383, 3098270, 5802411, 10783780, 19826318, 36142146, 65135623]
STEPS: dict[str, tuple[int, int]] = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
GAME: str = "fifteen:goal=blank-first"


def peak_mebibytes() -> float:
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024


def replay(tiles: list[int], solution: list[str]) -> list[int]:
    for move in solution:
        blank = tiles.index(0)
        row, column = blank // 4 + STEPS[move][0], blank % 4 + STEPS[move][1]
        assert 0 <= row < 4 and 0 <= column < 4
        tiles[blank], tiles[4 * row + column] = tiles[4 * row + column], 0
    return tiles


def check_korf(heuristic: str, most_nodes: int) -> None:
    started = time.monotonic()
    run("solve", GAME, "--heuristic", heuristic)
    print(f"{heuristic}: built in {time.monotonic() - started:.1f} s, within {peak_mebibytes():.0f} MiB")
    path = data("fifteen/korf100.txt")
    cases = [line.split(";") for line in path.read_text().splitlines()]
    results = run("solve", GAME, "--heuristic", heuristic, "--positions", path)
    expect_equal("lengths", [len(result["solution"]) for result in results], [int(case[1]) for case in cases])
    ends = [replay(list(map(int, case[0].split())), result["solution"]) for case, result in zip(cases, results)]
    expect_equal("replays", ends, [list(range(16))] * len(cases))
    nodes, seconds = (sum(result[field] for result in results) for field in ("nodes", "seconds"))
    print(f"{heuristic}: {nodes:,} nodes in {seconds:.1f} s")
    assert nodes <= most_nodes
    assert run("check", "fifteen", "--heuristic", heuristic)[0]["ok"]


def check_damage_is_repaired(cache: Path) -> None:
    path = cache / "fifteen-v1-13-14-15.pdb"
    whole = path.read_bytes()
    for damaged in b"", whole[:-9], whole + b"x", whole[:999] + bytes([whole[999] ^ 8]) + whole[1000:]:
        path.write_bytes(damaged)
        assert run("solve", "fifteen", "--moves", "U L")[0]["length"] == 2
        assert path.read_bytes() == whole
    print("damaged databases are rebuilt")


with tempfile.TemporaryDirectory() as folder:
    os.environ["PLYWARD_CACHE"] = folder
    if sys.argv[2:] == ["pdb78"]:
        check_korf("pdb78", 6_000_000)
    else:
        check_korf("pdb", 80_000_000)
        check_damage_is_repaired(Path(folder))
        counted = run("count", "fifteen", "--depth", 26, "--table", "1GiB", "--threads", 2)[0]
        expect_equal("layers", counted["layers"], LAYERS)
        print(f"depth 26 in {counted['seconds']:.1f} s, within {peak_mebibytes():.0f} MiB")
        assert peak_mebibytes() <= 1024
