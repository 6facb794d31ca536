"""The deals on which a person has had advice. Playing one of them again earns no score.

A deal is listed without its options, since advice under some options is of use under others.
"""

from engine.play import Play
from kiosk.model.visit.visit import Visit
from kiosk.storage.schema import advised_key


def advised_deals(visit: Visit, game: str) -> list[int]:
    """Return the numbers of that game's deals that are barred for this person."""
    return visit.advice.get(advised_key(game), list[int]())


def note_advice(visit: Visit, play: Play) -> None:
    """Bar a game's deal: for good if a player is signed in, or else until the visit ends."""
    deals = advised_deals(visit, play.game.name)
    if play.deal and play.deal not in deals:
        visit.advice.put(advised_key(play.game.name), [*deals, play.deal])
