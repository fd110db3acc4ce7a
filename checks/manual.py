"""Every `plyward` command in the manual and in the help runs, and every link leads somewhere.

A command that is still going after two seconds gets Ctrl-C, and must then end as documented.
"""

import os
import re
import signal
import subprocess
import tempfile
from pathlib import Path

from plyward import BINARY, ROOT

PAGES: list[Path] = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def help_of(*command: str) -> str:
    return subprocess.run([BINARY, *command, "--help"], capture_output=True, text=True, check=True).stdout


def commands() -> list[str]:
    blocks = [block for page in PAGES for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)]
    names = re.findall(r"^  (\w+)  ", help_of(), re.MULTILINE)
    helps = [help_of(name) for name in names if name != "help"]
    assert all("Examples:" in text for text in helps)
    examples = [text.partition("Examples:")[2] for text in helps]
    lines = [line.strip() for text in blocks + examples for line in text.splitlines()]
    return [line for line in lines if line.startswith(("plyward ", "parallel "))]


def run(line: str, folder: Path) -> None:
    environment = os.environ | {"PATH": f"{BINARY.parent}:{os.environ['PATH']}", "PLYWARD_CACHE": str(folder)}
    quiet = subprocess.DEVNULL
    with subprocess.Popen(["bash", "-c", f"exec {line}"], cwd=folder, env=environment, stdin=quiet, stdout=quiet) as process:
        try:
            # A later command reads what a saved sweep or a trace has written.
            assert process.wait(120 if "--save" in line or "--record-trace" in line else 2) == 0, line
        except subprocess.TimeoutExpired:
            process.send_signal(signal.SIGINT)
            assert process.wait(30) in (0, 130), line


for page in PAGES:
    for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
        assert (page.parent / target).exists(), f"{page.name} links to {target}"

with tempfile.TemporaryDirectory() as scratch:
    (Path(scratch) / "games.pgn").write_text("1. e4 c5 2. Nf3 1-0\n")
    lines = commands()
    for line in lines:
        run(line, Path(scratch))
        if line.startswith("plyward merge"):
            for saved in Path(scratch).glob("*/*.jsonl"):
                saved.unlink()
print(f"the manual's {len(lines)} commands run")
