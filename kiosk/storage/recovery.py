"""Making the most of what a damaged file still holds."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from kiosk.storage.database import Contents, Section, Texts
from kiosk.storage.documents import Documents
from kiosk.storage.schema import ACCOUNT, ROSTER, Player, Roster


def decoded(section: Section) -> Documents:
    """Return a section's documents.

    A document that is not of its type is taken out of the section, which is then not sound.
    """
    documents = Documents()
    for key, text in [*section.texts.items()]:
        try:
            documents.put_json(key, msgspec.json.decode(text))
        except (ValueError, RecursionError):
            del section.texts[key]
            section.sound = False
    return documents


def best_copy(found: list[Contents], owner: str) -> Section:
    """Return an owner's latest sound section, or else each document that is whole in any file."""
    copies = [each.sections[owner] for each in found if owner in each.sections]
    if sound := [each for each in copies if each.sound]:
        return max(sound, key=lambda each: each.serial)
    return Section({key: text for each in reversed(copies) for key, text in each.texts.items()})


def listed_players(cabinet: Texts) -> set[str]:
    """Return the ids of the players on the roster that is among the cabinet's texts."""
    return {*msgspec.json.decode(cabinet.get(ROSTER, b"{}")).get("players", ())}


def recovered_roster(texts: dict[str, Texts]) -> Roster:
    """Make a lost roster anew, from the copy of their entry that each player has."""
    players = {}
    for owner, own in texts.items():
        with suppress(KeyError, ValueError):
            account = msgspec.json.decode(own[ACCOUNT], type=Player)
            players[owner] = replace(account, has_played=True)  # it is not known that they have not
    return Roster(players)
