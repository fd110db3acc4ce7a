"""Chess endings against Gaviota's tables and published mates, and Kalah's published values.

It needs no public data, but Debian's `gaviotatb` and the package `chess`.
"""

import random
import resource
import sys
from pathlib import Path
from typing import Any

import chess
import chess.gaviota
from plyward import expect_equal, run

TABLES: Path = Path("/usr/share/gaviotatb/gtb4")
# Each is the longest mate of its ending, in moves.
FOUR_MEN: dict[str, int] = {
    "8/8/8/8/7B/8/3k4/K2B4 w - - 0 1": 19,
    "8/8/7N/8/8/8/8/K1k1B3 w - - 0 1": 33,
    "8/8/8/8/2r5/8/2k5/K6Q w - - 0 1": 35,
}
KALAH: dict[int, int] = {1: 2, 2: 6, 3: 2, 4: 8}
MOST_BYTES: int = 2 << 30
MOST_NODES: int = 100_000_000


def random_board(source: random.Random) -> chess.Board:
    """A legal position with two kings and any other man."""
    while True:
        board = chess.Board(None)
        board.turn = source.choice(chess.COLORS)
        for letter, square in zip("Kk" + source.choice("QRBNPqrbnp"), source.sample(chess.SQUARES, 3)):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid():
            return board


def solve_chess(fens: list[str]) -> list[dict[str, Any]]:
    return run("solve", "chess", "--positions", "-", stdin="\n".join(fens))


def published(tables: chess.gaviota.PythonTablebase, board: chess.Board) -> tuple[int, int]:
    """The value for the mover, and the plies to mate, which are negative for the loser."""
    if board.is_insufficient_material():
        return 0, 0
    return tables.probe_wdl(board), tables.probe_dtm(board)


def check_three_men() -> None:
    if not TABLES.is_dir():
        sys.exit(f"missing tables: {TABLES}")
    tables = chess.gaviota.PythonTablebase()
    tables.add_directory(str(TABLES))
    source = random.Random(1)
    boards = [random_board(source) for _ in range(1000)]
    results = solve_chess([board.fen() for board in boards])
    expected = [published(tables, board) for board in boards]
    found = [(result["value"], result["win_in"] or 0) if result["proven"] else None for result in results]
    expect_equal("three men, values and distances", found, expected)

    after_best = []
    after_any_best = []
    for board, result, (value, plies) in zip(boards, results, expected):
        if not board.is_game_over():
            board.push_uci(result["best"])
            after_best.append(published(tables, board))
            after_any_best.append((-value, value - plies))
    expect_equal("three men, best moves", after_best, after_any_best)


def check_four_men() -> None:
    found = [(result["proven"], result["win_in"]) for result in solve_chess(list(FOUR_MEN))]
    expect_equal("four men", found, [(True, 2 * moves - 1) for moves in FOUR_MEN.values()])
    # Linux counts in kibibytes, and gives the most that any child has held.
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
    if peak > MOST_BYTES:
        sys.exit(f"four men took {peak >> 20} MiB")
    print(f"four men: at most {peak >> 20} MiB", flush=True)


def check_kalah() -> None:
    results = [run("solve", f"kalah:seeds={seeds}")[0] for seeds in KALAH]
    found = [(result["proven"], result["value"]) for result in results]
    expect_equal("Kalah", found, [(True, value) for value in KALAH.values()])
    nodes = max(result["nodes"] for result in results)
    if nodes > MOST_NODES:
        sys.exit(f"Kalah took {nodes} nodes")
    print(f"Kalah: at most {nodes} nodes", flush=True)


if __name__ == "__main__":
    check_three_men()
    check_four_men()
    check_kalah()
