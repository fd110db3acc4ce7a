"""Connect Four against Pascal Pons' scored positions and the published counts of states.

A second argument N takes only every Nth position of the slowest set.
"""

import sys

from plyward import data, expect_equal, run


def check(name: str, *flags: str, step: int = 1) -> None:
    lines = data(f"connect4/Test_{name}").read_text().splitlines()[::step]
    expected = [int(line.split()[1]) for line in lines]
    results = run("solve", "connect4", "--positions", "-", *flags, stdin="\n".join(lines))
    found = [result["value"] for result in results]
    expect_equal(" ".join([name, *flags]), found, expected)


for name in "L3_R1", "L2_R1", "L2_R2", "L1_R1":
    check(name)
check("L1_R2", step=int(sys.argv[2]) if sys.argv[2:] else 1)
check("L3_R1", "--table", "1KiB")
check("L2_R1", "--threads", "2")
LAYERS: list[int] = [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186, 1662623, 4568683, 12236101]
expect_equal("states by distance", run("count", "connect4", "--depth", 12)[0]["layers"], LAYERS)
