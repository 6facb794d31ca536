"""QEMU under software emulation, with no network, worked through QMP and two serial ports."""

import json
import re
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue
from threading import Thread

import pygame

from tests.vm.card import call

PATIENCE = 180
AS_CABINET = "setpriv --reuid=cabinet --regid=cabinet --clear-groups"
# A second disk's driver comes after the title.
MOUNT_DISK = "until mount /dev/vda /mnt 2>/dev/null; do sleep 1; done"
UEFI = "/usr/share/ovmf/OVMF.fd"
ARM_MACHINE = "qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a76", "-smp", "2", "-m", "1024"


def until(condition, what, seconds=PATIENCE):
    """Asks seldom, as the guest needs the processor. With no `what`, giving up is no failure."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            assert not what, f"gave up waiting for {what}"
            break
        time.sleep(0.2)
    return result


def _drive(card, storage):
    devices = storage or ["usb-storage,drive=card,bootindex=0"]
    drive = "-drive", f"if=none,id=card,format=raw,file={card.image}"
    return *drive, *(word for device in devices for word in ("-device", device))


def pc(card, storage=None):
    return [
        *("qemu-system-x86_64", "-M", "q35,i8042=off", "-m", "512", "-vga", "none"),
        *("-device", "VGA", "-device", "qemu-xhci,p2=8,p3=8", "-device", "i6300esb"),
        *_drive(card, storage),
    ]


def pi(card, watchdog=False):
    """Does the firmware's part, which QEMU does not run, and starts the card's U-Boot."""
    loader, tree = (card.image.with_name(name) for name in ("loader", "tree"))
    loader.write_bytes(card.read("u-boot.bin"))
    tree.write_bytes(card.read("bcm2837-rpi-3-b.dtb"))
    for name in re.findall(r"^dtoverlay=(\S+)", card.read("config.txt").decode(), re.M):
        (overlay := tree.with_name("overlay")).write_bytes(card.read(f"overlays/{name}.dtbo"))
        call("fdtoverlay", "-i", tree, "-o", tree, overlay)
    screen = "/chosen/framebuffer"
    call("fdtput", "-r", tree, "/soc/serial@7e201000/bluetooth")
    if not watchdog:  # QEMU's bites at once
        call("fdtput", "-r", tree, "/soc/watchdog@7e100000")
    for node, kind, name, *values in [
        ("/chosen", "u", "#address-cells", 1),
        ("/chosen", "u", "#size-cells", 1),
        ("/chosen", "u", "ranges"),
        (screen, "s", "compatible", "simple-framebuffer"),
        (screen, "x", "reg", "3c100000", "96000"),
        (screen, "u", "width", 640),
        (screen, "u", "height", 480),
        (screen, "u", "stride", 1280),
        (screen, "s", "format", "r5g6b5"),
    ]:
        call("fdtput", "-p", "-t", kind, tree, node, name, *values)
    call("truncate", "-s", "2G", card.image)  # its SD cards come in powers of two
    # It has no vc4, and its USB devices do not wake.
    quirks = "module_blacklist=vc4 usbcore.autosuspend=-1"
    return [
        *("qemu-system-aarch64", "-M", "raspi3b", "-kernel", loader),
        *("-dtb", tree, "-append", f"{card.read('cmdline.txt').decode().strip()} {quirks}"),
        *("-drive", f"if=sd,format=raw,file={card.image}"),
    ]


def pi5(card, storage=None):
    """A generic Arm machine with the Pi 5's core, started as config.txt says. QEMU has no Pi 5."""
    config = card.read("config.txt").decode().partition("[pi5]")[2]
    files = dict(re.findall(r"^(kernel|initramfs|cmdline)[= ](\S+)", config, re.M))
    kernel, initramfs = (card.image.with_name(name) for name in ("kernel", "initramfs"))
    for path in kernel, initramfs:
        path.write_bytes(card.read(files[path.name]))
    return [
        *ARM_MACHINE,
        *("-kernel", kernel, "-initrd", initramfs, "-append", card.read(files["cmdline"]).decode()),
        *("-device", "bochs-display,romfile=", "-device", "qemu-xhci"),
        *("-device", "pci-serial,chardev=c2", *_drive(card, storage)),
    ]


def _drain(port, heard):
    """All the time, as QEMU stands still while a port is full."""
    with suppress(OSError):
        while more := port.recv(65536):
            heard.put(more)
    heard.put(b"")


class Machine:
    def __init__(self, command, shell_port=0):
        self._shell_port = shell_port
        self._folder = tempfile.TemporaryDirectory()  # a socket's path must be short
        self._dump = Path(self._folder.name) / "screen.ppm"
        pairs = [socket.socketpair() for _ in range(3)]
        (monitor, *self.ports), theirs = zip(*pairs, strict=True)
        command = [*command, "-accel", "tcg,thread=single", "-nic", "none", "-display", "none"]
        for number, end in enumerate(theirs):
            command += ["-chardev", f"socket,id=c{number},fd={end.fileno()}"]
        command += ["-mon", "c0,mode=control", "-serial", "chardev:c1", "-serial", "chardev:c2"]
        self.switched_on = time.monotonic()
        self.process = subprocess.Popen(command, pass_fds=[end.fileno() for end in theirs])
        for end in theirs:
            end.close()
        self.heard = [Queue() for _ in self.ports]
        for ends in zip(self.ports, self.heard, strict=True):
            Thread(target=_drain, args=ends, daemon=True).start()
        monitor.settimeout(PATIENCE)
        with monitor:
            self._monitor = monitor.makefile("rwb")
        self.events = []
        self.ask("qmp_capabilities")

    def cut_power(self):
        self.process.kill()
        self.process.wait()
        for each in self._monitor, *self.ports:
            each.close()
        self._folder.cleanup()

    def ask(self, command, **arguments):
        self._monitor.write(json.dumps({"execute": command, "arguments": arguments}).encode())
        self._monitor.flush()
        while "return" not in (reply := json.loads(self._monitor.readline())):
            assert "error" not in reply, reply
            self.events.append(reply)
        return reply["return"]

    def happened(self, event):
        self.ask("query-status")
        return next((each for each in self.events if each.get("event") == event), None)

    def screen(self):
        self.ask("screendump", filename=str(self._dump))
        seen = pygame.image.load(self._dump)
        if "raspi3b" in self.process.args:  # it swaps red and blue, in U-Boot's own logo too
            return pygame.image.frombuffer(pygame.image.tobytes(seen, "RGB"), seen.size, "BGR")
        return seen

    def send(self, kind, **data):
        self.ask("input-send-event", events=[{"type": kind, "data": data}])

    def move(self, kind, values):
        axes = [{"axis": axis, "value": value} for axis, value in zip("xy", values, strict=True)]
        self.ask("input-send-event", events=[{"type": kind, "data": axis} for axis in axes])

    def plug(self, driver):
        self.ask("device_add", driver=driver, id=driver)

    def unplug(self, driver):
        self.ask("device_del", id=driver)

    def listen(self, pattern, seconds=PATIENCE):
        """What the serial port says from now on, matched; or None if it does not say it."""
        heard, deadline = "", time.monotonic() + seconds
        while not (match := re.search(pattern, heard, re.DOTALL)):
            try:
                more = self.heard[self._shell_port].get(timeout=max(deadline - time.monotonic(), 0))
            except Empty:
                return None
            assert more, "the machine is off"
            heard += more.decode(errors="replace").replace("\r", "")
        return match

    def shell(self, command, seconds=60):
        """Runs it in the owner's shell, and gives what it printed."""
        port = self.ports[self._shell_port]

        def answers():
            # A port that is being opened drops a line's start, so no tail may hold the shell up.
            port.sendall(b"echo he\\re\n")
            return self.listen("here\n", 3)

        until(answers, "the shell")
        port.sendall(
            "stty -echo; export TERM=dumb PAGER=cat; "
            f"echo '<<''<'; ( {command} ) 2>&1; echo \">>\"\">$?.\"\n".encode()
        )
        reply = self.listen(r"<<<\n(.*)>>>(\d+)\.", seconds)
        assert reply, f"{command} did not end"
        assert reply[2] == "0", reply[1]
        return reply[1].strip()
