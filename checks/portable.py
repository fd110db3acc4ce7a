"""The portable code and the code for newer processors give the same results."""

import os
import tempfile
from typing import Any

from plyward import expect_equal, run

COMMANDS: list[str] = [
    "bench",
    "perft chess --depth 4",
    "solve connect4 --position 44534453",
    "search go --engine mcts --nodes 2000",
    "search connect4 --engine mcts --nodes 20000",
    "solve cube --position R,U,F2,L,D,R,F",
    "count fifteen --depth 14",
    "count cube --depth 7",
    "train draughts --generations 3 --threads 2 --out FOLDER/network",
    "search draughts --engine alphabeta:network=FOLDER/network --depth 12",
    "search draughts --engine mcts:network=FOLDER/network --nodes 5000",
]


def results() -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        return [run(*command.replace("FOLDER", folder).split())[-1] | {"seconds": 0} for command in COMMANDS]


usual = results()
os.environ["PLYWARD_PORTABLE"] = "1"
expect_equal("portable results", results(), usual)
