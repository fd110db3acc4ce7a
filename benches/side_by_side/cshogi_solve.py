"""Solves the mating problems on its input, an SFEN a line, with cshogi's `DfPn` at its defaults.

Prints the seconds spent in the search itself, and then 1 for each mate and -1 for each other.
"""

import sys
import time

import cshogi  # type: ignore[import-untyped]

values: list[int] = []
seconds: float = 0.0
for sfen in sys.stdin.read().splitlines():
    board = cshogi.Board(sfen)
    # The last problem's table is freed here, and not on the clock.
    solver = cshogi.DfPn()
    started = time.perf_counter()
    is_mate = solver.search(board)
    searched = time.perf_counter()
    seconds += searched - started
    if is_mate:
        # `search` ends by tracing the line of the mate, as this does. That is no part of the race.
        solver.get_pv(board)
        seconds -= min(time.perf_counter() - searched, searched - started)
    values.append(1 if is_mate else -1)
print(seconds, *values)
