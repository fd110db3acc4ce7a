"""Mating problems from seeded random games, with the verdicts of cshogi's `DfPn`.

Run with a count, it prints that many problems as `SFEN|plies`, where 0 plies means no mate.
Nothing here asks Plyward anything.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator

import cshogi  # type: ignore[import-untyped]

LONGEST_GAME: int = 256
# The share of the problems that each kind makes up. Mates go by the length of cshogi's line. Most
# positions without a mate have hardly a check, so half of those must take cshogi 100 nodes.
SHARES: dict[str, float] = {
    "mate in 1 to 3": 0.1,
    "mate in 5 to 7": 0.15,
    "mate in 9 to 13": 0.15,
    "longer mate": 0.1,
    "plainly no mate": 0.25,
    "no mate": 0.25,
}
# At its limit cshogi says no without having reached a verdict, so such a position is left out.
NODES: int = 1_000_000


def positions(seed: int) -> Iterator[cshogi.Board]:
    """About one in ten of the positions of random games, without their history."""
    chance = random.Random(seed)
    while True:
        board = cshogi.Board()
        while board.move_number < LONGEST_GAME and (moves := sorted(board.legal_moves)):
            if chance.random() < 0.1:
                yield cshogi.Board(board.sfen())
            board.push(chance.choice(moves))


def kind_of(plies: int, nodes: int) -> str:
    if plies == 0:
        return "no mate" if nodes >= 100 else "plainly no mate"
    kinds = [(3, "mate in 1 to 3"), (7, "mate in 5 to 7"), (13, "mate in 9 to 13")]
    return next((kind for most, kind in kinds if plies <= most), "longer mate")


def problems(count: int, seed: int = 1, nodes: int = NODES) -> Iterator[tuple[str, int]]:
    """Each is an SFEN and the length of a mate, or 0. cshogi settles each within `nodes`."""
    taken: Counter[str] = Counter()
    for board in positions(seed):
        if taken.total() == count:
            return
        # Mates are rare, and it would take too long to settle every position on the way to them.
        limit = nodes if taken["no mate"] < SHARES["no mate"] * count else nodes // 50
        solver = cshogi.DfPn(nodes=limit)
        plies = max(1, len(solver.get_pv(board))) if solver.search(board) else 0
        kind = kind_of(plies, solver.searched_node)
        if solver.searched_node < limit and taken[kind] < SHARES[kind] * count:
            taken[kind] += 1
            yield board.sfen(), plies


if __name__ == "__main__":
    for sfen, plies in problems(*map(int, sys.argv[1:])):
        print(f"{sfen}|{plies}", flush=True)
