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


def rust_blocks(page: str) -> list[str]:
    return re.findall(r"```rust\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


class Crate:
    """A new crate whose one dependency is plyward-cli."""

    def __init__(self, name: str) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name) / name
        subprocess.run(["cargo", "new", "-q", "--vcs", "none", self.folder], check=True)
        # The workspace's versions and profile let the build reuse what is already compiled.
        shutil.copy(ROOT / "Cargo.lock", self.folder)
        profile = re.search(r"\[profile\.release\]\n(?:.+\n)+", (ROOT / "Cargo.toml").read_text())
        assert profile
        with open(self.folder / "Cargo.toml", "a") as manifest:
            manifest.write(f'plyward-cli = {{ path = "{ROOT / "crates/cli"}" }}\n\n{profile[0]}')
            manifest.write(f"\n[profile.release.package.{name}]\nopt-level = 1\n")

    def add_game(self, name: str) -> None:
        with open(self.folder / "Cargo.toml", "a") as manifest:
            manifest.write(f'\n[dependencies.plyward-{name}]\npath = "{ROOT / "games" / name}"\n')

    def write(self, source: str) -> None:
        (self.folder / "src/main.rs").write_text(source)

    def cargo(self, *arguments: str, stdin: str = "") -> str:
        environment = os.environ | {"CARGO_TARGET_DIR": str(BINARY.parent.parent)}
        command = ["cargo", "-q", *arguments]
        return subprocess.run(
            command, cwd=self.folder, env=environment, input=stdin, stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    def run(self, *arguments: str) -> list[dict[str, Any]]:
        output = self.cargo("run", "--release", "--", *arguments, "--json")
        return [json.loads(line) for line in output.splitlines()]
