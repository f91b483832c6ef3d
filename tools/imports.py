"""Fails if two Rust files of a crate import each other, or a framework module imports a higher one.

A path counts as an import of the file that defines the item. So a file that only re-exports is in
no circle.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

# The framework's modules. Each imports only those after it.
LAYERS = [
    *("testing", "app", "builtins", "bus", "session", "delivery", "services", "registry", "store"),
    *("config", "engine", "plugin", "game", "adapter", "command", "render", "view", "base"),
]


def expand(tree: str) -> Iterator[Module]:
    """The paths in a `use` tree such as `a::{b, c::d}`."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        paths = (group[1] + path.strip() for path in group[2].split(",") if path.strip())
        tree = tree[: group.start()] + ",".join(paths) + tree[group.end() :]
    for path in tree.split(","):
        yield tuple(path.split(" as ")[0].strip().removesuffix("::self").split("::"))


class Crate:
    def __init__(self, root: Path) -> None:
        self.files: dict[Module, Path] = {}
        self.paths: dict[Module, list[Module]] = {}
        self.exports: dict[Module, dict[str, Module]] = {}
        self.read((), root)

    def read(self, module: Module, file: Path) -> None:
        code = re.sub(r'//.*|"(?:\\.|[^"\\])*"|\'"\'', "", file.read_text())
        # Unit tests may reach anywhere.
        code = re.sub(r"#\[cfg\(test\)\]\s*mod \w+(;| \{.*)", "", code, flags=re.DOTALL)
        self.files[module], self.paths[module], self.exports[module] = file, [], {}
        for public, tree in re.findall(r"^\s*(pub(?:\(\w+\))? )?use ([^;]+);", code, re.MULTILINE):
            for path in expand(tree):
                self.exports[module][path[-1]] = path
                if not public:
                    self.paths[module].append(path)
        code = re.sub(r"\buse [^;]+;", "", code)
        self.paths[module] += [
            tuple(path.split("::")) for path in re.findall(r"\b\w+(?:::\w+)+", code)
        ]
        folder = file.parent if not module or file.name == "mod.rs" else file.with_suffix("")
        for name in re.findall(r"\bmod (\w+);", code):
            for child in (folder / f"{name}.rs", folder / name / "mod.rs"):
                if child.exists():
                    self.read((*module, name), child)

    def resolve(self, module: Module, path: Module) -> Module | None:
        """The module that defines what `path` names in `module`; None for another crate's."""
        at = module
        for place, name in enumerate(path):
            if name in ("crate", "super", "self"):
                at = {"crate": (), "super": at[:-1], "self": at}[name]
            elif (*at, name) in self.files:
                at = (*at, name)
            elif self.exports[at].get(name, (name,))[0] != name:
                return self.resolve(at, self.exports[at][name] + path[place + 1 :])
            else:
                return at if place else None
        return at

    def imports(self) -> dict[Module, set[Module]]:
        found = {
            module: {self.resolve(module, path) for path in paths}
            for module, paths in self.paths.items()
        }
        return {
            module: {it for it in targets if it is not None and it != module}
            for module, targets in found.items()
        }


def faults(root: Path) -> Iterator[str]:
    crate = Crate(root)
    imports = crate.imports()
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        yield "a circle of imports: " + " <- ".join(
            str(crate.files[module]) for module in error.args[1]
        )
    if root == Path("src/lib.rs"):
        for module, targets in imports.items():
            for target in targets:
                if module and target and LAYERS.index(target[0]) < LAYERS.index(module[0]):
                    yield f"{crate.files[module]} imports {crate.files[target]}, which is above it"


def main() -> int:
    listing = [
        "git",
        "ls-files",
        "--cached",
        "--others",
        "--exclude-standard",
        "*/lib.rs",
        "*/main.rs",
    ]
    roots = [Path(name) for name in subprocess.check_output(listing, text=True).split()]
    found = [fault for root in roots if root.exists() for fault in faults(root)]
    print("\n".join(found) or f"No circle of imports in {len(roots)} crates.")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
