"""What a game file can state. docs/game-files.md says what each key means."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.cards import PACK

_Size = Annotated[int, Meta(ge=1, le=104)]
_AT_HOME = {"aces": 4, "card": 1, "hole": 1}  # the cards of each pack that start there


Difficulty = Literal["easy", "medium", "hard"]  # of a game's rules and tactics, whatever the deal
Family = Literal[
    "klondike", "spider", "freecell", "golf", "open", "sums", "double", "puzzle", "own"
]


class About(Struct, frozen=True):
    """What a game file says for the chooser and the help. None of it changes the game."""

    title: Annotated[str, Meta(max_length=40)] = ""
    short_title: Annotated[str, Meta(max_length=40)] = ""  # for a narrow button
    goal: Annotated[str, Meta(max_length=200)] = ""
    strategy: Annotated[str, Meta(max_length=2000)] = ""
    family: Family = "own"
    minutes: Annotated[int, Meta(ge=1, le=99)] = 10
    difficulty: Difficulty = "medium"


class Rules(Struct, frozen=True, omit_defaults=True):
    """The rules of one game. The defaults are those of a game file."""

    columns: Annotated[tuple[_Size, ...], Meta(min_length=1, max_length=18)]
    packs: Literal[1, 2] = 1
    hidden: tuple[Annotated[int, Meta(ge=0)], ...] = ()
    reserve: Annotated[tuple[_Size, ...], Meta(max_length=16)] = ()
    cells: Annotated[int, Meta(ge=0, le=8)] = 0
    filled: Annotated[int, Meta(ge=0, le=8)] = 0
    build: Literal["alternate", "colour", "suit", "rank", "none"] = "alternate"
    lift: Literal["one", "run", "suit", "any"] = "one"
    space: Literal["any", "king", "none", "reserve"] = "any"
    home: Literal["foundations", "aces", "card", "suits", "hole"] = "foundations"
    take_back: bool = False
    stock: Literal["waste", "columns"] = "waste"
    draw: Annotated[int, Meta(ge=1, le=9)] = 1
    passes: Annotated[int, Meta(ge=0, le=999)] = 1

    @property
    def dealt(self) -> int:
        """The number of cards that are dealt to the columns, the reserve and the cells."""
        return sum(self.columns) + sum(self.reserve) + self.filled

    @property
    def stock_size(self) -> int:
        return self.packs * (len(PACK) - _AT_HOME.get(self.home, 0)) - self.dealt

    @property
    def has_foundations(self) -> bool:
        return self.home not in ("suits", "hole")

    @property
    def has_waste(self) -> bool:
        """Whether the stock turns to a waste from which cards are played. A hole is not one."""
        return self.stock_size > 0 and self.stock == "waste" and self.home != "hole"

    def plain(self) -> "Rules":
        """Return the same rules, with the default for each key that has no effect."""
        turning = {} if self.has_waste else {"passes": 1}
        if not self.stock_size or self.stock == "columns":
            turning["draw"] = 1
        hidden = self.hidden if any(self.hidden) else ()
        return replace(
            self, hidden=hidden, stock=self.stock if self.stock_size else "waste", **turning
        )

    def contradiction(self) -> tuple[str, str] | None:
        """Return a key that does not fit the others, with the reason, or None if all fit."""
        home, is_hole = f'home = "{self.home}"', self.home == "hole"
        keeps_cards = self.home in ("card", "suits", "hole")
        is_uneven = len(self.hidden) not in (0, len(self.columns))
        hides_a_top = any(map(int.__ge__, self.hidden, self.columns))
        faults = [
            ("packs", self.packs > 1 and self.home in ("card", "hole"), f"{home} takes one pack"),
            ("columns", self.stock_size < 0, f"it deals {-self.stock_size} cards too many"),
            ("take_back", self.take_back and keeps_cards, f"{home} gives nothing back"),
            ("stock", is_hole and self.stock == "columns", f"with {home} it turns to the hole"),
            ("passes", is_hole and self.passes != 1, f"with {home} there is one pass"),
            ("space", self.space == "reserve" and not self.reserve, "there is no reserve"),
            ("hidden", is_uneven, "it needs a number for each column"),
            ("hidden", hides_a_top, "a column's top card must be face up"),
            ("filled", self.filled > self.cells, "there are not so many cells"),
        ]
        return next(((key, reason) for key, is_so, reason in faults if is_so), None)
