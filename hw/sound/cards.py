"""A Linux machine's sound outputs, and their mixers.

The cards come from /proc/asound. Their controls go through `amixer`; without that program no
level is set, and an HDMI output is not known to be connected.
"""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hw.settings import SoundOutput

_ORDER = "usb", "hdmi", "jack"
_LEVELS = "Master", "PCM", "Speaker", "Headphone", "Front", "Line Out", "HDMI"
_MOST_HDMI = 4  # the most HDMI ports on one card; each has a switch called IEC958
_PLAYBACK = re.compile(r"^(\d+)-(\d+): (.*?) : .*playback", re.MULTILINE)
# The ELD is a screen's description of its audio. It is empty or all zeroes if there is no screen.
_ELD = re.compile(r"name='ELD'(?:,device=(\d+))?.*\n.*\n(?: *: values=(.*))?")


class Output(NamedTuple):
    """One playback device of a sound card."""

    kind: str  # one of _ORDER
    card: int
    name: str
    device: str  # as ALSA opens it


def _text(path: Path) -> str:
    """Return a file's text, or "" if it cannot be read."""
    with suppress(OSError):
        return path.read_text(errors="replace")
    return ""


def _amixer(card: int, *words: str, commands: str = "") -> str:
    """Run amixer on a card and return its output, or "" if it is missing or times out."""
    with suppress(OSError, subprocess.TimeoutExpired):
        command = ["amixer", "--card", str(card), *words]
        return subprocess.run(
            command, input=commands, capture_output=True, errors="replace", timeout=3
        ).stdout
    return ""


def _has_speakers(eld: str) -> bool:
    """Return whether a screen takes sound. Half of its ELD's sixth byte counts the formats."""
    values = re.findall("0x(..)", eld)
    return len(values) > 5 and int(values[5], 16) >> 4 > 0


class Cards:
    """The machine's ALSA sound cards, as found under `root`."""

    def __init__(self, root: Path = Path("/")) -> None:
        self._alsa, self._screens = root / "proc/asound", root / "sys/class/drm"
        self._nodes = root / "dev/snd"

    def fingerprint(self) -> list[str]:
        """Return a value that changes whenever the best output may have changed.

        That is when a card or a screen comes or goes, or when udev lets us use a card.
        """
        files = [self._alsa / "pcm", *self._alsa.glob("card*/eld*")]
        nodes = [*self._nodes.glob("control*"), *self._nodes.glob("pcm*p")]
        usable = [node.name for node in nodes if os.access(node, os.W_OK)]
        return [*map(_text, sorted([*files, *self._screens.glob("*/status")])), *sorted(usable)]

    def outputs(self) -> list[Output]:
        """Return the outputs that could be heard, best first."""
        streams = _PLAYBACK.findall(_text(self._alsa / "pcm"))
        found = []
        for card in sorted({int(each[0]) for each in streams}):
            own = {int(device): name for number, device, name in streams if int(number) == card}
            found += self._of_card(card, own)
        return sorted(found, key=lambda output: _ORDER.index(output.kind))

    def _of_card(self, card: int, streams: dict[int, str]) -> list[Output]:
        """Return one card's outputs, leaving out HDMI ports that are known to have no speakers."""
        folder, found = self._alsa / f"card{card}", []
        name, is_usb = _text(folder / "id").strip(), (folder / "usbid").exists()
        told = {} if is_usb else dict(_ELD.findall(_amixer(card, "contents")))
        screens = {int(device or 0): data for device, data in told.items()}
        for device, stream in streams.items():
            if device not in screens:
                kind = "usb" if is_usb else "hdmi" if "HDMI" in stream.upper() else "jack"
                found.append(Output(kind, card, name, f"plughw:{card},{device}"))
            elif _has_speakers(screens[device]):
                # A Pi's HDMI takes only the frames that ALSA's device `hdmi` makes.
                slave = f"hdmi:{card},{sorted(screens).index(device)}"
                found.append(Output("hdmi", card, name, f'plug:"{slave}"'))
        return found

    def in_order(self, wanted: SoundOutput) -> list[Output]:
        """Return the outputs in the order in which to try them, with the wanted kind first."""
        return sorted(self.outputs(), key=lambda output: output.kind != wanted)


def unmute(output: Output) -> None:
    """Unmute an output's card, at 0 dB where a control has decibels and otherwise at 100%.

    The game's own volume setting then decides the loudness.
    """
    commands = [f"sset '{name}' {to} unmute" for name in _LEVELS for to in ("100%", "0dB")]
    commands += [f"sset IEC958,{index} unmute" for index in range(_MOST_HDMI)]
    _amixer(output.card, "--quiet", "--stdin", commands="\n".join(commands) + "\n")
