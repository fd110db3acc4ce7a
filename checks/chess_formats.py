"""PGN, Polyglot keys and books against PyPI's `chess`, with Debian's gnuchess-book."""

import random
import tempfile
from pathlib import Path

import chess
import chess.pgn
import chess.polyglot
from plyward import data, expect_equal, run

GNU_BOOK: Path = Path("/usr/share/games/gnuchess/book.bin")


def games_of(path: Path) -> list[chess.pgn.Game]:
    with open(path, encoding="utf-8") as file:
        return list(iter(lambda: chess.pgn.read_game(file), None))


def check_pgn(path: Path) -> None:
    ends = [game.end().board() for game in games_of(path)]
    found = [(shown["position"], shown["polyglot_key"]) for shown in run("show", "chess", "--positions", path)]
    expect_equal(path.name, found, [(end.fen(), f"{chess.polyglot.zobrist_hash(end):016x}") for end in ends])


def check_book(path: Path) -> None:
    chance, fens, expected, keys = random.Random(1), [], [], []
    with chess.polyglot.open_reader(path) as book:
        for _ in range(150):
            board = chess.Board()
            while True:
                entries = list(book.find_all(board, minimum_weight=0))
                fens.append(board.fen(en_passant="fen"))
                keys.append(f"{chess.polyglot.zobrist_hash(board):016x}")
                expected.append([{"move": entry.move.uci(), "weight": entry.weight} for entry in entries])
                if not entries or board.ply() > 60:
                    break
                board.push(chance.choice(entries).move)
    assert len(fens) > 1000
    listed = run("book", "chess", "--book", path, "--positions", "-", stdin="\n".join(fens))
    expect_equal(f"entries of {path.name}", [result["entries"] for result in listed], expected)
    shown = run("show", "chess", "--positions", "-", stdin="\n".join(fens))
    expect_equal("Polyglot keys", [result["polyglot_key"] for result in shown], keys)


files: list[Path] = sorted(data("chess/pgn").glob("*.pgn"))
assert files
for pgn in files:
    check_pgn(pgn)
check_book(GNU_BOOK)
with tempfile.TemporaryDirectory() as folder:
    built, played = Path(folder) / "built.bin", Path(folder) / "played.pgn"
    run("book", "chess", "--book", built, "--build", data("chess/pgn/kasparov-deep-blue-1997.pgn"))
    check_book(built)
    sides = ["--first", "alphabeta:depth=3", "--second", "alphabeta:depth=2"]
    run("match", "chess", *sides, "--games", 6, "--records", played)
    assert all(not game.errors for game in games_of(played))
    check_pgn(played)
