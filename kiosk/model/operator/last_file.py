"""What a cabinet remembers of its operator's file, and how that stands in for a faulty one.

Neither the PIN nor any password is remembered, since the store goes into backups.
"""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from kiosk.settings.mistakes import Cause, Doubt, Mistake, OperatorFile
from kiosk.settings.operator import CoinSettings, Config, NetworkSettings, ServiceSettings
from kiosk.storage.documents import Documents
from kiosk.storage.schema import OPERATOR, OperatorRecord
from kiosk.storage.unknown import as_json, known_part


def _differences(settings: Struct, usual: Struct) -> dict[str, Any]:
    """Return the JSON of those settings that differ from the usual ones, table by table."""
    pairs = {key: (value, getattr(usual, key)) for key, value in asdict(settings).items()}
    return {
        key: _differences(value, other) if isinstance(value, Struct) else as_json(value)
        for key, (value, other) in pairs.items()
        if value != other
    }


def last_config(store: Documents) -> Config:
    """Return the settings of the last file that had no mistake, or else the defaults."""
    with suppress(msgspec.ValidationError):
        config: Config = known_part(store.get(OPERATOR, OperatorRecord()).last_file, Config)
        return config
    return Config()


def in_force(store: Documents, file: OperatorFile) -> OperatorFile:
    """Return the file as the cabinet goes by it, and remember it if it has no mistake."""
    if file.given:
        file = _with_guards_kept(store, file)
        file = _mended(store, file) if file.mistakes else _remembered(store, file)
    return replace(file, config=file.flags.applied_to(file.config))


def _with_guards_kept(store: Documents, file: OperatorFile) -> OperatorFile:
    """Count it as a mistake if a price or public mode has gone from the file without a word.

    A file that is cut off between two lines is still valid, and would give games away.
    """
    record, config = store.get(OPERATOR, OperatorRecord()), file.config
    ended_price = file.states_price or record.menu.get("coins", {}).get("per_game") == 0
    ended_public = "cabinet.public" in file.stated or (
        record.menu.get("cabinet", {}).get("public") is False
    )
    priced = bool(config.coins.per_game) or (record.priced and not ended_price)
    meant_public = config.cabinet.public and Doubt.PUBLIC not in file.doubts
    public = meant_public or (record.public and not ended_public)
    store.put(OPERATOR, replace(record, priced=priced, public=public))
    causes, doubts = [], file.doubts
    if priced and not config.coins.per_game and Doubt.PRICE not in doubts:
        causes, doubts = [Cause.PRICE_GONE], doubts | Doubt.PRICE
    if public and not config.cabinet.public:
        causes, doubts = [*causes, Cause.PUBLIC_GONE], doubts | Doubt.PUBLIC
    mistakes = (*file.mistakes, *map(Mistake, causes)) if file.usable else file.mistakes
    return replace(file, mistakes=mistakes, doubts=doubts)


def _mended(store: Documents, file: OperatorFile) -> OperatorFile:
    """Fill a faulty file's gaps from the last good one, so that a coin buys what it did.

    All of the last file stands in for one that is not TOML. A guard that is in doubt is on.
    """
    last = last_config(store)
    config = file.config if file.usable else last
    lost = _differences(last.coins, CoinSettings())
    lost = {key: getattr(last.coins, key) for key in lost if f"coins.{key}" not in file.stated}
    if file.usable:
        lost.pop("free_hours", None)  # a gap is never filled with free games
    public = config.cabinet.public or Doubt.PUBLIC in file.doubts
    cabinet, coins = replace(config.cabinet, public=public), replace(config.coins, **lost)
    refused = file.refused if file.usable or not last.coins.per_game else frozenset()
    return replace(file, config=replace(config, cabinet=cabinet, coins=coins), refused=refused)


def _remembered(store: Documents, file: OperatorFile) -> OperatorFile:
    """Store a faultless file's settings without its secrets, and return the file."""
    config = file.config
    fleet, network = replace(config.fleet, password=""), NetworkSettings()
    plain = replace(config, service=ServiceSettings(), fleet=fleet, network=network)
    record = store.get(OPERATOR, OperatorRecord())
    store.put(OPERATOR, replace(record, last_file=_differences(plain, Config())))
    return file
