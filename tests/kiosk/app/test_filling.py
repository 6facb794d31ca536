"""Automatic scaling, and the bands on a monitor that stands on its side."""

import pygame
import pytest
from pygame import Rect

from hw.displays.framebuffer import Framebuffer
from hw.rig import parts
from hw.settings import DisplaySettings, Picture
from hw.viewport import Viewport
from kiosk.ui.ega.palette import BLACK, WHITE, blank
from tests.helpers.playing import win


def shown(tmp_path, size, picture, bands=lambda height: (), **settings):
    """What a framebuffer of that size holds, and its viewport."""
    path = tmp_path / "fb"
    path.write_bytes(bytes(size[0] * size[1] * 4))
    layout = *size, 32, size[0] * 4
    display = Framebuffer(DisplaySettings(device=str(path), layout=layout, **settings), print)
    display.show(picture, [], bands(display.viewport.band))
    seen = pygame.image.frombytes(path.read_bytes(), size, "BGRA")
    display.close()
    return seen, display.viewport


@pytest.mark.parametrize(
    ("size", "margin", "share", "whole"),
    [
        ((800, 480), 0, 0.9, False),
        ((1024, 600), 0, 0.9, False),
        ((1280, 720), 0, 0.97, True),
        ((1920, 1080), 0, 0.97, True),
        ((1920, 1080), 3, 0.85, False),
        ((1280, 720), 3, 0.85, False),
    ],
)
def test_it_fills_the_screen_with_whole_pixels_where_they_do(size, margin, share, whole):
    view = Viewport(size, Picture(margin=margin))
    assert view.rect.width * view.rect.height >= share * size[0] * size[1]
    assert (view.whole, view.band) == (whole, 0)


@pytest.mark.parametrize("size", [(800, 480), (1024, 600)])
def test_every_stroke_has_the_same_weight(tmp_path, size):
    picture = blank((640, 350), BLACK)
    for x in range(2, 640, 7):
        picture.fill(WHITE, (x, 0, 1, 350))
    seen, view = shown(tmp_path, size, picture)
    strokes = (view.cover(Rect(x - 2, 100, 5, 1)) for x in range(2, 632, 7))
    weights = [sum(seen.get_at((x, at.y)).r for x in range(at.x, at.right)) for at in strokes]
    assert min(weights) > 0.93 * max(weights)


@pytest.mark.parametrize(("size", "rotation"), [((1080, 1920), 0), ((1920, 1080), 90)])
def test_a_monitor_on_its_side_has_bands_above_and_below(tmp_path, cabinet, size, rotation):
    seen, view = shown(tmp_path, size, cabinet.picture(), cabinet.app.bands, rotation=rotation)
    for top in -view.band, 350:
        band = view.cover(Rect(0, top, 640, view.band))
        assert seen.get_rect().contains(band)
        assert sum(pygame.transform.average_color(seen, band)[:3]) > 60
    assert Viewport(size, Picture("fit", rotation)).band == 0


def test_the_bands_change_only_with_what_they_say(cabinet):
    above, below = cabinet.app.bands(350)
    cabinet.pass_time(5)
    assert cabinet.app.bands(350) == (above, below)
    cabinet.start("elfer")
    rules = cabinet.app.bands(350)[1]
    win(cabinet)
    assert below is not rules is not cabinet.app.bands(350)[1]
    cabinet.configure("[coins]\nper_game = 2")
    assert cabinet.app.bands(350)[0] is not above


def test_a_finger_on_the_rules_presses_no_button(wired):
    wired.viewport = Viewport((1080, 1920), Picture())
    finger = wired.plug(parts.TOUCHSCREEN)
    wired.start("astra")
    finger.touch(12, 280)
    finger.lift()
    assert wired.screen == "table"
    finger.touch(12, 224)
    finger.lift()
    assert wired.screen == "menu"
