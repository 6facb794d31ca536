"""The application in this process, with what many tests ask of it."""

import json

from kiosk.commands.config import load
from kiosk.model.machine.modes import Mode
from kiosk.rig.gestures import until
from kiosk.settings.game_folder import GameFolder
from tests.helpers.commands import run, stored_part
from tools.harness.simulator import Simulator


class SimulatedCabinet(Simulator):
    @property
    def in_service(self):
        return self.model.modes.current is Mode.SERVICE

    def configure(self, toml, faulty=False):
        """Starts again with this operator's file."""
        path = self.data.with_name("cabinet.toml")
        path.write_bytes(toml if isinstance(toml, bytes) else toml.encode())
        self.file = load(path)
        assert bool(self.file.mistakes) == faulty
        self.restart()

    def add_games(self, files):
        """Starts again with these game files, by name, in the owner's folder."""
        (folder := self.data / "games").mkdir(exist_ok=True)
        for name, text in files.items():
            (folder / f"{name}.toml").write_bytes(
                text if isinstance(text, bytes) else text.encode()
            )
        self.close()
        GameFolder(folder)
        self._start()

    def whole_export(self):
        until(lambda: self.model.saved)
        return json.loads(run("export", "--data", self.data).stdout)

    def export(self):
        return stored_part(self.whole_export())

    def pixels(self):
        return self.picture().get_buffer().raw

    def begin(self, record):
        """The deal of a record, with none of its moves."""
        self.start(record["game"], record["deal"], options=record["options"])

    @property
    def piles(self):
        return self.session.play.position.piles
