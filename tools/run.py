"""Sets up .venv with the pinned packages, then runs the game or its checks in it.

python3 tools/run.py [FLAG...]        the game, as `cabinet FLAG...`
python3 tools/run.py test [FLAG...]   the tests, as `pytest FLAG...`
python3 tools/run.py lint             ruff, mypy and import-linter
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PINS = ROOT / "tools" / "pins.txt"
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def call(*command: object, cwd: "Path | None" = None) -> None:
    """A command that fails has said why, and ends this program too."""
    if status := subprocess.call([str(word) for word in command], cwd=cwd):
        sys.exit(status)


def set_up(extra: str) -> None:
    wanted = PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    done = VENV / f"installed-{extra}-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if not done.exists():
        print("Setting up .venv ...", file=sys.stderr)
        call(sys.executable, "-m", "venv", VENV)
        project = f"{ROOT}[{extra}]" if extra else ROOT
        call(BIN / "python", "-m", "pip", "install", "-q", "-c", PINS, "-e", project)
        call(BIN / "python", "-m", "compileall", "-q", "engine", "hw", "kiosk", cwd=ROOT)
        done.touch()


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what tells the user so
        sys.exit("Solitaire Cabinet needs Python 3.11 or later.")
    if sys.argv[1:2] == ["test"]:
        set_up("test")
        workers = (os.cpu_count() or 1) + 1  # one more, as many tests wait for another process
        call(BIN / "pytest", *(sys.argv[2:] or [f"-n{workers}", "--dist=worksteal"]), cwd=ROOT)
    elif sys.argv[1:] == ["lint"]:
        set_up("test,dev")
        for tool, *flags in ["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]:
            call(BIN / tool, *flags, cwd=ROOT)
        call(BIN / "lint-imports", cwd=ROOT)
    else:
        set_up("")
        if os.name == "nt":
            call(BIN / "cabinet", *sys.argv[1:])
        else:
            os.execv(BIN / "cabinet", ["cabinet", *sys.argv[1:]])


if __name__ == "__main__":
    main()
