"""The manual's programs build outside the workspace and do what their pages say."""

import os
import re
import subprocess
import tempfile
from itertools import combinations

from outside import Crate, rust_blocks, try_tutorials
from plyward import BINARY, ROOT

game, test, policy = rust_blocks("new-game.md")
assert len(game.splitlines()) <= 80 and "^" not in game

crate = Crate("crates/plyward")
crate.write("domineering", game)
crate.cargo("fmt", "--check")
crate.write("domineering_policy", game[: game.index("fn main")] + policy + test, is_brief=True)
crate.write("jugs", rust_blocks("puzzles.md")[0])
crate.write("pancakes", *rust_blocks("databases.md"))
crate.write("hashing", *rust_blocks("hashing.md"))
crate.write("ring", "".join(rust_blocks("rules.md")))
dice_game, dice_test = rust_blocks("dice.md")
crate.write("shut_the_box", dice_game + dice_test)
*programs, own_command = rust_blocks("bitboards.md") + rust_blocks("own-search.md") + rust_blocks("table.md") + rust_blocks("state-spaces.md") + rust_blocks("solving.md") + rust_blocks("endgames.md") + rust_blocks("learning.md") + rust_blocks("library.md")
for number, program in enumerate(programs):
    crate.write(f"guide_{number}", program, is_brief="Runtime::builder" in program)
crate.write("own_command", own_command, is_brief=True)
crate.write("clashing_command", own_command.replace("struct Mobility {", 'struct Mobility { #[arg(long = "seed")] _seed: u8,'), is_brief=True)
crate.build()

try_tutorials(crate)
print("the tutorials' game and puzzle are checked, solved, compared and played")

# The chance of shutting each set of open tiles, worked out from the smaller sets.
chances = {frozenset(): 1.0}
for size in range(1, 10):
    for tiles in map(frozenset, combinations(range(1, 10), size)):
        ways = [way for count in range(1, 5) for way in combinations(tiles, count)]
        after = [[chances[tiles - set(way)] for way in ways if sum(way) == one + other] for one in range(1, 7) for other in range(1, 7)]
        chances[tiles] = sum(max(choices, default=0.0) for choices in after) / 36
(chance,) = crate.run("shut_the_box", "solve")[0]["values"]
assert abs(chance - chances[frozenset(range(1, 10))]) < 1e-12 and f"{chance:.6f}" in (ROOT / "docs/dice.md").read_text()
assert crate.run("shut_the_box", "solve", "--moves", "9")[0]["best"] == "9"
assert crate.run("shut_the_box", "check")[0]["ok"]
assert crate.run("shut_the_box", "match", "--first", "expectimax:depth=9", "--second", "random", "--games", "200", "--table", "1MiB")[0]["wins"]
assert crate.run("shut_the_box", "compare", "--salts", "2")
assert "Chance plays" in crate.text("shut_the_box", "play")
print("the dice tutorial's game has the value that a plain recursion gives")

with tempfile.TemporaryDirectory() as cache:
    os.environ["PLYWARD_CACHE"] = cache
    assert crate.run("pancakes", "check")[0]["ok"] and not os.listdir(cache)
    guided, own = (crate.run("pancakes", "solve", "--heuristic", name)[0] for name in ("pdb", "own"))
    assert guided["cost"] == own["cost"] and 5 * guided["nodes"] < own["nodes"] and len(os.listdir(cache)) == 2
    assert crate.run("pancakes", "compare", "--salts", "2", "--policies", "always,depth")
    (farthest,) = crate.run("pancakes", "count", "--depth", "4", "--farthest", "1")[0]["farthest"]
    assert crate.run("pancakes", "show", "--position", farthest) and len(farthest.split()) == 4
print("the pancakes get their databases")

assert crate.run("ring", "check")[0]["ok"]
assert crate.run("ring", "solve", "ring:cells=6")[0]["proven"]
assert crate.run("ring", "show", "--moves", "2-3 6-7 3-2 7-6 " * 2)[0]["over"]
sides = ["--first", "alphabeta:depth=4", "--second", "mcts:nodes=200"]
crate.run("ring", "match", *sides, "--games", "4", "--records", "games.txt")
assert [end["over"] for end in crate.run("ring", "show", "--positions", "games.txt")] == [True] * 4
for number in range(len(programs)):
    crate.text(f"guide_{number}")
assert crate.run("own_command", "mobility", "--moves", "5") == [{"moves": 8}]
assert "mobility" in crate.text("own_command", "completions", "bash")
clash = subprocess.run([BINARY.parent / "clashing_command", "mobility"], capture_output=True, text=True)
assert clash.returncode == 2 and "every command has that already" in clash.stderr, clash
assert not re.search("chess|fifteen|uci", crate.text("domineering", "--help") + crate.text("domineering", "match", "--help"))
print("the guide's programs run")

(added_lines,) = rust_blocks("laboratory.md")
assert added_lines == (ROOT / "crates/plyward/examples/cozy_engine/main.rs").read_text()
assert len(added_lines.splitlines()) <= 15
# `cargo test` must have made it.
answer = subprocess.run([BINARY.parents[1] / "debug/examples/cozy_engine"], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
assert "depth-preferred beats always-replace" in answer.splitlines()[0], answer
print("an engine on cozy-chess is compared in the lines that the manual shows")

embedder = Crate("crates/plyward", settings=", default-features = false")
embedder.write("own_search", *rust_blocks("own-search.md"))
embedder.cargo("check")
packages = (embedder.folder / "Cargo.lock").read_text().count("[[package]]")
assert packages <= 25, packages
print(f"a program that embeds a search locks {packages} packages, itself included")
