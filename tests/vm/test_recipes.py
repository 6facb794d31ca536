"""Quick checks of the units and the recipes, with no virtual machine."""

import re
import shutil
import subprocess
import tomllib

import pytest

from tests.vm.card import BUILD, call

IMAGES, PROJECT = BUILD.parent, BUILD.parents[1]


def tool(name):
    return shutil.which(name) or pytest.skip(f"needs {name}")


@pytest.mark.parametrize("name", ["cabinet", "cabinet-link"])
def test_the_sandbox_scores_three_or_under(name):
    unit = PROJECT / f"systemd/{name}.service"
    command = [tool("systemd-analyze"), "security", "--offline=true", "--threshold=30", unit]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "Unknown" not in done.stderr


def test_the_scripts_pass_shellcheck():
    folders = IMAGES, PROJECT / "broker", *(IMAGES / each for each in ("debian", "pc", "pi"))
    folders += (*(IMAGES / "common/root/usr/local").iterdir(),)
    files = [each for folder in folders for each in folder.iterdir() if each.is_file()]
    scripts = [each for each in files if re.match(b"#.*(bash|busybox)", each.read_bytes())]
    assert scripts
    call(tool("shellcheck"), "--external-sources", *scripts, cwd=PROJECT)


def test_the_package_brings_every_dependency():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    wanted = {
        re.match(r"[\w-]+", each)[0] for each in project["dependencies"] if "win32" not in each
    }
    wheels = re.search(r"tools/pins.txt (.*)", (IMAGES / "package.sh").read_text())[1].split()
    debians = re.findall(r"python3-(\w+)", (IMAGES / "debian/control").read_text())
    for name in wanted - {*wheels}:
        assert {name.removesuffix("-binary"), name.removeprefix("py")} & {*debians}, name
