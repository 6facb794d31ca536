"""Renders every sound to a WAV file, and measures its length, level and pitch."""

import wave
from argparse import ArgumentParser
from array import array
from itertools import pairwise
from math import log2, log10, sqrt
from pathlib import Path

from hw.sound.tunes import RATE, Tune, Voice, hertz, render
from kiosk.ui import music, sounds

_FULL_SCALE = 2**15


def every_tune() -> dict[str, Tune]:
    named = {name.lower(): tune for name, tune in vars(sounds).items() if isinstance(tune, Tune)}
    chains = {f"chain-{length}": sounds.climbing(length) for length in range(1, 11)}
    rushes = {f"rush-{left}": music.rush(left) for left in (180, 120, 60, 30, 10)}
    return named | chains | rushes | {"title": music.TITLE}


def samples(tune: Tune) -> "array[int]":
    return array("h", render(tune))


def decibels(tune: Tune) -> tuple[float, float]:
    """Return the peak and the mean level, against full scale."""
    heard = samples(tune)
    peak, mean = max(map(abs, heard)), sqrt(sum(each * each for each in heard) / len(heard))
    return 20 * log10(peak / _FULL_SCALE), 20 * log10(mean / _FULL_SCALE)


def cents_off(voice: Voice, note: str) -> float:
    """Return how far a note is from its pitch, by timing its rises through zero for a second."""
    heard = samples(Tune(1000, (voice._replace(level=100, fade=10**6, notes=note),)))[: RATE - 200]
    rises = [at for at, (a, b) in enumerate(pairwise(heard)) if a <= 0 < b]
    return 1200 * log2((len(rises) - 1) * RATE / (rises[-1] - rises[0]) / hertz(note))


def pitched_notes(tunes: list[Tune]) -> set[tuple[Voice, str]]:
    """Return each note that these tunes have, once for each wave that plays it."""
    voices = (voice for tune in tunes for voice in tune.voices if voice.wave != "noise")
    pairs = ((voice.wave, note) for voice in voices for note in voice.notes.split())
    return {(Voice(shape, 0, 0, ""), note) for shape, note in pairs if note not in "-."}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the files go")
    folder = parser.parse_args().folder
    folder.mkdir(exist_ok=True)
    for name, tune in every_tune().items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(render(tune))
        worst = max((abs(cents_off(*each)) for each in pitched_notes([tune])), default=0)
        peak, mean = decibels(tune)
        seconds = len(samples(tune)) / RATE
        print(
            f"{name:10} {seconds:5.2f} s, peak {peak:5.1f} dB, mean {mean:5.1f}, {worst:.1f} cents"
        )


if __name__ == "__main__":
    main()
