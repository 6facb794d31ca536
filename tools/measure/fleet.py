"""Measures a fleet of simulated cabinets on one real Mosquitto, with TLS and the access list.

    python -m tools.measure.fleet [CABINETS]

Each has a real store, an account and a link. The links share one process, but for the one that is
watched, which is the real command behind a relay that counts its bytes.
"""

import logging
import resource
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from random import Random

from engine.games import game_named
from engine.play import Play
from engine.solve import solve
from hw.reactor import Reactor
from kiosk.commands.config import load
from kiosk.links.fleet.connection import KEEPALIVE
from kiosk.links.fleet.link import SECONDS_PER_REPORT, TICK, Link
from kiosk.model.cabinet import Cabinet
from kiosk.model.fleet.link_folder import LinkFolder, LinkState
from kiosk.model.machine.clock import SYSTEM_CLOCK, Clock
from kiosk.model.money.audits import DAYS
from kiosk.model.play import deal_lists
from kiosk.model.play.ways import ChosenDeal
from kiosk.rig.client import COMMAND
from kiosk.settings.mistakes import OperatorFile
from tools.harness.broker import Broker
from tools.measure.peers import usage

_GAME = game_named("elfer")
_DEAL = deal_lists.of_the_day(_GAME.name, date(2027, 1, 1)) or 1
_SOLUTION = solve(_GAME, _GAME.deal(_DEAL), lambda: False).solution or ()
_PING = (
    2 * (24 + 52) + 52
)  # bytes: a TLS record each way and an acknowledgement, with TCP's headers
_TABLES = 40  # of scores that are busy on one day: each game's, its daily one, and the Rushes'


class Relay:
    """Passes connections on to the broker, and counts the bytes of both ways."""

    def __init__(self, port: int) -> None:
        self._server, self._target, self.count = socket.create_server(("127.0.0.1", 0)), port, 0
        self.port = self._server.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self) -> None:
        while near := self._server.accept()[0]:
            try:
                far = socket.create_connection(("127.0.0.1", self._target))
            except OSError:
                near.close()
                continue
            for ends in (near, far), (far, near):
                threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            while chunk := source.recv(65536):
                self.count += len(chunk)
                sink.sendall(chunk)
            sink.shutdown(socket.SHUT_RDWR)


def _give_takings(folder: Path, days: int) -> None:
    """Each cabinet books its own, since those of a copied folder would count only once."""
    day = datetime.now() - timedelta(days)
    cabinet = Cabinet(folder, OperatorFile(), Clock(time.monotonic, lambda: day), Random())
    coins = {"coins/20": 50, "coins/50": 40, "coins/100": 30, "cashless/200": 10, "cashless": 10}
    for _ in range(days):
        day += timedelta(1)
        cabinet.ledger.count(coins=120, money=8000, money_cashless=2000, **coins)
        cabinet.ledger.count(plays=150, **{"plays/elfer": 150})
    cabinet.cash_box.collect()
    cabinet.close()


def _win(folder: Path, seconds: float) -> None:
    now = 0.0
    cabinet = Cabinet(folder, OperatorFile(), Clock(lambda: now, datetime.now), Random())
    cabinet.dealer.start(ChosenDeal(Play(_GAME, _DEAL)), confirmed=True)
    cabinet.open_games.set_in_view(True)
    session, now = cabinet.open_games.current, seconds
    for move in _SOLUTION:
        if session and session.unfinished:
            session.make(move)
    cabinet.close()


class Fleet:
    def __init__(self, top: Path, size: int, stack: ExitStack) -> None:
        accounts = [f"bar-{number}" for number in range(size)]
        self.broker, self.reactor = Broker(top / "broker", *accounts), Reactor()
        stack.callback(self.broker.stop)
        self.folders = [top / name for name in accounts]
        for number, folder in enumerate(self.folders):
            _give_takings(folder, DAYS if number else 3650)  # the first is the one that is watched
            with self.broker.file_of(folder.name).open("a") as table:
                table.write("share_scores = true\n")
        self.relay, watched = Relay(self.broker.port), self.broker.file_of(accounts[0])
        ports = f':{self.broker.port}"', f':{self.relay.port}"'
        watched.write_text(watched.read_text().replace(*ports))
        command = [COMMAND, "link", f"--config={watched}", f"--data={self.folders[0]}"]
        self.watched = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        stack.callback(self.watched.terminate)
        self.outposts, self.links = [], []
        for account, folder in zip(accounts[1:], self.folders[1:], strict=True):
            file = load(self.broker.file_of(account))
            self.outposts.append(
                stack.enter_context(closing(LinkFolder(folder, file, SYSTEM_CLOCK)))
            )
            self.links.append(
                Link(file.config.fleet, self.outposts[-1], self.reactor, time.monotonic)
            )

    def seconds_until(self, condition: Callable[[], object]) -> float:
        began = time.monotonic()
        while not condition():
            due = time.monotonic() + TICK
            for link in self.links:
                link.tick()
            while self.reactor.wait(max(due - time.monotonic(), 0)):
                pass
        return time.monotonic() - began

    def run_for(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.seconds_until(lambda: time.monotonic() > end)

    def connected(self) -> int:
        return sum(link.state is LinkState.CONNECTED for link in self.links)


def _timed(*command: object) -> tuple[float, int]:
    """Its seconds, and the lines that it prints."""
    began = time.monotonic()
    done = subprocess.run([*map(str, command)], check=True, capture_output=True)
    return time.monotonic() - began, len(done.stdout.splitlines())


def _report(fleet: Fleet) -> None:
    file, size = fleet.broker.file_of("operator"), len(fleet.folders)
    seconds, lines = _timed(COMMAND, "fleet", "--config", file, "--json")
    settings = load(file).config.fleet
    login = "--cafile", settings.ca, "-u", settings.user, "-P", settings.password
    place = "-h", "127.0.0.1", "-p", fleet.broker.port, "-t", "solitaire/+/cabinets/+/+/state"
    peer, _ = _timed("mosquitto_sub", *login, *place, "-C", size)
    print(f"report: {lines} of {size} in {seconds:.2f} s, {seconds / peer:.1f} of mosquitto_sub")


def _scores(fleet: Fleet) -> int:
    """Every other cabinet wins once, in a random time. Returns the watched link's bytes."""
    chance, before = Random(1), fleet.relay.count
    for number, folder in enumerate(fleet.folders[2:], 3):
        _win(folder, chance.uniform(100, 3000))
        if number % 20 == 0:
            fleet.run_for(TICK)
        if number in (10, 100, len(fleet.folders)):
            fleet.run_for(3)
            print(f"a score from each of {number}: {fleet.relay.count - before} bytes on one link")
    return fleet.relay.count - before


def _best_score(fleet: Fleet) -> None:
    def has_it(link_folder: LinkFolder) -> bool:
        return any(score.seconds < 100 for score in link_folder.inbox.scores.values())

    _win(fleet.folders[1], 50)
    seconds = fleet.seconds_until(lambda: all(map(has_it, fleet.outposts[1:])))
    print(f"a new best score: replayed by all and on their disks in {seconds:.1f} s")


def _traffic(fleet: Fleet, of_one_table: int) -> None:
    before = fleet.relay.count
    with closing(Cabinet(fleet.folders[0], OperatorFile(), SYSTEM_CLOCK, Random())) as cabinet:
        cabinet.insert_coin()
    fleet.run_for(3)
    report = fleet.relay.count - before
    day = 86400 * (report / SECONDS_PER_REPORT + _PING / KEEPALIVE) + _TABLES * of_one_table
    print(f"one report: {report} bytes; so a day at the most reports is {day / 1e6:.1f} MB")


def _memory(fleet: Fleet) -> None:
    idle = "import paho.mqtt.client; print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", idle], **pipes) as peer:  # type: ignore[call-overload]
        peer.stdout.readline()
        ours, bare = usage(fleet.watched.pid).mebibytes, usage(peer.pid).mebibytes
        peer.kill()
    print(f"one link: {ours:.1f} MiB, {ours / bare:.2f} of a Python that only imports paho")


def main(size: int) -> None:
    logging.disable()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as top, ExitStack() as stack:
        fleet = Fleet(Path(top), size, stack)
        fleet.seconds_until(lambda: fleet.connected() == size - 1)
        fleet.run_for(3)
        _report(fleet)
        of_one_table = _scores(fleet)
        _best_score(fleet)
        _traffic(fleet, of_one_table)
        fleet.broker.stop(lose_everything=True)
        fleet.seconds_until(lambda: not fleet.connected())
        fleet.broker.start()
        seconds = fleet.seconds_until(lambda: fleet.connected() == size - 1)
        print(f"after a restart that lost everything: all connected in {seconds:.1f} s")
        fleet.run_for(5)
        _report(fleet)
        _memory(fleet)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
