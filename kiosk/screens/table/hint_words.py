"""Moves, hints and their reasons, in words."""

from engine.advice.reasons import Why, reason_for
from engine.game import Game
from engine.moves import REDEAL, TURN, Move
from engine.position import Position, kind
from kiosk.i18n.translator import N_, Translator
from kiosk.model.play.advice.question import Answer
from kiosk.screens.shared.wording import card_name

_REASONS = {
    Why.WINS: N_("It wins the game."),
    Why.COMPLETES_SUIT: N_("It completes a suit."),
    Why.UNCOVERS: N_("It uncovers a card."),
    Why.FREES_COLUMN: N_("It frees a column."),
    Why.FREES_CELL: N_("It frees a cell."),
    Why.IS_SAFE: N_("No other card needs it."),
    Why.BUILDS: N_("It builds up a foundation."),
    Why.JOINS: N_("It joins a run in its suit."),
    Why.SETTLES: N_("It puts a card in its final place."),
    Why.CLEARS: N_("It leaves fewer cards to clear."),
    Why.LOOSENS: N_("It helps to uncover a card."),
    Why.STARTS_RUN: N_("It starts a run of {run} cards."),
    Why.IN_SEQUENCE: N_("It puts cards in sequence."),
    Why.BRINGS_IN: N_("It brings a card into play."),
    Why.CAN_WAIT: N_("The card can wait there."),
    Why.PREPARES: N_("It prepares {move}."),
    Why.PREPARES_TO_SETTLE: N_("It helps to put {card} in its final place."),
    Why.ALLOWS_DEAL: N_("Every column needs a card before the next deal."),
    Why.MAKES_ROOM: N_("It makes room for cards that are still to come."),
    Why.NOTHING_ELSE: N_("No move on the table helps yet."),
    Why.OTHERS_WAIT: N_("The other moves can wait."),
}


def describe(move: Move, position: Position, _: Translator) -> str:
    """Return a move in words, given the position before it is made."""
    if move in (TURN, REDEAL):
        return _("turn the stock") if move == TURN else _("deal again")
    if move.verb == "take":
        depths = (move.piles[:index].count(pile) for index, pile in enumerate(move.piles))
        cards = (position.piles[pile][-1 - n] for pile, n in zip(move.piles, depths, strict=True))
        names = [card_name(card, _) for card in cards]
        return " + ".join(names) if names[1:] else _("take {}").format(*names)
    card, under = position.piles[move.source][-move.size], position.top(move.target)
    empty = _("free cell") if kind(move.target) == "c" else _("empty place")
    place = _("foundation") if move.builds else card_name(under, _) if under else empty
    return f"{card_name(card, _)} → {place}"


def reasons(game: Game, position: Position, advice: Answer, _: Translator) -> list[str]:
    """Return the sentence that says why a hint is good, and any that warns of a tempting move."""
    why, prepared, run = reason_for(game, position, advice.moves)
    words = _(_REASONS[why])
    if prepared:
        move, then = prepared
        card = card_name(then.piles[move.source][-move.size], _)
        words = words.format(move=describe(move, then, _), card=card)
    elif run:
        words = words.format(run=run)
    if not advice.loses:
        return [words]
    warning = _("Not {}: that loses the game.").format(describe(advice.loses, position, _))
    return [warning] if why is Why.OTHERS_WAIT else [words, warning]
