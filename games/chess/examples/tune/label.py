"""Prints calm positions, each with Stockfish's score for White, for the tuner.

usage: label.py STOCKFISH SEED SECONDS

Stockfish plays itself at a shallow depth with some random moves, so that lopsided positions occur
too.
"""

import random
import subprocess
import sys
import time

DEPTH: int = 3
START: str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

engine = subprocess.Popen(sys.argv[1], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
chance = random.Random(int(sys.argv[2]))
deadline: float = time.monotonic() + float(sys.argv[3])


def ask(commands: str, last: str) -> str:
    """The answer, up to the end of the line that starts with `last`."""
    assert engine.stdin and engine.stdout
    print(commands, file=engine.stdin, flush=True)
    answer = ""
    while not (line := engine.stdout.readline()).startswith(last):
        assert line, "the engine died"
        answer += line
    return answer + line


def after(text: str, label: str) -> str:
    return text.rpartition(label)[2].partition("\n")[0].strip()


def material(fen: str) -> list[str]:
    return sorted(filter(str.isalpha, fen.partition(" ")[0]))


while time.monotonic() < deadline:
    position, calm = START, None
    for ply in range(-chance.randint(1, 6), 300):
        answer = ask(f"position fen {position}\nd\ngo depth {DEPTH}", "bestmove")
        fen, (kind, value, *_) = after(answer, "Fen: "), after(answer, " score ").split()
        # A position is calm if its best move is neither a capture nor a promotion.
        if calm and material(calm[0]) == material(fen):
            print(*calm, sep=";")
        if kind != "cp" or abs(int(value)) > 700 or int(fen.split()[4]) > 16 or "(none)" in answer:
            break
        move, calm = after(answer, "bestmove ").split()[0], None
        if ply < 0 or chance.random() < 0.01:
            listed = ask("go perft 1", "Nodes searched").splitlines()[:-1]
            move = chance.choice([line.partition(":")[0] for line in listed if ":" in line and len(line) < 10])
        elif not after(answer, "Checkers:"):
            calm = fen, int(value) if " w " in fen else -int(value)
        position = f"{fen} moves {move}"
