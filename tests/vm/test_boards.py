"""The machines and screens that an image has to start on."""

import pygame
import pytest
from pygame import Rect

from images.modules import dependencies, name_of, words
from tests.vm.card import BUILD, BootPartition, built
from tests.vm.machine import UEFI, Machine, pi, until
from tools.art.splash import FOR_LINUX

pytestmark = pytest.mark.vm
IMAGES = BUILD.parent
_OVMF32 = "if=pflash,format=raw,readonly=on,file=/usr/share/OVMF/OVMF32_CODE_4M.secboot.fd"
_VARIABLES = "if=pflash,format=raw,snapshot=on,file=/usr/share/OVMF/OVMF32_VARS_4M.fd"
UEFI_32 = "-M", "smm=on", "-drive", _OVMF32, "-drive", _VARIABLES
STORAGE = {
    "ahci": ["ide-hd,drive=card,bootindex=0"],
    "ide": ["piix3-ide,id=old", "ide-hd,bus=old.0,drive=card,bootindex=0"],
    "nvme": ["nvme,serial=1,drive=card,bootindex=0"],
    "ehci": ["usb-ehci,id=old", "usb-storage,bus=old.0,drive=card,bootindex=0"],
}


@pytest.mark.parametrize("board", ["pc", "pi"])
def test_no_module_that_a_supported_part_needs_is_missing_nor_one_that_it_depends_on(board):
    card = BootPartition(built(board))
    kernel = card.in_slot("ls -p /usr/lib/modules").decode().split()[-1].split("/")[5]
    folder = f"/usr/lib/modules/{kernel}"
    needs = dependencies(card.in_slot(f"cat {folder}/modules.dep").decode())
    built_in = {*map(name_of, card.in_slot(f"cat {folder}/modules.builtin").decode().split())}
    paths = {name_of(path): path for path in needs}
    lists = [IMAGES / f"common/{kind}-modules" for kind in ("boot", "needed")]
    lists += IMAGES.glob(f"{board}/*-modules")
    wanted, seen = {*map(name_of, words(*lists))}, set()
    while wanted := wanted - built_in - seen:
        assert wanted - {*paths} == set()
        seen |= wanted
        # By each module's own word, as modules.dep leaves out one that is missing.
        for module in [card.in_slot(f"cat {folder}/{paths[name]}") for name in wanted]:
            declared = module.partition(b"\0depends=")[2].partition(b"\0")[0].decode()
            assert module.startswith(b"\x7fELF")
            wanted |= {*map(name_of, filter(None, declared.split(",")))}


@pytest.mark.parametrize("kind", STORAGE)
def test_it_starts_from_other_storage(lab, kind):
    lab.flash(storage=STORAGE[kind])
    lab.switch_on().expect("title")


@pytest.mark.parametrize("firmware", [("-bios", UEFI), UEFI_32], ids=["64", "32"])
def test_uefi_with_no_display_driver_keeps_the_screens_own_size(lab, firmware):
    card = lab.flash(shell=True)
    card.write(
        "grub.cfg", card.read("grub.cfg").replace(b" quiet", b" module_blacklist=bochs quiet")
    )
    lab.switch_on(*firmware, "-global", "VGA.xres=1920", "-global", "VGA.yres=1080").expect("title")
    assert lab.machine.shell("cat /sys/class/graphics/fb0/name") == "EFI VGA"
    assert lab.machine.screen().size == (1920, 1080)


def test_from_the_splash_to_the_title_there_is_no_text(lab):
    lab.flash()
    player, seen = lab.switch_on(), []

    def look():
        screen = lab.machine.screen()
        lit = pygame.mask.from_threshold(screen, "black", (9, 9, 9))
        lit.invert()
        if screen.size == (1280, 800) and (blots := lit.get_bounding_rects()):
            seen.append(blots[0].unionall(blots))
        return seen and seen[-1].width == screen.width

    until(look, "the title")
    player.expect("title")
    splashes = [each for each in seen if each.width < 1280]
    assert len(splashes) > 0.9 * len(seen) > 20
    assert not [each for each in splashes[:-2] if not Rect(120, 280, 1040, 240).contains(each)]


@pytest.mark.parametrize(("size", "scale"), [((800, 480), 1), ((1280, 720), 2), ((1920, 1080), 3)])
def test_a_pi_shows_the_splash_and_nothing_else_before_its_kernel_starts(lab, size, scale):
    card = lab.flash("pi")
    card.write("cmdline.txt", "mem=1M")  # with which Linux gets nowhere
    lab.switch_on("-global", f"bcm2835-fb.xres={size[0]}", "-global", f"bcm2835-fb.yres={size[1]}")
    splash = pygame.transform.scale_by(pygame.image.load(FOR_LINUX), scale)
    expected = pygame.Surface(size)
    expected.blit(splash, splash.get_rect(center=expected.get_rect().center))
    wanted = pygame.image.tobytes(expected, "RGB")
    until(lambda: pygame.image.tobytes(lab.machine.screen(), "RGB") == wanted, "the splash", 30)


@pytest.mark.parametrize("board", ["pc", "pi"])
def test_the_packages_udev_rules_are_in_the_image(board):
    rules = BootPartition(built(board)).in_slot("cat /usr/lib/udev/rules.d/70-cabinet.rules")
    assert rules == (IMAGES.parent / "systemd/70-cabinet.rules").read_bytes()


def test_a_pis_boot_loader_starts_the_watchdog(lab):
    """QEMU's bites as soon as it is started, so the machine is reset before Linux says a word."""
    lab.machine = Machine(pi(lab.flash("pi"), watchdog=True))
    assert until(lambda: lab.machine.happened("RESET"), "the watchdog", 60)["data"]["guest"]
