"""The window, on a real X server."""

import os
import shutil
import subprocess

import pygame
import pytest

from hw.displays.window import Window
from hw.settings import DisplaySettings
from tests.helpers.records import flags_for, win_of
from tools.driver import until

_HAS_X = shutil.which("Xvfb") and shutil.which("xdotool")
BADGE = "", pygame.Surface((8, 8))


class Desktop:
    def __init__(self, name):
        self.env = {"DISPLAY": name, "SDL_VIDEODRIVER": "x11"}

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        done = subprocess.run(command, env=os.environ | self.env, capture_output=True, timeout=60)
        return done.stdout.decode()

    def window(self):
        """The one in the middle of the screen."""
        return self.do("mousemove", 700, 450, "getmouselocation").rpartition(":")[2].strip()

    def size(self):
        return self.do("getwindowgeometry", self.window()).rpartition(" ")[2].strip()

    def start(self, launch, *flags):
        cabinet = launch(*flags, env=self.env)
        self.do("windowfocus", "--sync", self.window())
        return cabinet


@pytest.fixture(scope="module")
def desktop():
    if not _HAS_X and not os.environ.get("CI"):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield Desktop(f":{int(server.stdout.readline())}")
        server.terminate()


def test_the_keyboard_is_a_stick_and_has_its_hot_keys(desktop, launch):
    cabinet = desktop.start(launch, "--game", "klondike", "--deal", "1")
    x, y = cabinet.middle("stock")
    desktop.do("mousemove", "--window", desktop.window(), 2 * x, 2 * y, "key", "Right")
    cabinet.wait(lambda state: state["pointer"] == [*cabinet.middle("waste")])
    desktop.do("key", "Left", "space")
    cabinet.wait(lambda state: state["record"]["moves"] == ["turn"])
    for keys, moves in ("ctrl+z", []), ("ctrl+y", ["turn"]):
        desktop.do("key", keys)
        cabinet.wait(lambda state, moves=moves: state["record"]["moves"] == moves)
    for keys, screen in ("F1", "help"), ("Escape", "table"):
        desktop.do("key", keys)
        cabinet.wait(lambda state, screen=screen: state["screen"] == screen)
    desktop.do("key", "F3")
    assert cabinet.process.wait(60) == 0


@pytest.mark.parametrize(("layout", "undo"), [("ru", 52), ("gr", 52), ("de", 29), ("fr", 25)])
def test_ctrl_z_is_undo_in_any_layout(desktop, launch, layout, undo):
    """It is the key that says Z, or else the one that would on an American keyboard."""
    desktop.do("key", "shift")  # the first key from xdotool brings a layout of its own
    subprocess.run(["setxkbmap", layout], env=os.environ | desktop.env, check=True)
    try:
        cabinet = desktop.start(launch, "--game", "klondike", "--deal", "1")
        cabinet.click("stock")
        desktop.do("keydown", 37, "key", undo, "keyup", 37)
        cabinet.wait(lambda state: not state["record"]["moves"])
    finally:
        subprocess.run(["setxkbmap", "us"], env=os.environ | desktop.env, check=True)


def test_a_game_is_won_by_mouse_alone_in_a_real_window(desktop, launch):
    record = win_of("towers")
    cabinet = desktop.start(launch, *flags_for(record))
    window = desktop.window()

    def point(place, *buttons):
        x, y = cabinet.middle(place)
        action = "mousedown" if buttons else "mouseup"
        desktop.do("mousemove", "--window", window, 2 * x, 2 * y, action, 1)

    cabinet.point = point  # the socket only watches
    cabinet.win(record)


def test_a_window_smaller_than_the_picture_holds_all_of_it(desktop, launch):
    cabinet = desktop.start(launch)
    assert desktop.size() == "1280x700"
    window = desktop.window()
    desktop.do("windowsize", "--sync", window, 320, 175)
    desktop.do("mousemove", "--window", window, 310, 170, "click", 1)
    cabinet.wait(lambda state: (state["screen"], state["pointer"]) == ("menu", [621, 341]))


def test_f11_fills_the_screen_and_goes_back_to_the_same_size(desktop, launch):
    cabinet = desktop.start(launch)
    for size in "1400x900", "1280x700":
        desktop.do("windowfocus", "--sync", desktop.window(), "key", "F11")
        until(lambda size=size: desktop.size() == size)
        assert cabinet.screen == "title"
    desktop.do("click", 1)
    cabinet.wait(lambda state: state["screen"] == "menu")
    assert not cabinet.stderr


@pytest.fixture
def window(bench):
    """With SDL's dummy driver, for events that xdotool cannot make."""
    opened = Window(DisplaySettings(), bench.hub, BADGE, locked=False)
    pygame.event.clear()

    def post(kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))
        opened.poll()

    opened.post = post
    yield opened
    opened.close()


def test_a_finger_on_the_window_is_a_touch(bench, window):
    window.post(pygame.MOUSEBUTTONDOWN, pos=(100, 50), button=1, touch=True)
    window.post(pygame.MOUSEMOTION, pos=(104, 53), touch=True)
    window.post(pygame.MOUSEBUTTONUP, pos=(104, 53), button=1, touch=True)
    assert (bench.releases, bench.pointer.hidden) == ([("left", 100, 50)], True)


def test_losing_the_focus_cancels_and_closing_is_exit(bench, window):
    window.post(pygame.MOUSEBUTTONDOWN, pos=(100, 50), button=1, touch=False)
    window.post(pygame.WINDOWFOCUSLOST)
    window.post(pygame.QUIT)
    assert (len(bench.presses), bench.releases, bench.named) == (1, [], ["exit"])


def test_a_minimised_window_is_hidden_until_it_is_restored(window):
    for kind, hidden in (pygame.WINDOWMINIMIZED, True), (pygame.WINDOWRESTORED, False):
        window.post(kind)
        assert window.hidden == hidden


def test_f11_does_nothing_in_public(bench):
    window = Window(DisplaySettings(fullscreen=True), bench.hub, BADGE, locked=True)
    pygame.event.post(pygame.Event(pygame.KEYUP, key=pygame.K_F11))
    window.poll()
    assert pygame.display.is_fullscreen()
    window.close()
