"""The hands, which turn clicks and drops on piles into moves.

A hand knows no rules. It consults the game's legal moves.
"""

from typing import NamedTuple

from engine.errors import IllegalMoveError
from engine.moves import REDEAL, TURN, Move, carry, take
from engine.play import Play
from engine.position import kind
from kiosk.i18n.translator import N_


class Grip(NamedTuple):
    """The top `size` cards of a pile."""

    pile: str
    size: int = 1


class Hand:
    """What the player has chosen, in a game where cards are carried from pile to pile.

    `click` and `drop` return the move to try, or None if they only change what is chosen.
    """

    shows_chosen_cards = False  # whether chosen cards are shown together before their move is made

    def __init__(self, play: Play) -> None:
        self.play = play
        self.chosen: list[Grip] = []
        self.cheating = False

    @property
    def legal(self) -> list[Move]:
        return self.play.legal

    @property
    def picked(self) -> Grip | None:
        """The cards that the next click will place."""
        return self.chosen[0] if self.chosen else None

    def moves(self, grip: Grip) -> dict[str, Move]:
        """Return the legal moves of these cards, keyed by the pile on which each is dropped."""
        carries = (move for move in self.legal if move.verb == "carry")
        moves = {move.target: move for move in carries if (move.source, move.size) == grip}
        if grip.pile == "stock" and TURN in self.legal and "waste" in self.play.game.piles:
            moves["waste"] = TURN
        return moves

    def places(self, grip: Grip) -> list[str]:
        """Return the piles on which these cards may be put."""
        if not self.cheating:
            return list(self.moves(grip))
        game = self.play.game
        roomy = (pile for pile in game.piles if grip.size == 1 or pile not in game.singles)
        return [pile for pile in roomy if pile != grip.pile]

    def drop(self, grip: Grip, place: str) -> Move | None:
        """Return the move that puts these cards on `place`, even if the game will refuse it."""
        self.chosen = []
        if move := self.moves(grip).get(place):
            return move
        move = carry(grip.pile, place, grip.size)
        return move._replace(verb="cheat") if self.cheating else move

    def click(self, grip: Grip, plays: bool = True) -> Move | None:
        """Place the picked cards on this pile, or else play or pick up the clicked ones.

        Clicked cards are played at once if they have a single best move. With `plays` off, they are
        only picked up. Raise IllegalMoveError if they have nowhere to go.
        """
        picked, self.chosen = self.picked, []
        if picked and picked.pile != grip.pile:
            return self.drop(picked, grip.pile)
        if picked == grip or not self.play.position.piles[grip.pile]:
            return None
        best = self.best(grip)
        if len(best) == 1 and plays and not self.cheating and not self.is_dilemma(grip):
            return best[0]
        if not self.places(grip):
            if too_long := self._too_long(grip):
                return too_long  # the game's refusal of this move says how many cards could move
            raise IllegalMoveError(N_("That card has nowhere to go."))
        self.chosen = [grip]
        return None

    def home_move(self, grip: Grip) -> Move | None:
        """Return a move of this card to a foundation, if it has one."""
        return next((move for move in self.moves(grip).values() if move.builds), None)

    def is_dilemma(self, grip: Grip) -> bool:
        """Return whether a card fits both a foundation, where it is not safe, and a column."""
        home, position = self.home_move(grip), self.play.position
        fits = any(kind(pile) == "t" and position.piles[pile] for pile in self.moves(grip))
        return fits and home is not None and not self.play.game.is_safe(position, home)

    def _too_long(self, grip: Grip) -> Move | None:
        """Return a move that is refused only because these cards are too many, if there is one."""
        game = self.play.game
        moves = (carry(grip.pile, pile, grip.size) for pile in game.piles if pile != grip.pile)
        return next((move for move in moves if game.run_limit(self.play.position, move)), None)

    def prelude(self, grip: Grip) -> list[Move]:
        """Return the moves that a click on these cards makes first, to clear their way."""
        return []

    def turn(self) -> Move | None:
        """Return the move for a click on a face-down or empty stock."""
        if self.cheating and self.picked:
            return self.drop(self.picked, "stock")
        self.chosen = []
        return REDEAL if REDEAL in self.legal else TURN

    def best(self, grip: Grip) -> list[Move]:
        """Return the moves worth choosing among for these cards.

        A foundation is preferred, then a place on another card, then an empty column, then a cell.
        """
        moves = list(self.moves(grip).values())
        if builds := [move for move in moves if move.builds]:
            return builds
        piles = self.play.position.piles
        on_cards = [move for move in moves if move == TURN or piles[move.target]]
        spaces = [move for move in moves if move.piles and kind(move.target) == "t"]
        return on_cards or spaces[:1] or moves[:1]


class ChoosingHand(Hand):
    """A hand for games where an empty place is as real a choice as any other."""

    def best(self, grip: Grip) -> list[Move]:
        moves = list(self.moves(grip).values())
        return [move for move in moves if move.builds] or moves


class SetHand(Hand):
    """A hand for games where cards are taken in sets. A click selects or deselects one card."""

    @property
    def picked(self) -> Grip | None:
        return super().picked if self.cheating else None

    def moves(self, grip: Grip) -> dict[str, Move]:
        """Return these cards' legal moves, with each set keyed by the piles of the partners.

        A card that is taken alone has its move under "out".
        """
        moves = super().moves(grip)
        for move in self.legal:
            if move.verb == "take" and grip.pile in move.piles:
                partners = list(move.piles)
                partners.remove(grip.pile)
                moves |= dict.fromkeys(partners or ["out"], move)
        return moves

    def drop(self, grip: Grip, place: str) -> Move | None:
        move = super().drop(grip, place)
        if move and len(move.piles) == 3:  # the third card is still the player's to choose
            self.chosen = [grip, Grip(place)]
            return None
        return take(grip.pile, place) if move and move.verb == "carry" else move

    def click(self, grip: Grip, plays: bool = True) -> Move | None:
        """Select or deselect a card, and return the move once the selection holds a set."""
        if self.cheating and len(self.chosen) < 2:
            return super().click(grip)
        if grip in self.chosen:
            self.chosen.remove(grip)
        elif grip.pile in self.play.game.singles and self.play.position.piles[grip.pile]:
            self.chosen.append(grip)
            piles = {each.pile for each in self.chosen}
            return next((move for move in self.legal if piles.issuperset(move.piles)), None)
        return None
