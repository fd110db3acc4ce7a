"""Connect Four against Pascal Pons' scored positions and the published counts of states."""

from plyward import data, expect_equal, run


def check(name: str, *flags: str) -> None:
    path = data(f"connect4/Test_{name}")
    expected = [int(line.split()[1]) for line in path.read_text().splitlines()]
    found = [result["value"] for result in run("solve", "connect4", "--positions", path, *flags)]
    expect_equal(" ".join([name, *flags]), found, expected)


for name in "L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2":
    check(name)
check("L3_R1", "--table", "1KiB")
check("L2_R1", "--threads", "2")
LAYERS: list[int] = [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186, 1662623, 4568683, 12236101]
expect_equal("states by distance", run("count", "connect4", "--depth", 12)[0]["layers"], LAYERS)
