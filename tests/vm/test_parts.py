"""GPIO, SPI, sound cards and Wi-Fi, against a real kernel's drivers."""

import json
from array import array

import pytest

from tests.vm.bundles import network, radios
from tests.vm.errands import EXPORT
from tests.vm.machine import MOUNT_DISK, until
from tests.vm.player import LOGO

pytestmark = pytest.mark.vm
GPIO = """[coins]
per_game = 1
[[gpio]]
chip = "panel"
pins = { coin = 0, start = 1 }
lamp_pins = { coin = 2, start = 3 }
"""


def test_coins_come_in_and_lamps_go_out_by_the_kernels_gpio(lab):
    lab.flash("pi", shell=True).write("cabinet.toml", GPIO)
    lab.switch_on().expect("title", LOGO)
    shell = lab.machine.shell
    shell(
        "modprobe gpio-sim && mount -t configfs none /sys/kernel/config &&"
        " cd /sys/kernel/config/gpio-sim && mkdir -p panel/bank && echo 4 >panel/bank/num_lines &&"
        " printf panel >panel/bank/label && echo 1 >panel/live"
    )
    pin = "/sys/devices/platform/gpio-sim.0/gpiochip*/sim_gpio"

    def lamps():
        return shell(f"cat {pin}[23]/value").split()

    until(lambda: lamps() == ["1", "0"], "the lockout to open")
    for _ in range(3):
        shell(f"for way in down up; do echo pull-$way | tee {pin}0/pull; sleep 0.2; done")
    until(lambda: lamps() == ["1", "1"], "Start to be lit")
    export = shell(EXPORT, 200)
    assert json.loads(export)["audits"]["lifetime"]["coins"] == 3
    shell("systemctl stop cabinet")
    assert "panel" in shell("cabinet doctor --config /boot/firmware/cabinet.toml", 200)


def test_a_usb_speaker_is_preferred_at_full_level_and_the_jack_takes_over(lab, tmp_path):
    def loudest(name):
        samples = (tmp_path / name).read_bytes()[44:]
        return max(array("h", samples[: len(samples) & ~1]), default=0)

    lab.flash(shell=True)
    cards = "-device intel-hda -device hda-output,audiodev=jack"
    cards += "".join(f" -audiodev wav,id={n},path={tmp_path / n}" for n in ("jack", "usb"))
    lab.switch_on(*cards.split()).expect("title")
    until(lambda: loudest("jack") > 2000, "the title's tune", seconds=30)
    assert "[0.00dB] [on]" in lab.machine.shell("amixer get Master")
    lab.machine.ask("device_add", driver="usb-audio", id="speaker", audiodev="usb")
    until(lambda: "USB" in lab.machine.shell("cat /proc/asound/cards"), "the speaker")
    lab.machine.shell("systemctl restart cabinet")
    until(lambda: loudest("usb") > 2000, "the tune by USB", seconds=30)


def test_speech_is_heard_from_the_sound_card(lab, tmp_path):
    def loud_seconds():
        samples = (tmp_path / "jack").read_bytes()[44:]
        return sum(abs(each) > 500 for each in array("h", samples[: len(samples) & ~1])) / 88_200

    config = "[cabinet.setup]\nspeech = true\nsound = false\nmusic = false\n"
    lab.flash(shell=True).write("cabinet.toml", config)
    lab.twin.configure(config)
    card = "-device intel-hda -device hda-output,audiodev=jack"
    card += f" -audiodev wav,id=jack,path={tmp_path}/jack"
    lab.switch_on(*card.split()).expect("title")
    until(lambda: loud_seconds() > 1, "the title's words", seconds=60)
    for voice in "en-gb", "de", "ca", "es", "fr", "nb", "sv":
        said = lab.machine.shell(f"espeak-ng -q -x -v {voice} 7 2>&1 | wc -w")
        assert said.split()[-1] == "1", voice


def test_wifi_is_joined_as_the_operators_file_says(lab, tmp_path):
    config = '[network]\nwifi = "Zo\'s"\npassword = "a b\\\\c d e"'
    lab.flash(shell=True).write("cabinet.toml", config)
    lab.switch_on(*radios(tmp_path), *network(tmp_path)).expect("title")
    shell = lab.machine.shell
    until(lambda: shell("systemctl is-active iwd || true") == "active", "iwd")
    shell(f"{MOUNT_DISK} && modprobe mac80211 && insmod /mnt/radios.ko")
    until(lambda: "wlan1" in shell("iwctl device list"), "the radios")
    shell("iwctl device wlan1 set-property Mode ap")
    until(lambda: not shell("iwctl ap wlan1 start \"Zo's\" 'a b\\c d e' || true"), "a hot spot")
    until(lambda: "Connected network" in shell("iwctl station wlan0 show"), "the connection")


def test_one_line_puts_the_game_on_the_spi_screen_however_late_udev_names_it(lab):
    """QEMU has no SPI, so nothing is drawn or touched."""
    card = lab.flash("pi", shell=True)
    card.write("config.txt", card.read("config.txt").replace(b"#dtoverlay=spi", b"dtoverlay=spi"))
    shell = lab.switch_on().machine.shell
    until(lambda: "ADS7846" in shell("cat /proc/bus/input/devices"), "the touch")
    shell("udevadm wait /dev/spi-screen")
    assert shell("stat -Lc%G /dev/spi-screen") == "video"

    def says(reason):
        return f"spi: /dev/spi-screen: {reason}" in shell("systemctl show -P StatusText cabinet")

    shell("rm /dev/spi-screen; systemctl restart --no-block cabinet")
    until(lambda: says("No such file"), "the game to wait for its screen")
    shell("udevadm trigger --settle -s spidev")
    until(lambda: says("Connection timed out"), "the game to write to the bus")
