"""Timed games through the UCI client of PyPI's `chess`, at 5 s + 0.05 s.

usage: chess_games.py GAMES FIRST_OPENING OPPONENT [NAME=VALUE...]

Each opening is played from both sides: a prefix of a built-in main line. It fails on an illegal
move, a crash or a loss on time of ours.
"""

import sys
import time

import chess
import chess.engine
from plyward import BINARY, ROOT

START: float = 5.0
INCREMENT: float = 0.05


def openings() -> list[list[str]]:
    lines = [line.split() for line in (ROOT / "games/chess/src/openings.txt").read_text().splitlines()]
    prefixes = dict.fromkeys(tuple(line[:plies]) for plies in range(12, 3, -1) for line in lines)
    return [list(prefix) for prefix in prefixes]


def play(engines: dict[bool, chess.engine.SimpleEngine], opening: list[str], we: bool) -> tuple[float, str]:
    """Our points, and how the game ended."""
    board, clocks, game = chess.Board(), {chess.WHITE: START, chess.BLACK: START}, object()
    for move in opening:
        board.push_san(move)
    while (outcome := board.outcome()) is None and not board.is_repetition(3) and not board.is_fifty_moves():
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE], black_clock=clocks[chess.BLACK], white_inc=INCREMENT, black_inc=INCREMENT
        )
        started = time.monotonic()
        move = engines[board.turn].play(board, limit, game=game).move
        clocks[board.turn] -= time.monotonic() - started
        if clocks[board.turn] < 0:
            assert board.turn != we, f"we lost on time in {board.fen()}"
            return 1.0, "TIME"
        clocks[board.turn] += INCREMENT
        assert move in board.legal_moves
        board.push(move)
    if outcome is None or outcome.winner is None:
        return 0.5, "DRAW"
    return float(outcome.winner == we), "MATE"


games, first_opening = int(sys.argv[1]), int(sys.argv[2])
with (
    chess.engine.SimpleEngine.popen_uci([str(BINARY), "uci"]) as ours,
    chess.engine.SimpleEngine.popen_uci(sys.argv[3]) as theirs,
):
    settings = [setting.split("=") for setting in sys.argv[4:]]
    theirs.configure({name: {"true": True, "false": False}.get(value, value) for name, value in settings})
    points, lines = 0.0, openings()
    for number in range(games):
        side = number % 2 == 0
        won, ending = play({side: ours, not side: theirs}, lines[(first_opening + number // 2) % len(lines)], side)
        points += won
        print(f"game {number + 1}: {won} ({ending}); {points} so far", flush=True)
