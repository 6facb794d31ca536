"""What the tests share: winning records, the commands, and the application in this process."""

import json
import subprocess
from pathlib import Path

from kiosk.config import load
from tools.driver import COMMAND, Gestures, Process, until
from tools.simulator import Simulator

__all__ = ["COMMAND", "Gestures", "Process", "until"]

SHARED = Path(__file__).parents[2] / "shared" / "data"
WINS = [json.loads(line) for line in (Path(__file__).parent / "data/wins.jsonl").open()]


def win_of(game):
    return next(record for record in WINS if record["game"] == game)


def variant_name(record):
    return "-".join([record["game"], *(f"{k}={v}" for k, v in record["options"].items())])


def flags_for(record):
    options = [f"--option={key}={json.dumps(value)}" for key, value in record["options"].items()]
    return ["--game", record["game"], "--deal", str(record["deal"]), *options]


def run(*arguments, text="", **options):
    """A command with no screen."""
    command = [COMMAND, *map(str, arguments)]
    data = text if isinstance(text, bytes) else text.encode()
    done = subprocess.run(command, input=data, capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


class Cabinet(Simulator):
    def configure(self, toml):
        """Starts again with this operator's file."""
        path = self.data.with_name("cabinet.toml")
        path.write_text(toml)
        self.config, problems = load(path)
        assert not problems
        self.restart()

    def export(self):
        until(lambda: self.app.store.settled)
        return json.loads(run("export", "--data", self.data).stdout)

    def pixels(self):
        return self.picture().get_buffer().raw

    def begin(self, record):
        """The deal of a record, with none of its moves."""
        self.start(record["game"], record["deal"], options=record["options"])

    @property
    def piles(self):
        return self.app.session.play.position.piles
