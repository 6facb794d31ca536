"""Tunes as the sound chips of the time played them: three voices and noise.

A voice is written with a word for each step of time. A word is a note such as `A4` or `F#5`, or `-`
to hold the last note, or `.` for a rest. The notes of noise say how bright it is.

Nothing here loops over samples in Python, so that a small board renders a tune in a moment.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import exp
from random import Random
from typing import Literal, NamedTuple

RATE = 22050
FULL = 127  # the most that the levels of a tune's voices may add up to

Wave = Literal["square", "pulse", "triangle", "noise"]

_SILENT = 128  # samples are bytes around this value until they are mixed
_BLOCK = 32  # samples that share one level, as in a chip's envelope
_RELEASE = 4  # blocks over which a note dies away at its end, so that it does not click
_LOOP = 600  # about how many samples of a wave are repeated, which keeps it within 2 cents
_NOTE = re.compile(r"([A-G])([#b]?)(\d)")
# A mixed byte becomes a 16-bit sample at half the full scale, so that music and an effect can add.
_LOW, _HIGH = (
    bytes((each - _SILENT) << 7 >> shift & 255 for each in range(256)) for shift in (0, 8)
)


class Voice(NamedTuple):
    """One line of a tune. Each note falls to about a third of `level` in `fade` milliseconds."""

    wave: Wave
    level: int
    fade: int
    notes: str


class Tune(NamedTuple):
    """Some voices that sound together, in steps of so many milliseconds."""

    step: int
    voices: tuple[Voice, ...]
    loops: bool = False


def hertz(note: str) -> float:
    """Return the pitch of a note, where A4 is 440."""
    match = _NOTE.fullmatch(note)
    assert match, note
    letter, sign, octave = match.groups()
    semitone = "C D EF G A B".index(letter) + {"#": 1, "b": -1, "": 0}[sign] + 12 * int(octave)
    return float(440 * 2 ** ((semitone - 57) / 12))


@lru_cache(maxsize=128)
def _cycles(wave: Wave, note: str) -> bytes:
    """Return a stretch of a wave at full level, which can be repeated with no seam."""
    pitch = hertz(note)
    if wave == "noise":
        chance, hold = Random(note).randbytes(4 * _LOOP), max(round(RATE / 4 / pitch), 1)
        return b"".join(bytes([each]) * hold for each in chance[: 4 * _LOOP // hold])
    cycles = max(round(_LOOP * pitch / RATE), 1)
    length = round(cycles * RATE / pitch)
    phases = (at * cycles / length % 1 for at in range(length))
    if wave == "triangle":
        return bytes(
            round(_SILENT + FULL * (4 * abs((each + 0.75) % 1 - 0.5) - 1)) for each in phases
        )
    duty = 0.5 if wave == "square" else 0.25
    low = round(_SILENT - FULL * duty / (1 - duty))  # so that the wave's mean is silence
    return bytes(_SILENT + FULL if each < duty else low for each in phases)


@lru_cache(maxsize=FULL + 1)
def _at_level(level: int) -> bytes:
    """Return the table that turns a full wave into one of this level."""
    return bytes(_SILENT + int((each - _SILENT) * level / FULL) for each in range(256))


def _note(voice: Voice, note: str, length: int) -> bytes:
    """Return so many samples of one note."""
    if note == ".":
        return bytes([_SILENT]) * length
    cycles = _cycles(voice.wave, note)
    wave, blocks = (cycles * (length // len(cycles) + 1))[:length], []
    for at in range(0, length, _BLOCK):
        left = min((length - at - 1) // _BLOCK / _RELEASE, 1)
        level = round(voice.level * left * exp(-1000 * at / RATE / voice.fade))
        blocks.append(wave[at : at + _BLOCK].translate(_at_level(level)))
    return b"".join(blocks)


def _notes(voice: Voice) -> Iterator[tuple[str, int]]:
    """Yield each note or rest of a voice, with the number of steps that it lasts."""
    for note, held in re.findall(r"([^\s-]+)((?:\s+-)*)", voice.notes):
        yield note, 1 + held.count("-")


def _mix(tune: Tune) -> bytes:
    """Return the sum of a tune's voices, with a byte for each sample."""
    step = RATE * tune.step // 1000
    length = step * max(len(voice.notes.split()) for voice in tune.voices)
    # The voices are added as the digits of big numbers. Their levels leave no digit a carry.
    mixed = -(len(tune.voices) - 1) * int.from_bytes(bytes([_SILENT]) * length)
    for voice in tune.voices:
        notes = [*_notes(voice)]
        rendered = {each: _note(voice, each[0], each[1] * step) for each in {*notes}}
        line = b"".join(map(rendered.__getitem__, notes))
        mixed += int.from_bytes(line.ljust(length, bytes([_SILENT])))
    return mixed.to_bytes(length)


def render(tune: Tune) -> bytes:
    """Return a tune as signed 16-bit mono samples, the low byte first."""
    mixed = _mix(tune)
    samples = bytearray(2 * len(mixed))
    samples[::2], samples[1::2] = mixed.translate(_LOW), mixed.translate(_HIGH)
    return bytes(samples)
