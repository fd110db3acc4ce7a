"""Perft against published counts, with and without a table.

A second argument is the greatest depth.
"""

import sys

from plyward import data, expect_equal, run


def check(file: str, game: str, deepest: int) -> None:
    lines = data(f"chess/{file}").read_text().splitlines()
    for depth in range(1, deepest + 1):
        cases = [line for line in lines if f";D{depth} " in line]
        expected = [int(line.split(f";D{depth} ")[1].split()[0]) for line in cases]
        for table in [], ["--table", "1MiB"]:
            flags = ["--depth", depth, "--threads", 2, "--positions", "-", *table]
            found = run("perft", game, *flags, stdin="\n".join(cases))
            what = " ".join([file, f"depth {depth}", *table])
            expect_equal(what, [result["nodes"] for result in found], expected)


check("perft-standard.epd", "chess", int(sys.argv[2]) if sys.argv[2:] else 6)
check("perft-960.epd", "chess:chess960=yes", 4)
