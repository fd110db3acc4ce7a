"""Under `mpirun`, any number of ranks give the published layers and one digest, even after a kill.

The release binary must have the feature `mpi`. The ranks talk over TCP on the loopback interface, as
they would over a network.
"""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from plyward import BINARY, FIFTEEN_LAYERS, ROOT, expect_equal, run

ENVIRONMENT: dict[str, str] = os.environ | {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,tcp",
    "OMPI_MCA_btl_tcp_if_include": "lo",
    # Other checks share the cores, so a rank that waits must not spin, nor be tied to one.
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
}
# Only a hang takes this many seconds.
PATIENCE: int = 600


def command(ranks: int, flags: str) -> list[str]:
    return ["mpirun", "-n", str(ranks), str(BINARY), "count", "--cluster", "--json", *flags.split()]


def launch(words: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        words, env=ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE, check=False
    )


def without_time(results: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{name: value for name, value in result.items() if name != "seconds"} for result in results]


def count(ranks: int, flags: str, code: int = 0) -> list[dict[str, Any]]:
    """The results on a cluster, without their times."""
    done = launch(command(ranks, flags))
    assert done.returncode == code, done
    return without_time([json.loads(line) for line in done.stdout.splitlines()])


def count_alone(flags: str, code: int = 0) -> list[dict[str, Any]]:
    return without_time(run("count", *flags.split(), codes=(code,)))


def kill_a_rank(ranks: int, flags: str, when: Path) -> None:
    """Starts a count, and kills one of its ranks as soon as the file `when` is there."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command(ranks, flags), env=ENVIRONMENT, stdin=quiet, stdout=quiet, stderr=quiet) as job:
        while not when.exists():
            assert job.poll() is None
            time.sleep(0.002)
        children = Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()
        os.kill(int(children[-1]), signal.SIGKILL)
        assert job.wait(PATIENCE) != 0


def check_fifteen(folder: Path) -> None:
    flags = "fifteen --depth 18 --digest --farthest 3"
    (alone,) = count_alone(flags)
    expect_equal("the 15-puzzle's layers", alone["layers"], FIFTEEN_LAYERS[:19])
    expect_equal("1, 2 and 3 ranks", [count(ranks, flags)[0] for ranks in (1, 2, 3)], [alone] * 3)

    # Without a depth the job cannot end before it is killed.
    kill_a_rank(2, f"fifteen --digest --save {folder}", folder / "layer-0015")
    expect_equal("killed on 2 ranks, resumed on 3", count(3, f"{flags} --save {folder}"), [alone])
    expect_equal("resumed without a cluster", count_alone(f"{flags} --save {folder}"), [alone])
    (spilled,) = count(2, f"fifteen --depth 21 --table 4MiB --threads 2 --save {folder}")
    expect_equal("spilled, on threads", spilled["layers"], FIFTEEN_LAYERS[:22])


def check_games() -> None:
    # Chess has draws by history, Go has bans, Pig has dice, and a cube's positions are written as moves.
    for game in "chess --depth 3", "go:size=2", "pig:goal=12", "cube --depth 5", "connect4 --symmetry --depth 6":
        flags = f"{game} --digest --farthest 2"
        (shared,) = count(3, flags)
        assert shared["layers"] == count_alone(game)[0]["layers"], game
        expect_equal(game, [shared], count_alone(flags))


def check_failures(folder: Path) -> None:
    (halted,) = count(2, "fifteen --nodes 50000 --digest", code=1)
    (whole,) = count_alone(f"fifteen --digest --depth {len(halted['layers']) - 1}")
    assert not halted["complete"] and halted["digest"] == whole["digest"]

    positions = folder / "positions.txt"
    positions.write_text("44\n9\n445\n")
    flags = f"connect4 --depth 2 --positions {positions}"
    expect_equal("a file with a bad line", count(2, flags, code=2), count_alone(flags, code=2))
    assert "standard input" in count(2, "connect4 --positions -", code=2)[0]["error"]
    assert "layer-0000" in count(2, f"fifteen:size=3 --save {folder / 'layers'}", code=2)[0]["error"]
    for first, second in ("fifteen", "cube"), ("fifteen --depth 3 --farthest 2", "fifteen --depth 2 --farthest 3"):
        unlike = launch([*command(1, first), ":", *command(1, second)[1:]])
        assert unlike.returncode == 2 and "rank 1 was given other arguments" in unlike.stderr, unlike


def check_manual(folder: Path) -> None:
    """Runs the batch script on two ranks, with what Slurm would give it, and a smaller puzzle and memory."""
    (script,) = re.findall(r"```bash\n(.*?)```", (ROOT / "docs/cluster.md").read_text(), re.DOTALL)
    script = script.replace("mpirun", "mpirun -n 2").replace("plyward count fifteen", f"{BINARY} count fifteen:size=3")
    script = re.sub(r"--table \w+", "--table 8MiB", script.replace("/local/scratch", str(folder)))
    done = launch(["env", f"--chdir={folder}", "SLURM_JOB_ID=1", "bash", "-c", script])
    assert done.returncode == 0 and json.loads(done.stdout)["states"] == 181_440, done
    print("the manual's batch script runs")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check_fifteen(Path(scratch) / "layers")
        check_games()
        check_failures(Path(scratch))
        check_manual(Path(scratch))
