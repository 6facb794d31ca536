"""The names by which one screen leads to another. kiosk/app/screens.py builds each."""

from enum import Enum, auto


class Route(Enum):
    """The name of a screen that another screen can open without importing it."""

    # Each mode begins on one of these.
    TITLE = auto()
    ATTRACT = auto()
    MENU = auto()
    TABLE = auto()
    SERVICE = auto()
    CLOSED = auto()

    GAMES = auto()
    RUSH = auto()
    TODAY = auto()
    PLAYER = auto()  # the sign-in page, or the player's own dialog if they are signed in
    SETUP = auto()
    AIDS = auto()
    SHUT_DOWN = auto()
    TIME_CALLED = auto()
    STATISTICS = auto()
    SCORES = auto()
    SIGN_SCORE = auto()
    HELP = auto()  # the help about the screen that is on top
    ABOUT = auto()
    UNLOCK = auto()
    CALIBRATION = auto()
    MAPPING = auto()

    SWITCH_TEST = auto()
    LAMP_TEST = auto()
    CONTROLS = auto()
    PICTURE = auto()
    PATTERN = auto()
    PRICES = auto()
    OFFERED_GAMES = auto()
    DEFAULT_SETUP = auto()
    TIERS = auto()
    FREE_HOURS = auto()
    AUDITS = auto()
    COLLECT = auto()
    REFUNDS = auto()
    SYSTEM = auto()
    FLEET = auto()
    STICK = auto()
    PLACE = auto()
    DELETE_SCORES = auto()
    PLAYERS = auto()
    DELETE_PLAYERS = auto()
    BLOCKED_WORDS = auto()
    RUSH_SCORES = auto()
