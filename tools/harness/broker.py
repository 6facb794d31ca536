"""A real Mosquitto on the loopback, set up as docs/fleet.md says, for tests and benchmarks."""

import socket
import subprocess
from pathlib import Path

from kiosk.rig.gestures import until

PREPARE = Path(__file__).parents[2] / "broker" / "prepare"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Broker:
    """It has TLS and the access list. `host` is the address that its certificate is for."""

    def __init__(self, folder: Path, *accounts: str, host: str = "127.0.0.1") -> None:
        self.folder, self.port, self._host = folder, free_port(), host
        subprocess.run([PREPARE, folder, host, *accounts], check=True, capture_output=True)
        config = folder / "mosquitto.conf"
        listener = f"listener {self.port} 127.0.0.1"
        config.write_text(config.read_text().replace("listener 8883", listener))
        self._set_ports()
        self.start()

    def _set_ports(self) -> None:
        for file in self.folder.glob("*.toml"):
            file.write_text(file.read_text().replace(":8883", f":{self.port}"))

    def add(self, account: str) -> None:
        """Add an account, and restart."""
        subprocess.run([PREPARE, self.folder, self._host, account], check=True, capture_output=True)
        self._set_ports()
        self.stop()
        self.start()

    def file_of(self, account: str) -> Path:
        return self.folder / f"{account}.toml"

    def start(self) -> None:
        command = ["mosquitto", "-c", "mosquitto.conf"]
        self.process = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL)
        until(self._listens)

    def _listens(self) -> bool:
        assert self.process.poll() is None
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", self.port))

    def stop(self, lose_everything: bool = False) -> None:
        self.process.terminate()
        self.process.wait()
        if lose_everything:
            (self.folder / "mosquitto.db").unlink(missing_ok=True)
