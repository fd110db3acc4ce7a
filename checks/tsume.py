"""Shogi's mating problems against cshogi's `DfPn`: each verdict, and the first move of each mate."""

import cshogi  # type: ignore[import-untyped]
from plyward import expect_equal, run
from tsume_problems import problems

PROBLEMS: int = 200
NODES: int = 100_000


def keeps_the_mate(sfen: str, move: str) -> bool:
    """Whether cshogi finds that `move` is a legal check, and that it mates against any answer."""
    board = cshogi.Board(sfen)
    if move not in map(cshogi.move_to_usi, board.legal_moves):
        return False
    board.push_usi(move)
    return bool(board.is_check() and cshogi.DfPn().search_andnode(cshogi.Board(board.sfen())))


def main() -> None:
    cases = list(problems(PROBLEMS, seed=2, nodes=NODES))
    sfens = "\n".join(sfen for sfen, _ in cases)
    expected = [1 if plies else -1 for _, plies in cases]
    for threads in (2, 1):
        found = run("solve", "shogi:tsume=yes", "--engine", "dfpn", "--threads", threads, "--positions", "-", stdin=sfens)
        expect_equal(f"tsume with --threads {threads}", [result["value"] for result in found], expected)
    kept = [keeps_the_mate(sfen, result["best"]) for (sfen, plies), result in zip(cases, found) if plies]
    expect_equal("first moves of mates", kept, [True] * len(kept))


if __name__ == "__main__":
    main()
