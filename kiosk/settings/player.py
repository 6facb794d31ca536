"""The settings that a player chooses in Setup."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.game import Game
from engine.games import game_named
from hw.declaration import Words

BACKS = 9
NAME_LENGTH, OWNER_LENGTH = 12, 28

Options = dict[str, bool | int | str]  # one game's options, by name
Grade = Literal["any", "easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = "easy", "medium", "hard"
COURT_LETTERS: dict[str, Sequence[str]] = {
    "jqk": "JQK",
    "vdr": "VDR",
    "bdk": "BDK",
    "kndk": ("Kn", "D", "K"),
}


# fmt: off
class PlayerSettings(Struct, frozen=True):
    """One player's settings. Setup lists each group in the order below."""

    back: Annotated[int, Meta(ge=0, le=BACKS - 1), Words(
        "Card back", "Look through the nine card backs.", group="table", note="0 to 8",
    )] = 0
    four_colours: Annotated[bool, Words(
        "Four-colour suits", "Clubs are green, diamonds blue.", group="table",
    )] = False
    large: Annotated[bool, Words(
        "Large print", "Cards and words that can be read from across the room.", group="table",
    )] = False
    contrast: Annotated[bool, Words(
        "High contrast", "A plain black table.", group="table",
    )] = False
    left_handed: Annotated[bool, Words(
        "Left-handed", "Mirrors the table.", group="table",
    )] = False
    movement: Annotated[bool, Words(
        "Card movement", "Off means no animation at all.", group="table",
    )] = True
    speed: Annotated[int, Meta(ge=0, le=9), Words(
        "Playing speed", "0 is the fastest, 9 the slowest.", group="table",
    )] = 5
    single_click: Annotated[bool, Words(
        "Play at once", "Off: a card is picked up, and played if you choose it twice.",
        group="table",
    )] = True
    sound: Annotated[bool, Words(
        "Sound", "The sounds of the cards, and the tunes.", group="table",
    )] = True
    music: Annotated[bool, Words(
        "Music", "At the title and in a Rush. An ordinary table has none.", group="table",
    )] = True
    warning_beep: Annotated[bool, Words(
        "Warning beep", "Sounds when a move is refused.", group="table",
    )] = True
    volume: Annotated[int, Meta(ge=1, le=9), Words(
        "Volume", "1 is the softest, 9 the loudest.", group="table",
    )] = 5
    help_bar: Annotated[bool, Words(
        "Help bar", "This line: what you point at, or why not.", group="table",
        note="the line above the buttons",
    )] = True
    time_counter: Annotated[bool, Words(
        "Time counter", "Off means no high score where time ranks.", group="table",
    )] = True
    language: Annotated[str | None, Words(
        "Language", "The language changes at once.", group="table",
        note="Default: the system's", example="de",
    )] = None
    speech: Annotated[bool, Words(
        "Speech", "Speaks the table and the menus. F5 switches it too.", group="aids",
    )] = False
    speech_rate: Annotated[int, Meta(ge=1, le=9), Words(
        "Speaking rate", "1 is the slowest, 9 the fastest.", group="aids",
    )] = 4
    steady: Annotated[bool, Words(
        "Unsteady hand", "Nothing is dragged, and a press that is repeated counts once.",
        group="aids",
    )] = False
    simple: Annotated[bool, Words(
        "Simple table", "Three buttons, easy deals, and no clock or points.", group="aids",
    )] = False
    scan_seconds: Annotated[Annotated[float, Meta(ge=0.5, le=30)] | None, Words(
        "Scanning pace", "With one switch: the seconds from one stop to the next.", group="aids",
        note="between steps. Default: that of [input], or twice as long with speech", example=3,
        steps=(None, 0.75, 1, 1.5, 2, 3, 5, 8), names={None: "Usual"}, unit=" s",
    )] = None
    deals: Annotated[Literal["auto", "easy", "medium", "hard", "any"], Words(
        "Deals", "Deals can be won, unless you choose Any. Automatic follows your results.",
        group="games",
        note='follows the results; or "easy", "medium", "hard", or "any", which may be unwinnable',
        names={
            "auto": "Automatic", "easy": "Easy", "medium": "Medium", "hard": "Hard", "any": "Any",
        },
    )] = "auto"
    safe_cards: Annotated[Literal["usual", "always", "never"], Words(
        "Safe cards go home", "A card that is needed no more goes to its foundation by itself.",
        group="games", note='spare cards go home by themselves in FreeCell; or "always", "never"',
        names={"usual": "In FreeCell", "always": "Always", "never": "Never"},
    )] = "usual"
    lamp: Annotated[bool, Words(
        "Lamp", "Shows after each move whether you can still win.", group="games",
    )] = False
    face_up: Annotated[bool, Words(
        "Pyramid: Cards dealt", "Pyramid: whether the covered cards lie face up.", group="games",
        names={False: "Face down", True: "Face up"},
    )] = False
    scoring: Annotated[Literal["points", "standard", "vegas"], Words(
        "Klondike: Scoring", "The score that Klondike shows. High scores still go by time.",
        group="games", note='what Klondike shows; or "standard", or in free play "vegas"',
        names={"points": "Points", "standard": "Standard", "vegas": "Vegas"},
    )] = "points"
    letters: Annotated[Literal["jqk", "vdr", "bdk", "kndk"], Words(
        "Court letters", "The letters on the jack, queen and king.", group="games",
        note='on the jack, queen and king; or "vdr", "bdk", "kndk"',
        names={key: " ".join(letters) for key, letters in COURT_LETTERS.items()},
    )] = "jqk"
    rules: Annotated[dict[str, Options], Words(
        note="each game's options", example={"klondike": {"draw": 1}},
    )] = {}
    name: Annotated[str, Meta(max_length=NAME_LENGTH)] = ""  # the name last put to a high score
    owner: Annotated[str, Meta(max_length=OWNER_LENGTH)] = ""  # whom the game is registered to
    # fmt: on

    def with_aids(self, present: "PlayerSettings", usual: "PlayerSettings") -> "PlayerSettings":
        """Return these settings with any aid that the person who is present has chosen."""
        aids = "speech", "speech_rate", "steady", "scan_seconds", "large", "contrast"
        chosen = (key for key in aids if getattr(present, key) != getattr(usual, key))
        return replace(self, **{key: getattr(present, key) for key in chosen})

    def sign(self, rank: int) -> str:
        """Return the index in the corner of a card of this rank, which is from 1 to 13."""
        return ["A", *map(str, range(2, 11)), *COURT_LETTERS[self.letters]][rank - 1]

    def sends_home(self, game: Game) -> bool:
        """Return whether this game's safe cards go to the foundations by themselves."""
        return game.sends_safe_cards if self.safe_cards == "usual" else self.safe_cards == "always"

    def game(self, name: str) -> Game:
        """Return the named game with the player's options, ignoring unknown options or values."""
        choices = game_named(name).choices
        known = {
            key: value
            for key, value in self.rules.get(name, {}).items()
            if repr(value) in map(repr, choices.get(key, ()))  # by repr, as True == 1
        }
        return game_named(name, known)

    def rules_with(self, game: Game) -> dict[str, Options]:
        """Return a copy of `rules` in which this game's entry matches the game's options."""
        before = self.game(game.name).options
        changed = {key for key, value in game.options.items() if value != before[key]}
        stored = self.rules.get(game.name, {})
        kept = {key: value for key, value in stored.items() if key not in changed}
        return self.rules | {game.name: kept | game.variant}
