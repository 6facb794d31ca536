"""What the compatibility tests share. Like them, it uses only the public interfaces."""

import json
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from kiosk.rig.client import COMMAND
from kiosk.rig.gestures import until
from tests.helpers.commands import run

DATA = Path(__file__).parents[1] / "data"
FROZEN = DATA / "a804c44"
PATIENCE = 30  # seconds


def frozen(name):
    return (FROZEN / name).read_text(encoding="utf-8")


def printed(*arguments, **options):
    """The output of a command that must succeed, and complain of nothing."""
    done = run(*arguments, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


@contextmanager
def running(*arguments, **options):
    """A command whose output is read as it comes."""
    command = [COMMAND, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def stop(cabinet):
    cabinet.process.terminate()
    assert cabinet.process.wait(PATIENCE) == 0


def ids(state):
    return {target["id"] for target in state["targets"]}


def reach(cabinet, screen, *targets):
    """The state, once it has this screen and at least these targets."""
    deadline = time.monotonic() + PATIENCE

    def arrived():
        state = cabinet.state
        now, missing = state["screen"], sorted({*targets} - ids(state))
        if now == screen and not missing:
            return state
        assert time.monotonic() < deadline, f"wanted {screen}; it is on {now}, without {missing}"
        return None

    return until(arrived)


def lacking(value, part, path=""):
    """The paths in `part` that `value` lacks or has otherwise. It may have more keys."""
    if isinstance(part, dict) and isinstance(value, dict):
        return [
            found
            for key, each in part.items()
            for found in (
                lacking(value[key], each, f"{path}/{key}") if key in value else [f"{path}/{key}"]
            )
        ]
    if isinstance(part, list) and isinstance(value, list) and len(part) == len(value):
        pairs = enumerate(zip(value, part, strict=True))
        return [found for n, pair in pairs for found in lacking(*pair, f"{path}/{n}")]
    return [] if value == part else [f"{path}: {value!r}, not {part!r}"]


def lasting_part(export):
    """What a later release must export of an earlier one's export, under the same keys.

    The rest says where and when it was made, or is for `import` alone and has taken another form.
    """
    passing = "format", "cabinet", "version", "time", "documents", "players"
    progress = {
        key: export["progress"][key] for key in ("seconds", "timed", "assisted", "allowance")
    }
    reshaped = "clock_offset", "set_at", "last_coins", "last_money"
    operator = {key: each for key, each in export["operator"].items() if key not in reshaped}
    lasting = {key: each for key, each in export.items() if key not in passing}
    return lasting | {"progress": progress, "operator": operator}


def by_table(export):
    """The order of the tables is free. That of the rows within one is their rank."""

    def table(row):
        return row["game"], sorted(row["options"].items()), row.get("daily", False)

    return export | {key: sorted(export[key], key=table) for key in ("statistics", "scores")}


def lost_from(data, export):
    """The paths of what an earlier release's export has, and that of this folder lacks."""
    now = json.loads(printed("export", "--data", data))
    return lacking(by_table(now), by_table(lasting_part(export)))
