"""Builds code from the docs as a crate outside the workspace."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from plyward import BINARY, ROOT

# The default features build these, but no program in the docs spends time in them.
UNSEARCHED_GAMES: list[str] = ["chess", "go", "shogi", "sokoban"]


def rust_blocks(page: str) -> list[str]:
    return re.findall(r"```rust\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


class Crate:
    """A new crate of several programs, which depends on the packages in these folders."""

    def __init__(self, *folders: str, settings: str = "") -> None:
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name) / "outside"
        subprocess.run(["cargo", "new", "-q", "--vcs", "none", self.folder], check=True)
        (self.folder / "src/bin").mkdir()
        self.brief: list[str] = []
        has_all_games = "crates/plyward" in folders and not settings
        # The workspace's versions and profile let the build reuse the dependencies that are already compiled.
        shutil.copy(ROOT / "Cargo.lock", self.folder)
        profile = re.search(r"\[profile\.release\].*?\n\n(?=# Tests)", (ROOT / "Cargo.toml").read_text(), re.DOTALL)
        assert profile
        with open(self.folder / "Cargo.toml", "a") as manifest:
            for folder in folders:
                name = "plyward" if folder.endswith("plyward") else f"plyward-{Path(folder).name}"
                manifest.write(f'{name} = {{ path = "{ROOT / folder}"{settings} }}\n')
            if has_all_games:
                # With the features that the first release's programs ask for, they share one build of the libraries.
                for name in "search", "tt":
                    manifest.write(f'unused-{name} = {{ package = "plyward-{name}", path = "{ROOT / "crates" / name}" }}\n')
            manifest.write(f"\n{profile[0].rstrip()}\noutside.opt-level = 1\n")
            # Cargo compiles a path dependency again for each workspace, so these are done the quick way.
            manifest.writelines(f"plyward-{name}.opt-level = 1\n" for name in ("game", "search", "tt", "zobrist"))
            # With debug assertions a search is compiled for one set of instructions, and not for two.
            manifest.writelines(f"plyward-{name}.debug-assertions = true\n" for name in ("game", "search"))
            for game in UNSEARCHED_GAMES:
                if has_all_games or f"games/{game}" in folders:
                    manifest.write(f"plyward-{game}.opt-level = 0\n")

    def write(self, program: str, source: str, is_brief: bool = False) -> None:
        """A program that `is_brief` takes longer to optimise than to run."""
        (self.folder / f"src/bin/{program}.rs").write_text(source)
        if is_brief:
            self.brief.append(program)

    def cargo(self, *arguments: str) -> str:
        environment = os.environ | {"CARGO_TARGET_DIR": str(BINARY.parent.parent)}
        command = ["cargo", "-q", *arguments]
        return subprocess.run(command, cwd=self.folder, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout

    def build(self) -> None:
        others = [source.stem for source in (self.folder / "src/bin").iterdir() if source.stem not in self.brief]
        self.cargo("build", "--release", *(f"--bin={program}" for program in others))
        for program in self.brief:
            self.cargo("build", "--release", "--config=profile.release.package.outside.opt-level=0", f"--bin={program}")

    def text(self, program: str, *arguments: str, stdin: str = "") -> str:
        command = [BINARY.parent / program, *arguments]
        return subprocess.run(command, cwd=self.folder, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout

    def run(self, program: str, *arguments: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.text(program, *arguments, "--json").splitlines()]


def try_tutorials(crate: Crate) -> None:
    """The game, the policy and the puzzle of the tutorials do what their pages say."""
    assert "1 passed" in crate.cargo("test", "--release", "--bin", "domineering_policy")
    assert crate.run("domineering", "check")[0]["ok"]
    # The 5x5 board is known to be a win for the second player.
    assert crate.run("domineering", "solve")[0]["value"] == -1
    assert crate.run("domineering", "count", "--depth", "1")[0]["layers"] == [1, 20]
    assert "The engine plays" in crate.text("domineering", "play", "--depth", "3", stdin="a1\n")
    assert len(crate.run("domineering", "train", "--generations", "3")) == 3
    assert crate.run("domineering", "search", "--engine", "alphabeta:network=domineering.network", "--depth", "13")[0]["win_in"] < 0
    runs = crate.run("domineering_policy", "compare", "--salts", "2", "--depth", "5")
    assert {"keep-exact", "aging"} <= {run.get("policy") for run in runs}

    assert crate.run("jugs", "check")[0]["ok"]
    for engine in "idastar", "astar", "bfs":
        assert crate.run("jugs", "solve", "--engine", engine)[0]["length"] == 7
    assert sum(crate.run("jugs", "count")[0]["layers"]) == 16
    crate.text("hashing")
