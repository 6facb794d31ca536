"""Running the commands that have no screen."""

import subprocess

from tools.driver import COMMAND


def run(*arguments, text="", **options):
    """A command with no screen."""
    command = [COMMAND, *map(str, arguments)]
    data = text if isinstance(text, bytes) else text.encode()
    done = subprocess.run(command, input=data, capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done
