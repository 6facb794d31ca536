"""Leaves an image only the kernel modules of use to it: modules.py ROOT LIST...

The lists name those that must stay, with all that they depend on. So do all others, but for the
folders in common/unused-modules. They are unpacked, which a small board is slow at.
"""

import lzma
import subprocess
import sys
from pathlib import Path

_UNUSED = Path(__file__).parent / "common" / "unused-modules"
_NETWORK = "kernel/drivers/net/"


def words(*lists: Path) -> list[str]:
    lines = (line for each in lists for line in each.read_text().splitlines())
    return [word for line in lines for word in line.partition("#")[0].split()]


def name_of(path: str) -> str:
    return Path(path).name.partition(".")[0].replace("-", "_")


def dependencies(modules_dep: str) -> dict[str, list[str]]:
    """By each module's path. They include the indirect ones."""
    lines = (line.partition(":") for line in modules_dep.splitlines())
    return {path: needs.split() for path, _, needs in lines}


def main(root: Path, lists: list[Path]) -> None:
    (folder,) = (root / "usr/lib/modules").iterdir()
    needs = dependencies((folder / "modules.dep").read_text())
    needed, unused = {*map(name_of, words(*lists))}, tuple(f"kernel/{w}" for w in words(_UNUSED))
    wanted = [path for path in needs if name_of(path) in needed or not path.startswith(unused)]
    kept = {each for path in wanted for each in (path, *needs[path])}
    for path in needs:
        if path in kept:
            (folder / path).with_suffix("").write_bytes(
                lzma.decompress((folder / path).read_bytes())
            )
        (folder / path).unlink()
    subprocess.run(["depmod", "--basedir", root / "usr", folder.name], check=True)
    held_back = (f"blacklist {name_of(path)}\n" for path in sorted(kept) if _NETWORK in path)
    (root / "usr/lib/modprobe.d/cabinet-network.conf").write_text("".join(held_back))


if __name__ == "__main__":
    main(Path(sys.argv[1]), [*map(Path, sys.argv[2:])])
