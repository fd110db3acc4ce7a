"""No files of a crate import each other in a circle that crosses folders.

Files of one folder may, since a type's methods are often spread over them. A name that is imported
from a parent module is followed to the file that the parent takes it from.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parent.parent
Module = tuple[str, ...]


def expand(tree: str) -> Iterator[Module]:
    """The paths of a `use` tree such as `a::{b, c::{d, e}}`."""
    tree = re.sub(r"\s+as\s+\w+", "", tree)
    group = re.search(r"([\w:]*)\{([^{}]*)\}", tree)
    while group:
        items = [group[1] + item.strip() for item in group[2].split(",") if item.strip()]
        tree = tree[: group.start()] + ",".join(items) + tree[group.end() :]
        group = re.search(r"([\w:]*)\{([^{}]*)\}", tree)
    for path in tree.split(","):
        yield tuple(part for part in path.strip().split("::") if part != "self")


class Crate:
    """The modules under one folder of source."""

    def __init__(self, source: Path) -> None:
        self.files: dict[Module, Path] = {}
        for file in source.rglob("*.rs"):
            parts = file.relative_to(source).with_suffix("").parts
            if parts[0] != "bin" and parts[-1] != "tests":
                is_parent = parts[-1] in ("lib", "main", "mod")
                self.files[parts[:-1] if is_parent else parts] = file

    def paths_in(self, module: Module) -> Iterator[Module]:
        """Every path that the module's code names, from the crate's root."""
        code = re.sub(r"//.*", "", self.files[module].read_text())
        code = re.split(r"#\[cfg\(.*\btest\b.*\)\]\s*mod \w+ \{", code)[0]
        trees = re.findall(r"\buse\s+([^;]+);", code)
        trees += re.findall(r"\b(?:crate|super)(?:::\w+)+", code)
        for path in (path for tree in trees for path in expand(tree) if path):
            base = module
            while path[:1] == ("super",):
                base, path = base[:-1], path[1:]
            if path[:1] == ("crate",):
                yield path[1:]
            elif base != module or module + path[:1] in self.files:
                yield base + path

    def home(self, path: Module, passed: tuple[Module, ...] = ()) -> Module:
        """The module that defines what `path` names."""
        length = max(length for length in range(len(path) + 1) if path[:length] in self.files)
        module, rest = path[:length], path[length:]
        if rest and module not in passed:
            for imported in self.paths_in(module):
                if imported[-1:] == rest[:1]:
                    return self.home(imported, (*passed, module))
        return module

    def circles(self) -> Iterator[str]:
        imports = {module: {self.home(path) for path in self.paths_in(module)} for module in self.files}
        reached = {module: set(direct) for module, direct in imports.items()}
        for middle, beyond in reached.items():
            for found in reached.values():
                if middle in found:
                    found |= beyond
        for module, direct in imports.items():
            for other in direct:
                one, two = self.files[module], self.files[other]
                if one.parent != two.parent and module in reached[other]:
                    yield f"{one.relative_to(ROOT)} imports {two.relative_to(ROOT)}, which leads back to it"


def main() -> None:
    sources = [*ROOT.glob("crates/*/src"), *ROOT.glob("crates/*/src/bin/*"), *ROOT.glob("games/*/src")]
    circles = sorted(circle for source in sources for circle in Crate(source).circles())
    if circles:
        sys.exit("\n".join(circles))
    print(f"no imports go in a circle across folders in {len(sources)} crates")


if __name__ == "__main__":
    main()
