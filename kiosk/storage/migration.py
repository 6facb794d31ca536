"""Turning the documents of formats 1 and 2 into those of format 3.

The earlier formats have no owners. Whoever was signed in had their documents among the cabinet's,
and everybody else's were packed into one JSON string each, under `player/ID`.
"""

import datetime
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from kiosk.settings.player import PlayerSettings
from kiosk.storage.database import Section, Texts
from kiosk.storage.documents import Documents
from kiosk.storage.ledger_files import file_away
from kiosk.storage.ledger_schema import AuditRecord, Count, Till
from kiosk.storage.readings import books_from_totals
from kiosk.storage.schema import (
    ACCOUNT,
    ADVISED,
    AUDITS,
    BEFORE_LAST,
    CABINET,
    CLOCK,
    CURRENT_VISIT,
    GAMES,
    GUEST,
    LEFT_SETUP,
    OPERATOR,
    PLACE,
    REGISTERED,
    ROSTER,
    SETTINGS,
    STATISTICS,
    VISIT,
    Player,
    Roster,
    Stage,
    Tally,
    is_personal,
    tally_key,
    type_of,
)
from kiosk.storage.unknown import as_json, known_part

Json = dict[str, Any]  # one owner's documents, by key
_PACK = "player/"
_VISIT = "1" * 16  # the id that the visit under way is given


class _OldProgress(Struct):
    """The fields of a game's progress that format 3 no longer has, or has in another form."""

    daily: datetime.date | None = None
    won: bool = False
    audited: Count | None = None
    counted: bool = False
    advised: bool = False
    signable: bool = True
    abandoned: bool = False
    before: Tally | None = None
    settings: PlayerSettings | None = None


class _OldHeader(Struct):
    progress: _OldProgress


class _OldRoster(Roster, frozen=True):
    present: str | None = None


class _OldOperator(Struct):
    clock_offset: Annotated[int, Meta(gt=-(10**10), lt=10**10)] = 0
    last_coins: dict[str, Count] = {}
    last_money: dict[str, dict[str, Count]] = {}


_OLD_TYPES = {ADVISED: list[str], ROSTER: _OldRoster, OPERATOR: _OldOperator, AUDITS: AuditRecord}
_TOTALS = AuditRecord.__struct_fields__[len(Till.__struct_fields__) :]


def _stage(old: _OldProgress, is_over_rush: bool) -> Stage:
    """Return the stage that an earlier format's flags stand for."""
    if is_over_rush:
        return Stage.TIME_UP
    if old.won:
        return Stage.SHOWN if old.advised else Stage.WON
    return Stage.LEFT if old.counted else Stage.FRESH if old.audited is None else Stage.RESUMED


def upgrade_games(documents: Json, charged: bool) -> None:
    """Rewrite one owner's saved games in place. Raise ValueError if one is malformed.

    The earlier formats do not say which games were paid for. So all are taken to be, on a cabinet
    that has ever `charged` for one.
    """
    for key in [key for key in documents if key.partition("/")[0] == GAMES and type_of(key)]:
        old, stored = known_part(documents[key], _OldHeader).progress, documents[key]["progress"]
        rush = stored.get("rush")
        progress = {name: stored[name] for name in stored if name not in old.__struct_fields__}
        progress |= {
            "visit": _VISIT if old.signable and not old.abandoned else "",
            "stage": _stage(old, isinstance(rush, dict) and bool(rush.get("result"))).value,
            "paid": charged,
            "day": stored.get("day") or stored.get("daily"),
            "audited": old.audited or 0,
        }
        documents[key] = documents[key] | {"progress": progress}
        if old.settings:
            documents[LEFT_SETUP] = stored["settings"]
        if old.before and not old.won:
            # A game that was taken along from the guest could bring the guest's statistics.
            tally = documents.get(tally_key(old.before.game, old.before.options))
            if tally and known_part(tally, Tally).played == old.before.played + 1:
                documents[f"{BEFORE_LAST}/{old.before.game}"] = stored["before"]


def upgrade_operator(operator: Json) -> int:
    """Rewrite the operator's record in place, and return the clock's correction that it held.

    Raise ValueError if it is malformed.
    """
    old: _OldOperator = known_part(operator, _OldOperator)
    for name in *old.__struct_fields__, "set_at":
        operator.pop(name, None)
    if coins := old.last_coins | old.last_money:
        operator |= {"last_file": {"coins": coins}, "priced": bool(old.last_coins.get("per_game"))}
    return old.clock_offset


def till_part(audits: Json, operator: Json) -> Json:
    """Return the JSON of the audits without the totals, which the ledger stands for.

    The earlier formats do not say at which tiers the purse was filled, so those in force stand in.
    """
    till = {name: value for name, value in audits.items() if name not in _TOTALS}
    if till.get("purse_credits") and not till.get("purse_tiers"):
        tables = (operator.get(source, {}).get("coins") for source in ("menu", "last_file"))
        tiers = (each["tiers"] for each in tables if isinstance(each, dict) and each.get("tiers"))
        till["purse_tiers"] = next(tiers, {str(till.get("purse") or 1): 1})
    return till


def _ledger_documents(cabinet: Json, cabinet_id: str) -> dict[str, Json]:
    """Take the totals out of the cabinet's audits, and return the documents of their ledger."""
    owners = {CABINET: Documents()}
    if AUDITS in cabinet:
        totals = known_part(cabinet[AUDITS], AuditRecord)
        in_menu = cabinet.get(OPERATOR, {}).get("menu", {}).get("cabinet", {})
        venue = str(in_menu.get("venue", cabinet.get(PLACE, {}).get("venue", "")))
        file_away(owners, as_json(books_from_totals(totals, cabinet_id, venue)))
        cabinet[AUDITS] = till_part(cabinet[AUDITS], cabinet.get(OPERATOR, {}))
    return {owner: {key: own.json(key) for key in own.entries} for owner, own in owners.items()}


def has_played(documents: Json) -> bool:
    """Return whether a player's documents show that they have been dealt a game."""
    return any(key.partition("/")[0] in (GAMES, STATISTICS) for key in documents)


def _advised_deals(names: list[str]) -> Json:
    """Turn names such as `klondike 617` into a list of deal numbers for each game."""
    documents: Json = {}
    for game, _, deal in (name.partition(" ") for name in names):
        if deal.isdecimal() and type_of(key := f"{ADVISED}/{game}"):
            documents.setdefault(key, []).append(int(deal))
    return documents


def _checked(texts: Texts) -> Json:
    """Decode the texts, and leave out each one that is not of its type."""
    documents = {}
    for key, text in texts.items():
        with suppress(ValueError, RecursionError):
            document = msgspec.json.decode(text)
            is_game = key.partition("/")[0] == GAMES and type_of(key)
            known_part(document, _OldHeader if is_game else _OLD_TYPES.get(key, Any))
            known_part(document, Any if is_game else type_of(key) or Any)
            documents[key] = document
    return documents


def _unpacked(pack: object) -> Json | None:
    """Return the valid documents in one person's pack, or None if the pack cannot be decoded."""
    with suppress(ValueError, TypeError):
        documents = msgspec.json.decode(str(pack), type=dict[str, msgspec.Raw])
        return _checked({key: bytes(text) for key, text in documents.items()})
    return None


def _by_owner(cabinet: Json, packs: Json, present: str | None) -> dict[str, Json]:
    """Take the personal documents and the packs out of `cabinet`, and file them by owner."""
    own = {key: cabinet.pop(key) for key in [*cabinet] if is_personal(key)}
    packs |= {key: cabinet.pop(key) for key in [*cabinet] if key.startswith(_PACK)}
    unpacked = ((key.removeprefix(_PACK), _unpacked(pack)) for key, pack in packs.items())
    owners = {owner: documents for owner, documents in unpacked if documents is not None}
    return {GUEST: {}} | owners | {present or GUEST: own}


def _roster_from(owners: dict[str, Json]) -> Json:
    """Make a lost roster anew, from the name that is in each player's Setup."""
    names = {each: owners[each].get(SETTINGS, {}).get("name") for each in owners if each != GUEST}
    return {"players": {player: {"name": name} for player, name in names.items() if name}}


def migrated(main: Section, packs: Texts, cabinet_id: str) -> tuple[dict[str, Texts], bool]:
    """Return each owner's texts in format 3, and whether `main` was whole.

    `packs` are the texts of format 2's second store.
    """
    cabinet = _checked(main.texts)
    whole = main.sound and cabinet.keys() == main.texts.keys()
    present = cabinet.get(ROSTER, {}).pop("present", None)
    advised = _advised_deals(cabinet.pop(ADVISED, []))
    if not whole and ROSTER not in cabinet and f"{_PACK}{GUEST}" in cabinet:
        present = "0" * 16  # the guest is packed, so the loose documents are some player's
    owners = _by_owner(cabinet, _checked(packs), present)
    if not whole and ROSTER not in cabinet:
        cabinet[ROSTER] = _roster_from(owners)
    players = cabinet.get(ROSTER, {}).get("players", {})
    owners = {owner: owners[owner] for owner in owners if owner == GUEST or owner in players}
    charged = bool(cabinet.get(AUDITS, {}).get("lifetime", {}).get("credits_used"))
    for owner, documents in owners.items():
        upgrade_games(documents, charged)
        if owner != GUEST:
            players[owner]["has_played"] = has_played(documents)
            documents[ACCOUNT] = msgspec.to_builtins(known_part(players[owner], Player))
    present = present if present in owners else None
    owners[VISIT] = {}
    owners[present or VISIT] |= advised
    cabinet[CURRENT_VISIT] = {"id": _VISIT, "player": present}
    if registered := owners[present or GUEST].get(SETTINGS, {}).get("owner"):
        cabinet[REGISTERED] = registered
    if offset := upgrade_operator(cabinet.get(OPERATOR, {})):
        cabinet[CLOCK] = cabinet.get(CLOCK, {}) | {"offset": offset}
    owners |= _ledger_documents(cabinet, cabinet_id)
    owners[CABINET] |= cabinet
    return {
        owner: {key: msgspec.json.encode(document) for key, document in documents.items()}
        for owner, documents in owners.items()
    }, whole
