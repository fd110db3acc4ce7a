"""Three shards under GNU parallel merge into the node counts of a single run."""

import subprocess
import tempfile
from typing import Any

from plyward import BINARY, expect_equal, run

SWEEP: list[str] = "compare chess --depth 4 --plies 2 --salts 2 --tables 2KiB,8KiB".split()


def counts(records: list[dict[str, Any]]) -> list[list[int]]:
    return [record["nodes_by_position"] for record in records if record["kind"] == "run"]


with tempfile.TemporaryDirectory() as folder:
    shard = [BINARY, *SWEEP, "--threads", "1", "--shard", "{}/3", "--save", folder]
    subprocess.run(["parallel", *shard, ":::", "1", "2", "3"], check=True, stdout=subprocess.DEVNULL)
    expect_equal("shards", counts(run("merge", folder)), counts(run(*SWEEP)))
