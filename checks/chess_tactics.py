"""Tactics and mates at a million nodes a position.

A second argument N takes only every Nth of the longer mates, and a third does the same for Win At
Chess. The published mates are the shortest known, so a claim of a shorter one, or of one for the
wrong side, counts as false.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import chess
from plyward import data, run


def search(lines: list[str]) -> list[dict[str, Any]]:
    def half(part: list[str]) -> list[dict[str, Any]]:
        flags = ["--nodes", 1_000_000, "--table", "16MiB", "--positions", "-"]
        return run("search", "chess", *flags, stdin="\n".join(part))

    results: list[dict[str, Any]] = [{}] * len(lines)
    with ThreadPoolExecutor(2) as pool:
        results[::2], results[1::2] = pool.map(half, [lines[::2], lines[1::2]])
    return results


def moves_to_mate(line: str) -> int:
    return int(line.split("#")[1].split(";")[0])


def check_mates(step: int) -> None:
    every = data("chess/mates2000.epd").read_text().splitlines()
    lines = [line for number, line in enumerate(every) if abs(moves_to_mate(line)) <= 3 or number % step == 0]
    found, missed, false = 0, [], []
    for line, result in zip(lines, search(lines)):
        moves, claim = moves_to_mate(line), result["win_in"]
        plies = 2 * moves - (moves > 0)
        found += claim is not None
        if claim is not None and (claim * plies <= 0 or abs(claim) < abs(plies)):
            false.append((line, claim))
        if abs(moves) <= 3 and claim != plies:
            missed.append((line, claim))
    print(f"mates: {found} of {len(lines)} found", flush=True)
    assert not missed and not false, f"missed {missed}, false {false}"


def check_win_at_chess(step: int) -> None:
    lines = data("chess/wac.epd").read_text().splitlines()[::step]
    best = [[move.uci() for move in chess.Board.from_epd(line)[1]["bm"]] for line in lines]
    solved = sum(result["best"] in moves for result, moves in zip(search(lines), best))
    print(f"Win At Chess: {solved} of {len(lines)} solved")
    assert solved >= len(lines) * 280 // 300


check_mates(int(sys.argv[2]) if sys.argv[2:] else 1)
check_win_at_chess(int(sys.argv[3]) if sys.argv[3:] else 1)
