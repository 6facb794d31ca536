"""The base class of all games. A game adds its deal, its legal moves and its goal."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Literal

from engine.cards import LAST_DEAL, PACK, Card, shuffle
from engine.errors import IllegalMoveError, RecordError, quote
from engine.moves import REDEAL, TURN, Move
from engine.position import Pile, Position, kind

Status = Literal["playing", "won", "lost"]
Deal = Mapping[str, Sequence[Card]]


def rule(sentence: str) -> str:
    """Return a sentence unchanged, marking it for translation because players are shown it."""
    return sentence


class Game(ABC):
    """The rules of one game with one set of options."""

    name: ClassVar[str]
    piles: ClassVar[tuple[str, ...]]
    pack: tuple[Card, ...] = PACK
    choices: ClassVar[Mapping[str, tuple[int, ...]]] = {}  # each option's values, default first
    singles: ClassVar[tuple[str, ...]] = ()  # places with room for one card
    hiding: ClassVar[tuple[str, ...]] = ()  # piles that may hold face-down cards
    alike: ClassVar[tuple[tuple[str, ...], ...]] = ()  # groups of interchangeable piles
    reversible: ClassVar[bool] = False  # each move can be played back, so no deal has a dead end
    scored: ClassVar[bool] = False  # the game keeps a score of its own, in `Position.score`
    perfect_score: ClassVar[int] = 0  # the highest score that a scored game can reach
    sends_safe_cards: ClassVar[bool] = False  # by default, safe moves are made for the player
    # The sentences that explain a refusal, by the kind of move. See `why_not` and `_why_not_carry`
    # for the keys. These only explain: `moves` alone decides what is legal.
    reasons: ClassVar[Mapping[str, str]] = {}
    loss: ClassVar[str] = rule("No move is left.")  # the usual answer of `why_lost`

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        self._last_legal: tuple[Position | None, list[Move]] = None, []
        self.options = {key: values[0] for key, values in self.choices.items()}
        for key, value in (options or {}).items():
            self.options[key.lower()] = self._choice(key.lower(), value)

    def _choice(self, key: str, value: object) -> int:
        """Return `value` if the option `key` allows it, or raise RecordError."""
        if key not in self.choices:
            known = ", ".join(self.choices) or "none"
            raise RecordError(f"unknown option {quote(key)}: {self.name} has {known}")
        for choice in self.choices[key]:
            if type(value) is type(choice) and value == choice:  # True must not pass for 1
                return choice
        allowed = ", ".join(map(quote, self.choices[key]))
        raise RecordError(f"option {key} is one of {allowed}, not {quote(value)}")

    @property
    def variant(self) -> dict[str, int]:
        """The options that differ from their defaults."""
        return {key: value for key, value in self.options.items() if value != self.choices[key][0]}

    @property
    def limits_redeals(self) -> bool:
        """Whether the number of redeals already made affects which moves are legal."""
        return False

    @abstractmethod
    def lay_out(self, cards: list[Card]) -> Deal:
        """Deal a shuffled pack, and return the cards of each pile. Piles left out start empty."""

    @abstractmethod
    def moves(self, position: Position) -> Iterator[Move]:
        """Yield the legal moves of a position that is not won.

        This method is the only statement of which moves the rules allow.
        """

    @abstractmethod
    def won(self, position: Position) -> bool: ...

    def run(self, position: Position, pile: str) -> int:
        """Return how many of a pile's top cards could be lifted together."""
        return min(len(position.piles[pile]), 1)

    def hidden(self, position: Position) -> int:
        """Return how many cards of the tableau have yet to be uncovered."""
        return sum(card.islower() for pile in self.hiding for card in position.piles[pile])

    def reveals(self, position: Position, move: Move) -> bool:
        """Return whether a move may show the player a card that cannot be seen before it."""
        if move.verb != "carry" or kind(move.source) in ("stock", "waste", "r"):
            return True
        after = self.apply(position, move)
        refills = after.piles.get("r1") != position.piles.get("r1")
        return refills or self.hidden(after) < self.hidden(position)

    def progress(self, position: Position) -> int:
        """Return a measure of how far the game has come.

        By default, the measure is the number of cards that are out or on the foundations.
        """
        return position.cards_in(self._homes)

    @cached_property
    def _homes(self) -> list[str]:
        """The piles whose cards count as progress: the foundations and `out`."""
        return [pile for pile in self.piles if kind(pile) in ("f", "out")]

    def sorted_piles(self, piles: Mapping[str, Pile]) -> tuple[Pile, ...]:
        """Return the piles in the game's order, but with each group of `alike` piles sorted.

        Positions that differ only by a swap of interchangeable piles give the same result.
        """
        ordered = dict(piles)
        for group in self.alike:
            ordered.update(zip(group, sorted(map(piles.__getitem__, group)), strict=True))
        return tuple(map(ordered.__getitem__, self.piles))

    def deal(self, number: int) -> Position:
        """Return the starting position for a deal number, or raise RecordError if out of range."""
        if not 1 <= number <= LAST_DEAL:
            raise RecordError(f"deal {quote(number)} is out of range: 1 to {LAST_DEAL}")
        dealt = self.lay_out(shuffle(self.pack, number))
        return Position({pile: tuple(dealt.get(pile, ())) for pile in self.piles})

    def legal(self, position: Position) -> list[Move]:
        """Return the legal moves of a position. A won position has none.

        Many callers ask about the same position, so the last answer is cached. Do not change the
        list.
        """
        asked, legal = self._last_legal
        if asked is not position:
            legal = self._legal_uncached(position)
            self._last_legal = position, legal
        return legal

    def _legal_uncached(self, position: Position) -> list[Move]:
        """Return the legal moves without replacing the cached answer, for use in looking ahead."""
        return [] if self.won(position) else list(self.moves(position))

    def status(self, position: Position) -> Status:
        """Return whether a position is won, lost or still being played.

        A position is lost if it has no legal move. It is also lost if a redeal is the only move,
        and going through the stock would repeat a position without offering any other move.
        """
        if self.won(position):
            return "won"
        legal = self.legal(position)
        if legal == [REDEAL]:
            seen = []
            while legal in ([REDEAL], [TURN]):
                if position.piles in seen:
                    return "lost"
                seen.append(position.piles)
                position = self.apply(position, legal[0])
                legal = self._legal_uncached(position)
        return "playing" if legal else "lost"

    def why_lost(self, position: Position) -> str:
        """Return the sentence that tells the player why a lost position is lost."""
        return self.loss

    def play(self, position: Position, move: Move) -> Position:
        """Return the position after a move, or raise IllegalMoveError if the move is refused."""
        if reason := self.why_not(position, move):
            raise IllegalMoveError(reason, self.run_limit(position, move) if move.piles else None)
        return self.apply(position, move)

    def apply(self, position: Position, move: Move) -> Position:
        """Return the position after a move, without checking that the move is allowed."""
        match move.verb:
            case "turn":
                return position.carry("stock", "waste")
            case "redeal":
                position = position._replace(redeals=position.redeals + 1)
                return position.with_piles({"stock": position.piles["waste"][::-1], "waste": ()})
            case "take":
                for pile in move.piles:
                    position = position.carry(pile, "out")
                return position
        cards, displaced = position.piles[move.source], position.piles[move.target]
        if move.target in self.singles and displaced:  # only a cheat gets here
            return position.with_piles(
                {move.source: cards[:-1] + displaced, move.target: cards[-1:]}
            )
        return position.carry(move.source, move.target, move.size)

    def stages(self, position: Position, move: Move) -> Iterator[Position]:
        """Yield each position that the player sees during a move, ending with its result."""
        yield self.apply(position, move)

    def run_limit(self, position: Position, move: Move) -> int | None:
        """Return how many cards could move, if a move's only fault is that it has too many.

        Return None for any other move, and in a game that does not report such a limit.
        """
        return None

    def why_not(self, position: Position, move: Move) -> str | None:
        """Return the sentence that says why a move is refused, or None if the move is allowed.

        The sentence may contain `{}`, which stands for the move's `run_limit`.
        """
        if self.won(position):
            return rule("The game is already won.")
        asked, legal = self._last_legal
        if move in (legal if asked is position else self.moves(position)):
            return None
        if any(pile not in position.piles for pile in move.piles):
            return rule("This game has no such pile.")
        if move.verb in ("carry", "cheat"):
            return self._why_not_carry(position, move)
        turns = "stock" in self.piles and ("waste" in self.piles or "turn" in self.reasons)
        if move == TURN and turns and not position.piles["stock"]:
            return rule("The stock is empty.")
        return self.reasons.get(move.verb, rule("This game has no such move."))

    def _why_not_carry(self, position: Position, move: Move) -> str | None:
        """Return why a carry or a cheat that is not among the legal moves is refused.

        Return None for a cheat that can be carried out.
        """
        if len(position.piles[move.source]) < move.size:
            return rule("That pile has too few cards.")
        if move.source == move.target:
            return rule("The card is there already.")
        if move.size > 1 and move.target in self.singles:
            return rule("That place holds only one card.")
        if move.verb == "cheat":
            return None
        if self.run_limit(position, move):
            return rule("Too many cards. With the empty cells and columns, {} can move there.")
        source, target = kind(move.source), kind(move.target)
        keys = (
            f"from {source}",
            f"{source} to {target}",
            f"to empty {target}" if not position.piles[move.target] else "",
            f"run to {target}" if move.size > 1 else "",
            f"to {target}",
        )
        found = (self.reasons[key] for key in keys if key in self.reasons)
        return next(found, rule("No card may be put there."))

    def safe_move(self, position: Position) -> Move | None:
        """Return a move to a foundation that can never cost the win, or None if there is none."""
        builds = (move for move in self.legal(position) if move.builds)
        return next((move for move in builds if self.is_safe(position, move)), None)

    def is_safe(self, position: Position, build: Move) -> bool:
        """Return whether a legal move to a foundation is known to leave any win within reach."""
        return False

    def obvious(self, position: Position, legal: list[Move]) -> Move | None:
        """Return a move that takes no thought, for `finish` to play, or None if there is none.

        By default, that is a move to a foundation, or else the only legal move.
        """
        only = legal[0] if len(legal) == 1 else None
        return next((move for move in legal if move.builds), only)

    def finish(self, position: Position) -> list[Move]:
        """Return the moves that win if only `obvious` ones are needed, or else an empty list."""
        line: list[Move] = []
        seen, legal = set(), self.legal(position)
        while (piles := tuple(position.piles.values())) not in seen:
            seen.add(piles)
            move = self.obvious(position, legal)
            if move is None:
                break
            line.append(move)
            position = self.apply(position, move)
            legal = self._legal_uncached(position)
        return line if self.won(position) else []
