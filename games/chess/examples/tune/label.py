"""Prints calm positions, each with a UCI engine's score for White, for the tuner.

usage: label.py ENGINE SEED SECONDS

The engine plays itself at a shallow depth with some random moves, so that lopsided positions occur
too. It needs PyPI's `chess`.
"""

import random
import subprocess
import sys
import time

import chess

DEPTH: int = 4

engine = subprocess.Popen(sys.argv[1], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
chance = random.Random(int(sys.argv[2]))
deadline: float = time.monotonic() + float(sys.argv[3])


def analyse(fen: str) -> tuple[chess.Move, int | None]:
    """The best move, and the score for the mover unless it is a mate."""
    assert engine.stdin and engine.stdout
    print(f"position fen {fen}\ngo depth {DEPTH}", file=engine.stdin, flush=True)
    score = None
    while not (line := engine.stdout.readline()).startswith("bestmove"):
        assert line, "the engine died"
        if " score " in line:
            kind, value = line.split(" score ")[1].split()[:2]
            score = int(value) if kind == "cp" else None
    return chess.Move.from_uci(line.split()[1]), score


while time.monotonic() < deadline:
    board, opening = chess.Board(), chance.randint(2, 8)
    while any(board.legal_moves) and board.halfmove_clock < 20 and not board.is_insufficient_material():
        move = None
        if board.ply() >= opening:
            fen = board.fen()
            move, score = analyse(fen)
            if score is None or abs(score) > 900:
                break
            if not (board.is_check() or board.is_capture(move) or move.promotion):
                print(f"{fen};{score if board.turn else -score}")
        board.push(move if move and chance.random() > 0.02 else chance.choice(list(board.legal_moves)))
