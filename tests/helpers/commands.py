"""Running the commands that have no screen."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from kiosk.rig.client import COMMAND
from kiosk.rig.gestures import until


def run(*arguments, text="", **options):
    """A command with no screen."""
    command = [COMMAND, *map(str, arguments)]
    data = text if isinstance(text, bytes) else text.encode()
    done = subprocess.run(command, input=data, capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def launch_with_panel(launch, config, panel, port):
    """Starts the real command on a pty's two ends, and returns once it reads that panel."""
    cabinet = launch("--config", config, "--panel", os.ttyname(port))
    until(lambda: os.write(panel, b"HELD\nMOVE 1 0\n") and cabinet.state["pointer"] != [320, 175])
    return cabinet


def needs(*things):
    """Skips unless each of these programs or paths is there. In CI, where all are, it fails."""
    for thing in things:
        if not shutil.which(thing) and not Path(thing).exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {thing}")


def stored_part(export):
    """Without what says where and when it was made."""
    origin = "cabinet", "venue", "version", "time", "time_known", "faults"
    return {key: value for key, value in export.items() if key not in origin}
