"""Solves the Connect Four positions in the arguments with bitbully, without its book.

Prints the seconds spent in the solver itself, and then the scores.
"""

import sys
import time

from bitbully.bitbully_core import BitBullyCore, BoardCore

solver: BitBullyCore = BitBullyCore()
scores: list[int] = []
seconds: float = 0.0
for columns in sys.argv[1:]:
    board = BoardCore()
    board.setBoard([int(column) - 1 for column in columns])
    solver.resetTranspositionTable()
    started = time.perf_counter()
    scores.append(solver.mtdf(board, 0))
    seconds += time.perf_counter() - started
print(seconds, *scores)
