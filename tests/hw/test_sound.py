"""Choosing the output, on a made-up /proc with a stand-in for amixer. tests/vm has real cards."""

import os
from contextlib import closing

import pygame
import pytest

from hw.sound.cards import Cards
from hw.sound.speaker import HDMI_WAKING, Speaker, open_device
from hw.sound.tunes import Tune, Voice
from kiosk.rig.gestures import until

BEEP = Tune(400, (Voice("square", 60, 1000, "A4"),))
SCREEN = "  ; type=BYTES,access=r--v----,values=6\n  : values=0x10,0x00,0x07,0x00,0x6a,0x10\n"
NO_SPEAKERS = SCREEN.replace("0x6a,0x10", "0x6a,0x00")
NO_SCREEN_PI = "  ; type=BYTES,access=r--v----,values=4\n  : values=0x00,0x00,0x00,0x00\n"
NO_SCREEN_PC = "  ; type=BYTES,access=r--v----,values=0\n  : values=\n"


class Board:
    def __init__(self, root):
        self.root, self.alsa = root, root / "proc/asound"
        (root / "sys/class/drm/card0-HDMI-A-1").mkdir(parents=True)
        (root / "amixer").write_text(
            f"#!/bin/sh\ncd {root}\n[ $3 = contents ] && exec cat controls$2\ncat >>set$2\n"
        )
        (root / "amixer").chmod(0o755)

    def add(self, card, name, streams, usb=False):
        (folder := self.alsa / f"card{card}").mkdir(parents=True)
        (folder / "id").write_text(f"{name}\n")
        if usb:
            (folder / "usbid").write_text("0d8c:0014\n")
        with (self.alsa / "pcm").open("a") as listing:
            for device, stream in streams.items():
                listing.write(f"{card:02}-{device:02}: {stream} : {stream} : playback 1\n")

    def screens(self, card, told):
        places = {device: f",device={device}" * bool(device) for device in told}
        text = "".join(f"numid=5,iface=PCM,name='ELD'{places[n]}\n{told[n]}" for n in told)
        (self.root / f"controls{card}").write_text(text)
        (self.root / "sys/class/drm/card0-HDMI-A-1/status").write_text(text)


@pytest.fixture
def board(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("AUDIODEV", "")
    return Board(tmp_path)


@pytest.fixture
def pi(board):
    board.add(0, "Headphones", {0: "bcm2835 Headphones"})
    board.add(1, "vc4hdmi", {0: "MAI PCM i2s-hifi-0"})
    board.screens(1, {0: NO_SCREEN_PI})
    return board


def test_usb_comes_before_a_connected_screen_and_that_before_the_jack(pi):
    cards = Cards(pi.root)
    assert cards.in_order("auto")[0].device == cards.in_order("hdmi")[0].device == "plughw:0,0"
    pi.screens(1, {0: SCREEN})
    assert cards.in_order("auto")[0].device == 'plug:"hdmi:1,0"'
    pi.add(2, "Speaker", {0: "USB Audio"}, usb=True)
    names = [cards.in_order(kind)[0].name for kind in ("auto", "hdmi", "jack")]
    assert names == ["Speaker", "vc4hdmi", "Headphones"]


def test_a_monitor_with_no_speakers_leaves_the_sound_to_the_jack(pi):
    pi.screens(1, {0: NO_SPEAKERS})
    assert [each.kind for each in Cards(pi.root).in_order("hdmi")] == ["jack"]


def test_an_output_that_will_not_open_gives_way_to_the_next(pi, monkeypatch):
    def open_jack_only(output):
        return open_device(output) if output.kind == "jack" else "refused"

    pi.screens(1, {0: SCREEN})
    monkeypatch.setattr("hw.sound.speaker.open_device", open_jack_only)
    with closing(Speaker()) as speaker:
        speaker.route(Cards(pi.root), lambda: "auto")
        speaker.play(BEEP, 1)
        until(pygame.mixer.get_init)
    assert speaker.output.kind == "jack"
    pygame.mixer.quit()


def test_a_pc_plays_on_the_socket_that_has_the_screen(board):
    board.add(0, "PCH", {0: "ALC892 Analog", 3: "HDMI 0", 7: "HDMI 1", 8: "HDMI 2"})
    board.screens(0, {3: NO_SCREEN_PC, 7: SCREEN, 8: NO_SCREEN_PC})
    assert [each.device for each in Cards(board.root).outputs()] == [
        'plug:"hdmi:0,1"',
        "plughw:0,0",
    ]


def test_with_no_card_there_is_no_choice(board):
    assert Cards(board.root).in_order("auto") == []


def test_the_speaker_follows_plugging_sets_the_mixer_and_lets_hdmi_wake_first(pi):
    waits = []

    def wait(seconds):
        waits.append((seconds, pygame.mixer.Channel(0).get_busy()))

    with closing(Speaker(wait)) as speaker:
        speaker.route(Cards(pi.root), lambda: "auto")
        speaker.play(BEEP, 1)
        until(lambda: os.environ["AUDIODEV"] == "plughw:0,0")
        assert "sset 'PCM' 0dB unmute" in (pi.root / "set0").read_text()
        pi.screens(1, {0: SCREEN})
        speaker.play(BEEP, 1)
        speaker.play(BEEP, 1)
        until(lambda: waits and pygame.mixer.Channel(0).get_busy())
    assert (waits, speaker.output.kind) == ([(HDMI_WAKING, False)], "hdmi")
    pygame.mixer.quit()


def test_the_first_tune_waits_for_a_card_that_is_still_starting(board, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    waits = []

    def wait(seconds):
        waits.append(seconds)
        if len(waits) == 3:
            board.add(0, "Speaker", {0: "USB Audio"}, usb=True)
            monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")

    with closing(Speaker(wait)) as speaker:
        speaker.route(Cards(board.root), lambda: "auto")
        speaker.play(BEEP, 1)
        until(lambda: pygame.mixer.get_init() and pygame.mixer.Channel(0).get_busy(), 20)
    assert (len(waits), speaker.output.name) == (3, "Speaker")
    pygame.mixer.quit()
