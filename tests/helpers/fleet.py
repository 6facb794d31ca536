"""Cabinets with their links, on a real broker. Their clocks run as fast as the test turns them."""

import json
import subprocess
import tomllib
from concurrent.futures import ThreadPoolExecutor

from hw.reactor import Reactor
from kiosk.commands.config import load
from kiosk.links.fleet.link import TICK, Link
from kiosk.model.fleet.link_folder import LinkFolder, LinkState
from kiosk.model.machine.clock import Clock
from kiosk.rig.gestures import until
from tests.helpers.cabinet import SimulatedCabinet
from tests.helpers.commands import run
from tools.harness.broker import Broker


class Site(SimulatedCabinet):
    def __init__(self, fleet, account, toml):
        super().__init__(fleet.folder / account / "data")
        self.fleet, self.account, self.link = fleet, account, None
        self.link_time = 0.0
        self.set_up(toml)

    def set_up(self, toml, *changes):
        """`changes` are pairs of old and new text in its [fleet] table."""
        table = self.fleet.broker.file_of(self.account).read_text()
        for old, new in changes:
            table = table.replace(old, new)
        self.config = self.fleet.broker.folder / f"{self.account}-whole.toml"
        self.config.write_text(f"{toml}\n{table}")
        self.file = load(self.config)
        assert not self.file.mistakes
        self.restart()
        self.connect()

    def connect(self):
        self.disconnect()
        until(lambda: self.model.saved)
        clock = Clock(lambda: self.link_time, lambda: self.date)
        self.link_folder = LinkFolder(self.data, self.file, clock)
        self.link = Link(
            self.file.config.fleet, self.link_folder, self.fleet.reactor, clock.seconds
        )

    def disconnect(self):
        if self.link:
            self.link.close()
            self.link_folder.close()
            self.link = None

    @property
    def root(self):
        return f"solitaire/{self.file.config.fleet.name}/cabinets/{self.account}/{self.model.id}"

    def turn(self):
        self.link_time += TICK
        if self.link:
            self.link.tick()
        self.time += TICK
        self.app.tick()


class Fleet:
    def __init__(self, folder):
        self.folder, self.reactor, self.sites = folder, Reactor(), []
        self.broker = Broker(folder / "broker", "crown", "anchor")

    def add(self, account, toml="", shares=True):
        venue = f'[cabinet]\nattract_after = 3600\nvenue = "The {account.title()}"\n'
        with self.broker.file_of(account).open("a") as file:
            file.write("share_scores = true\n" * shares)
        self.sites.append(site := Site(self, account, venue + toml))
        self.until(lambda: site.link.state is LinkState.CONNECTED)
        return site

    def until(self, condition):
        def turned():
            for _ in range(20):
                for site in self.sites:
                    site.turn()
                while self.reactor.wait(0.001):
                    pass
            return condition()

        return until(turned, seconds=60)

    def office(self, *flags):
        """The links answer the broker meanwhile, but their clocks stand."""
        with ThreadPoolExecutor() as pool:
            command = pool.submit(run, "fleet", "--config", self.broker.file_of("operator"), *flags)
            while not command.done():
                self.reactor.wait(0.005)
        return command.result()

    def report(self):
        """By venue."""
        lines = map(json.loads, self.office("--json").stdout.splitlines())
        return {line["venue"]: line for line in lines}

    def _client(self, program, account, *flags, **options):
        password = tomllib.loads(self.broker.file_of(account).read_text())["fleet"]["password"]
        place = "-h", "127.0.0.1", "-p", str(self.broker.port), "-V", "5"
        login = "--cafile", self.broker.folder / "broker-ca.pem", "-u", account, "-P", password
        return subprocess.run([program, *place, *login, *flags], capture_output=True, **options)

    def publish(self, account, topic, message):
        """By Mosquitto's own client. Returns its complaint."""
        payload = message if isinstance(message, bytes) else json.dumps(message).encode()
        flags = "-t", topic, "-r", "-q", "1", "-s"
        return self._client("mosquitto_pub", account, *flags, input=payload).stderr.decode()

    def retained(self, account, topic):
        flags = "-t", topic, "--retained-only", "-W", "1", "-F", "%t %p"
        lines = self._client("mosquitto_sub", account, *flags).stdout.decode().splitlines()
        return {line.split(" ", 1)[0]: json.loads(line.split(" ", 1)[1]) for line in lines}

    def close(self):
        for site in self.sites:
            site.disconnect()
            site.close()
        self.reactor.close()
        self.broker.stop()
