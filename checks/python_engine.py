"""A chess engine in Python writes a trace, and `plyward replay` agrees with what Python counts."""

from collections import OrderedDict

import chess
import chess.polyglot
from plyward import expect_equal, run

VALUES: list[int] = [0, 1, 3, 3, 5, 9, 0]
INFINITY: int = 1000


class Engine:
    """Alpha-beta with a dictionary for its table, which remembers the best move."""

    def __init__(self) -> None:
        self.table: dict[int, chess.Move] = {}
        self.trace: list[str] = []
        self.nodes = 0
        self.hits = 0

    def search(self, board: chess.Board, depth: int) -> None:
        self.trace.append("search")
        for plies in range(1, depth + 1):
            self.negamax(board, plies, -INFINITY, INFINITY)

    def negamax(self, board: chess.Board, depth: int, alpha: int, beta: int) -> int:
        self.nodes += 1
        if depth == 0 or board.is_game_over():
            signs = {board.turn: 1, not board.turn: -1}
            return sum(signs[piece.color] * VALUES[piece.piece_type] for piece in board.piece_map().values())
        key = chess.polyglot.zobrist_hash(board)
        self.trace.append(f"probe,{key:x},{depth}")
        self.hits += key in self.table
        moves = sorted(board.legal_moves, key=lambda move: (move != self.table.get(key), not board.is_capture(move)))
        nodes_before = self.nodes
        best = moves[0]
        for move in moves:
            board.push(move)
            score = -self.negamax(board, depth - 1, -beta, -alpha)
            board.pop()
            if score > alpha:
                alpha, best = score, move
            if alpha >= beta:
                break
        self.table[key] = best
        self.trace.append(f"store,{key:x},{depth},{self.nodes - nodes_before}")
        return alpha


def lru_hits(trace: list[str], entries: int) -> int:
    held: OrderedDict[str, None] = OrderedDict()
    hits = 0
    for kind, key, *_ in (line.split(",") for line in trace if line != "search"):
        hits += kind == "probe" and key in held
        if kind == "store" or key in held:
            held[key] = None
            held.move_to_end(key)
        if len(held) > entries:
            held.popitem(last=False)
    return hits


def replay(trace: list[str], entries: int, ways: int) -> dict[str, int]:
    results = run("replay", "-", "--entries", entries, "--ways", ways, stdin="\n".join(trace))
    assert {result["probes"] for result in results} == {sum(line.startswith("probe") for line in trace)}
    return {result["policy"]: result["hits"] for result in results}


engine = Engine()
game = chess.Board()
for played in ["e4", "e5", "Nf3", "Nc6"]:
    engine.search(game, 4)
    game.push_san(played)

roomy = replay(engine.trace, 1 << 20, 8)
expect_equal("hits with room for all", [roomy["optimal"], roomy["thrift"], roomy["lru"]], [engine.hits] * 3)
loaded = replay(engine.trace, 256, 256)
expect_equal("hits under LRU", [loaded["lru"]], [lru_hits(engine.trace, 256)])
assert loaded["always"] < max(loaded.values()) == loaded["optimal"] < engine.hits, loaded
