"""The tutorials' game and puzzle build outside the workspace and do what their pages say."""

from pathlib import Path

from outside import Crate, rust_blocks
from plyward import ROOT

game, test, policy = rust_blocks("new-game.md")
assert len(game.splitlines()) <= 80 and "^" not in game

crate = Crate("domineering")
crate.write(game)
crate.cargo("fmt", "--check")
crate.cargo("build", "--release")
crate.write(game[: game.index("fn main")] + policy + test)
assert "1 passed" in crate.cargo("test", "--release")
assert crate.run("check")[0]["ok"]
# The 5x5 board is known to be a win for the second player.
assert crate.run("solve")[0]["value"] == -1
assert crate.run("count", "--depth", "1")[0]["layers"] == [1, 20]
runs = crate.run("compare", "--salts", "2", "--depth", "5")
assert {"keep-exact", "aging"} <= {run.get("policy") for run in runs}
assert "The engine plays" in crate.cargo("run", "--release", "--", "play", "--depth", "3", stdin="a1\n")
print("the tutorial's game is checked, solved, compared and played")

(puzzle,) = rust_blocks("puzzles.md")
crate = Crate("jugs")
crate.write(puzzle)
assert crate.run("check")[0]["ok"]
for engine in "idastar", "astar", "bfs":
    assert crate.run("solve", "--engine", engine)[0]["length"] == 7
assert sum(crate.run("count")[0]["layers"]) == 16
print("the worked puzzle is checked, solved and counted")

(hashing,) = rust_blocks("hashing.md")
crate.write(hashing)
crate.cargo("run", "--release")

EXAMPLES: Path = ROOT / "crates/cli/examples"
crate = Crate("othello")
crate.write((EXAMPLES / "othello.rs").read_text())
assert crate.run("check")[0]["ok"] and crate.run("audit", "--states", "1e4")[0]["ok"]
leaves = [crate.run("perft", "--depth", str(depth))[0]["nodes"] for depth in range(1, 10)]
assert leaves == [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288], leaves

crate = Crate("klotski")
crate.write((EXAMPLES / "klotski.rs").read_text())
assert crate.run("check")[0]["ok"] and crate.run("solve")[0]["length"] == 116
assert crate.run("count")[0]["states"] == 25_955
assert crate.run("compare", "--salts", "2", "--tables", "4KiB")[-1]["kind"] == "verdict"

crate = Crate("policy")
crate.add_game("kalah")
crate.write((EXAMPLES / "policy.rs").read_text())
assert crate.run("check")[0]["ok"]
assert "keep-exact" in {run.get("policy") for run in crate.run("compare", "--depth", "5", "--plies", "2")}
print("the three examples build outside the workspace and pass the checker")
