"""The tutorials' game and puzzle build outside the workspace and do what their pages say."""

from outside import Crate, rust_blocks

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
