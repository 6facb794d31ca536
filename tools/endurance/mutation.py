"""Random damage to JSON and to TOML, of the kinds that get past a parser."""

import json
from collections.abc import Iterator
from random import Random
from typing import Any

_NUMBERS = 0, 1, -1, 2, 13, 53, 99, 105, 2**31, 2**53, 2**63, -(2**63), 10**30, 0.5, 1e308, -1e308
_WORDS = "", " ", "x" * 5000, "\0", "\n", "{0}{x}%s", "=1+1", "<b>", "\U0001f0a1", "../..", "a/b"
_DATES = "0001-01-01", "9999-12-31", "9999-12-31T23:59:59-23:00", "0001-01-01T00:00:00+23:00"
_NASTY: list[Any] = [*_NUMBERS, *_WORDS, *_DATES, None, True, False, [], {}, [[]], [0] * 3000]


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Yield every container in a value, with each of its keys. A long list gives only a few."""
    if isinstance(value, dict | list):
        for key in [*value] if isinstance(value, dict) else range(min(len(value), 4)):
            yield value, key
            yield from _places(value[key])


def _changed(sample: Any, chance: Random) -> Any:
    """Return a copy of a value in which up to three parts are replaced, renamed or removed."""
    value = json.loads(json.dumps(sample))
    for _ in range(chance.choice([1, 1, 2, 3])):
        if not (places := [*_places(value)]):
            break
        (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
        alike = [each for each in _NASTY if type(each) is type(holder[key])]
        luck = chance.random()
        if luck < 0.1:
            del holder[key]
        elif luck < 0.2 and isinstance(holder, dict):
            holder[str(chance.choice([*_WORDS, *_DATES, *_NUMBERS, other_key]))] = holder.pop(key)
        elif luck < 0.25 and isinstance(holder, list):
            holder += holder[:4] * chance.choice([1, 50])
        else:
            new = other[other_key] if luck < 0.35 else chance.choice(alike * 20 + _NASTY)
            holder[key] = json.loads(json.dumps(new))
    return value


def _scratched(data: bytes, chance: Random) -> bytes:
    """Return the bytes as they are, or now and then with a cut or with something inserted."""
    if chance.random() > 0.1:
        return data
    at = chance.randrange(len(data) + 1)
    new = chance.choice([b"", chance.randbytes(2), b"[" * 3000, b"9" * 5000, b".a" * 900, b'"'])
    return data[:at] + new + data[at + chance.choice([0, 1, len(data)]) :]


def bad_json(sample: Any, chance: Random) -> bytes:
    return _scratched(json.dumps(_changed(sample, chance)).encode(), chance)


def bad_toml(sample: dict[str, Any], chance: Random) -> bytes:
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in _changed(sample, chance).items())
    return _scratched("".join(lines).encode(), chance)
