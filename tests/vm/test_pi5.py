"""The Pi 5's boot loader. It runs on a generic Arm machine, so none of the Pi's own drivers do."""

import json

import pytest

from tests.vm import bundles
from tests.vm.bundles import NEWER, Stick
from tests.vm.card import GOOD, SLOT_B, TRIAL, Card, built, call
from tests.vm.errands import EXPORT, LONG, ask, flash_with_credits
from tests.vm.machine import ARM_MACHINE, until
from tests.vm.player import LOGO

pytestmark = pytest.mark.vm
NVME = ["nvme,serial=1,drive=card"]
FACTS = "findmnt -no SOURCE /; nproc; grep -o 'chosen=.' /proc/cmdline || echo first kernel"


def test_it_starts_from_usb_and_keeps_an_update_that_brings_another_kernel(lab, tmp_path):
    """Only one kernel is at hand, so the flashed card is given another checksum for it."""
    bundle = bundles.newer(tmp_path, "pi")
    card = flash_with_credits(lab, "pi5")
    card.write("pi5-initrd.img", card.read("pi5-initrd.img") + other_checksum(tmp_path))
    card.in_slot("rm /boot/kernel.sha256", write=True)
    card.in_slot(f"write {tmp_path}/kernel.sha256 /boot/kernel.sha256", write=True)
    lab.switch_on(*Stick(tmp_path / "stick", bundle).hardware).expect("title", LOGO)
    assert lab.machine.shell(FACTS).split("\n")[1:] == ["2", "first kernel"]
    assert ask(lab.machine, "update update.raucb") == "installed"
    lab.switch_on()
    until(lambda: card.state(GOOD) == {"good": "B"}, "the new slot to be good", LONG)
    assert lab.machine.shell(FACTS).split("\n") == ["/dev/sda3", "2", "chosen=B"]
    assert lab.machine.shell("cat /etc/cabinet-version") == NEWER
    assert json.loads(lab.machine.shell(EXPORT))["credits"] == 3


def other_checksum(folder):
    """An archive to put behind an initramfs, which then takes its kernel for another."""
    (folder / "kernel.sha256").write_text("older")
    return call("sh", "-c", "echo kernel.sha256 | cpio --quiet -o -H newc | gzip", cwd=folder)


@pytest.mark.parametrize(
    "lost",
    ["/boot/kernel.sha256 /boot/vmlinuz", "/usr/lib/systemd/systemd"],
    ids=["kernel", "init"],
)
def test_it_starts_from_nvme_and_goes_back_from_a_slot_that_cannot_start(lab, lost):
    card = lab.flash("pi5", shell=True, storage=NVME)
    card.copy_slot()
    for path in lost.split():
        card.in_slot(f"rm {path}", SLOT_B, write=True)
    card.set_state(TRIAL, trial="B")
    lab.switch_on().expect("title", LOGO)
    assert (card.state(GOOD), card.state(TRIAL)) == ({"good": "A"}, {"good": "A"})
    assert lab.machine.shell(FACTS).split("\n") == ["/dev/nvme0n1p2", "2", "first kernel"]


def test_of_two_disks_it_takes_the_firmwares_even_if_that_has_lost_its_state(lab, tmp_path):
    card, other = lab.flash("pi5", shell=True), Card(built("pi"), tmp_path / "other.img")
    lost = f"of={card.image}", f"seek={GOOD}", "count=8", "conv=notrunc"
    call("dd", "if=/dev/zero", *lost)
    call(*ARM_MACHINE, "-M", f"dumpdtb={tmp_path}/tree", "-display", "none", "-nic", "none")
    call("fdtput", "-p", tmp_path / "tree", "/chosen/bootloader", "boot-mode", 4)  # USB
    drive = "-drive", f"if=none,id=other,format=raw,file={other.image}"
    player = lab.switch_on(
        "-dtb", tmp_path / "tree", *drive, "-device", "nvme,serial=1,drive=other"
    )
    player.expect("title", LOGO)
    assert lab.machine.shell("findmnt -no SOURCE /") == "/dev/sda2"
