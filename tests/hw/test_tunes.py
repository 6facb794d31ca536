"""The sounds, checked by measuring what is rendered."""

import pytest

from hw.sound.tunes import FULL, RATE
from tools.measure.sounds import cents_off, decibels, every_tune, pitched_notes, samples

TUNES = every_tune()


@pytest.mark.parametrize("name", TUNES)
def test_a_tune_is_heard_has_room_for_another_and_ends_in_silence(name):
    tune = TUNES[name]
    assert len(tune.voices) <= 4
    assert sum(voice.level for voice in tune.voices) <= FULL
    peak, mean = decibels(tune)
    assert (-20 < peak < -6.03, -36 < mean < -15) == (True, True)
    assert samples(tune)[-1] == 0


def test_every_note_is_within_three_cents_of_its_pitch():
    assert max(abs(cents_off(*each)) for each in pitched_notes([*TUNES.values()])) < 3


@pytest.mark.parametrize("name", ["title", "rush-180"])
def test_the_voices_of_the_music_keep_in_step(name):
    tune = TUNES[name]
    assert {len(voice.notes.split()) for voice in tune.voices if voice.wave != "noise"} == {64}
    assert len(samples(tune)) == 64 * (RATE * tune.step // 1000)


def test_the_sounds_of_the_cards_are_softer_than_a_fanfare():
    assert (
        max(decibels(TUNES[name])[1] for name in ("move", "pick", "deal"))
        < decibels(TUNES["won"])[1] - 3
    )
