from collections.abc import Callable
from typing import NamedTuple

import pygame
import pytest

from tests.helpers.commands import run
from tests.vm.card import BUILD, Card, built
from tests.vm.machine import Machine, pc, pi, pi5
from tests.vm.player import Player


class Board(NamedTuple):
    image: str
    command: Callable
    shell_tty: str
    shell_port: int  # among QEMU's


BOARDS = {
    "pc": Board("pc", pc, "ttyS0", 0),
    "0b60133": Board("pc-0b60133", pc, "ttyS0", 0),
    "pc-kms": Board("pc-kms", pc, "ttyS0", 0),
    "pi": Board("pi", lambda card, _storage: pi(card), "ttyS1", 1),
    "pi5": Board("pi", pi5, "ttyS0", 1),
}


class Lab:
    """One freshly flashed card, the machine that it is in, and the game's twin."""

    def __init__(self, folder, twin):
        self.folder, self.twin = folder, twin
        self.machine = None

    def flash(self, name="pc", record=None, shell=False, storage=None, asks=False):
        """With a record, its deal comes over as the unfinished game of another card."""
        self._board, self._storage = BOARDS[name], storage
        self.card = Card(built(self._board.image), self.folder / "card.img")
        if not asks:  # a file that says anything spares the first start its questions
            self.card.write("cabinet.toml", "[cabinet]\nundo = true\n")
        if record:
            self.twin.begin(record)
            self.twin.restart()
            self.card.write("scores.json", run("export", "--data", self.twin.data).stdout)
        if shell:
            self.card.write(f"shell-{self._board.shell_tty}.txt")
        return self.card

    def switch_on(self, *hardware):
        self.cut_power()
        self.twin.restart()
        command = self._board.command(self.card, self._storage)
        self.machine = Machine([*command, *hardware], self._board.shell_port)
        return Player(self.machine, self.twin)

    def cut_power(self):
        if self.machine:
            self.machine.cut_power()
            self.machine = None


@pytest.fixture
def lab(request, tmp_path, cabinet):
    """The last screen of each test, and its twin's, are left in images/build/screens."""
    (folder := BUILD / "screens").mkdir(exist_ok=True)
    lab = Lab(tmp_path, cabinet)
    yield lab
    try:
        if lab.machine and lab.machine.process.poll() is None:
            pygame.image.save(lab.machine.screen(), folder / f"{request.node.name}.png")
            pygame.image.save(cabinet.picture(), folder / f"{request.node.name}.twin.png")
    finally:
        lab.cut_power()
        (tmp_path / "card.img").unlink(missing_ok=True)
