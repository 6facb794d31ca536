"""The samples that the real eSpeak NG makes."""

from array import array
from queue import SimpleQueue

import pytest

from hw.sound.speech import Synthesiser, Utterance
from hw.sound.tunes import RATE


def samples(words, language="en", rate=175):
    made = SimpleQueue()
    Synthesiser().speak(Utterance(words, language, rate), made.put)
    return array("h", made.get(timeout=60))


@pytest.mark.parametrize("language", ["en", "de", "ca", "es", "fr", "nb", "sv"])
def test_each_language_has_a_voice(language):
    sound = samples("1, 2, 3, 4", language)
    assert 1 < len(sound) / RATE < 4
    assert max(sound) > 5000


def test_a_higher_rate_is_shorter():
    assert len(samples("seven of clubs", rate=300)) < 0.7 * len(samples("seven of clubs", rate=120))


def test_a_name_is_neither_an_option_nor_phonemes_nor_markup(tmp_path):
    assert samples(f"-w {tmp_path}/out.wav")
    assert not [*tmp_path.iterdir()]
    assert len(samples("[[h@loU]] <b>")) == len(samples("h@loU b"))


def test_new_words_take_the_place_of_the_old():
    synthesiser, made = Synthesiser(), SimpleQueue()
    synthesiser.speak(Utterance("word " * 20_000, "en", 175), lambda _: made.put("old"))
    synthesiser.speak(Utterance("new", "en", 175), lambda _: made.put("new"))
    assert (made.get(timeout=60), made.empty()) == ("new", True)
