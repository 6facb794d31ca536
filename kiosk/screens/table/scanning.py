"""The stops of a table for a player with one or two switches, who should meet no idle one."""

from engine.position import kind
from kiosk.screens.table.hand import Grip, Hand, SetHand
from kiosk.screens.table.scene import grip_of
from kiosk.ui.buttons import Target


def acting(cards: list[Target], hand: Hand) -> list[Target]:
    """Return those of the cards' targets whose choice leads on to a move, or lets a card go."""
    if hand.cheating:
        return cards
    wanted = {*hand.chosen, *(_next_steps(hand) if hand.chosen else _first_steps(hand))}
    return [each for each in cards if grip_of(each.id) in wanted]


def _first_steps(hand: Hand) -> list[Grip]:
    grips: list[Grip] = []
    for move in hand.legal:
        if move.verb == "carry":
            grips.append(Grip(move.source, move.size))
        else:
            grips += map(Grip, move.piles or ["stock"])
    return grips


def _next_steps(hand: Hand) -> list[Grip]:
    """Return where the chosen cards can go, with one of several empty cells or columns."""
    chosen, play = {grip.pile for grip in hand.chosen}, hand.play
    if isinstance(hand, SetHand):
        sets = (move.piles for move in hand.legal if chosen <= {*move.piles})
        return [Grip(pile) for piles in sets for pile in piles]
    alike = {pile for group in play.game.alike for pile in group if not play.position.piles[pile]}
    places = reversed(hand.places(hand.chosen[0]))
    return [*map(Grip, {kind(pile) if pile in alike else pile: pile for pile in places}.values())]
