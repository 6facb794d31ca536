"""The window, on a real X server."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pygame
import pytest

from engine.games import game_named
from hw.displays.window import Window
from hw.settings import DisplaySettings
from kiosk.rig.client import COMMAND
from kiosk.rig.gestures import until
from tests.helpers.records import flags_for, win_of

_HAS_X = all(map(shutil.which, ["Xvfb", "xdotool", "openbox", "xwininfo"]))
# It prints "on" as soon as the X server's own screen saver starts, or gives up after four seconds.
_SAVER = """
import ctypes, time
x, ss = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXss.so.1")
x.XOpenDisplay.restype = x.XDefaultRootWindow.restype = ctypes.c_void_p
display = ctypes.c_void_p(x.XOpenDisplay(None))
root, info = ctypes.c_void_p(x.XDefaultRootWindow(display)), (ctypes.c_int * 16)()
x.XSetScreenSaver(display, 1, 0, 1, 1)
end = time.monotonic() + 4
while time.monotonic() < end and info[2] != 1:
    ss.XScreenSaverQueryInfo(display, root, info)
    time.sleep(0.05)
print("on" if info[2] == 1 else "off")
"""
BADGE = "", pygame.Surface((8, 8))


class Desktop:
    def __init__(self, name):
        self.env = {"DISPLAY": name, "SDL_VIDEODRIVER": "x11"}
        for hint in "ALLOW_SCREENSAVER", "X11_NET_WM_BYPASS_COMPOSITOR":
            os.environ.pop(f"SDL_VIDEO_{hint}", None)  # a window in this process may have set it

    def run(self, *words):
        command = [*map(str, words)]
        done = subprocess.run(command, env=os.environ | self.env, capture_output=True, timeout=60)
        return done.stdout.decode()

    def do(self, *words):
        return self.run("xdotool", *words)

    def place(self):
        """The game's left, top, width and height, or nothing while it has no window."""
        found = self.do("search", "--onlyvisible", "--class", "solitaire-cabinet").split()
        info = self.run("xwininfo", "-id", found[0]) if found else ""
        return [*map(int, re.findall(r"(?:Absolute.*|Width|Height): +(-?\d+)", info))]

    def saver_starts(self):
        """Whether the screen saver comes on, once it is given a second of idleness to do so."""
        return self.run(sys.executable, "-c", _SAVER).strip() == "on"

    def window(self):
        """The one in the middle of the screen."""
        return self.do("mousemove", 700, 450, "getmouselocation").rpartition(":")[2].strip()

    def size(self):
        return self.do("getwindowgeometry", self.window()).rpartition(" ")[2].strip()

    def start(self, launch, *flags):
        cabinet = launch(*flags, env=self.env)
        self.do("windowfocus", "--sync", self.window())
        return cabinet


@contextmanager
def x_server(size):
    if not _HAS_X and not os.environ.get("CI"):
        pytest.skip("needs Xvfb, xdotool and openbox")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield Desktop(f":{int(server.stdout.readline())}")
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def desktop():
    with x_server("1400x900") as started:
        yield started


@pytest.fixture
def laptop():
    """A small screen with a window manager, which puts a frame around each window."""
    with (
        x_server("1366x768") as started,
        subprocess.Popen(
            ["openbox", "--startup", "echo"], env=os.environ | started.env, stdout=subprocess.PIPE
        ) as manager,
    ):
        try:
            manager.stdout.readline()
            yield started
        finally:
            manager.terminate()


def test_the_keyboard_is_a_stick_and_has_its_hot_keys(desktop, launch):
    cabinet = desktop.start(launch, "--game", "klondike", "--deal", "1")
    x, y = cabinet.middle("stock")
    desktop.do("mousemove", "--window", desktop.window(), 2 * x, 2 * y, "key", "Right")
    cabinet.wait(lambda state: state["pointer"] == [*cabinet.middle("waste")])
    desktop.do("key", "Left", "space")
    cabinet.wait(lambda state: state["record"]["moves"] == ["turn"])
    for keys, moves in (
        ("ctrl+z", []),
        ("ctrl+y", ["turn"]),
        ("u", []),
        ("ctrl+shift+z", ["turn"]),
        ("BackSpace", []),
        ("d", ["turn"]),
    ):
        desktop.do("key", keys)
        cabinet.wait(lambda state, moves=moves: state["record"]["moves"] == moves)
    for keys, screen in (
        ("F1", "help"),
        ("Escape", "table"),
        ("Escape", "leave"),
        ("Escape", "table"),
        ("ctrl+n", "confirm"),
        ("Escape", "table"),
        ("h", "assist"),
    ):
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
        desktop.do("key", 40)  # the place of D
        cabinet.wait(lambda state: state["record"]["moves"] == ["turn"])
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


def test_klondike_is_won_by_keys_alone_at_under_three_presses_a_move(desktop, launch):
    record = win_of("klondike")
    cabinet, presses = desktop.start(launch, *flags_for(record)), []

    def press_keys(move):
        piles = [pile[1] if pile[0] == "t" else pile[0] for pile in move.split()[:2]]
        keys = ["d"] if move in ("turn", "redeal") else piles
        presses.append(len(keys))
        desktop.do("key", *keys)

    cabinet.gesture = press_keys
    cabinet.win(record)
    assert sum(presses) < 2 * len(presses)


def test_a_right_click_sends_a_card_home_and_esc_over_it_does_not(desktop, launch):
    cabinet = desktop.start(launch, "--game", "klondike", "--deal", "4")
    ace = next(
        move for move in game_named("klondike").legal(game_named("klondike").deal(4)) if move.builds
    )
    x, y = cabinet.middle(ace.source)
    desktop.do("mousemove", "--window", desktop.window(), 2 * x, 2 * y, "key", "Escape")
    cabinet.wait(lambda state: state["screen"] == "leave")
    desktop.do("key", "Escape", "click", 3)
    cabinet.wait(lambda state: state["record"]["moves"] == [str(ace)])
    desktop.do("mousemove", "--window", desktop.window(), 4, 580, "click", 3)
    cabinet.wait(lambda state: state["screen"] == "leave")


def test_the_window_suits_a_laptop_and_keeps_its_place_through_f11_and_a_restart(laptop, launch):
    cabinet = launch(env=laptop.env)
    assert until(laptop.place)[2:] == [1280, 700]
    window = until(lambda: laptop.do("getactivewindow").strip())
    laptop.do("windowsize", "--sync", window, 800, 500, "windowmove", "--sync", window, 300, 120)
    moved = until(lambda: (place := laptop.place())[2:] == [800, 500] and place[0] >= 300 and place)
    for expected in [0, 0, 1366, 768], moved:
        until(lambda: laptop.do("getactivewindow"))
        laptop.do("key", "F11")
        until(lambda expected=expected: laptop.place() == expected, 20)
    until(lambda: laptop.do("getactivewindow"))
    laptop.do("key", "F3")
    assert cabinet.process.wait(60) == 0
    launch(env=laptop.env)
    until(lambda: laptop.place() == moved, 20)


def test_a_window_that_was_on_a_screen_that_has_gone_opens_on_this_one(laptop, launch, cabinet):
    cabinet.model.devices.keep_window((3000, 200, 800, 500))
    cabinet.close()
    launch(env=laptop.env)
    assert until(laptop.place)[2:] == [1280, 700]


@pytest.mark.parametrize("public", [False, True])
def test_only_a_public_full_screen_cabinet_takes_over_the_desktop(laptop, launch, tmp_path, public):
    (file := tmp_path / "cabinet.toml").write_text(f"[cabinet]\npublic = {str(public).lower()}\n")
    launch("--config", file, "--fullscreen", env=laptop.env)
    window = until(lambda: laptop.do("getactivewindow").strip())
    hint = laptop.run("xprop", "-id", window, "_NET_WM_BYPASS_COMPOSITOR")
    assert ("= 1" in hint, laptop.saver_starts()) == (public, not public)


def test_one_command_puts_the_game_in_the_desktops_menu_and_takes_it_out(desktop, tmp_path):
    (folder := tmp_path / "my $games 100%").mkdir()
    (folder / "cabinet").symlink_to(COMMAND)
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path / "share")}
    subprocess.run([folder / "cabinet", "launcher"], env=env, check=True)
    entry, icon = sorted(each for each in (tmp_path / "share").rglob("*") if each.is_file())
    subprocess.run(["desktop-file-validate", entry], check=True)
    assert pygame.image.load(icon).size == (256, 256)
    assert f'Exec="{tmp_path}/my \\\\$games 100%%/cabinet"' in entry.read_text()
    subprocess.run([COMMAND, "launcher", "--remove"], env=env, check=True)
    assert not any(map(Path.exists, [entry, icon]))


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
