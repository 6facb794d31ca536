"""Which languages there are. Each besides English is a folder in locale/, and needs no code."""

import locale
import os
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("locale")
DOMAIN = "cabinet"
ENGLISH = "en"
_NEAREST = {"no": "nb", "nn": "nb"}


@cache
def languages() -> list[str]:
    """Their codes, English first, and then German, which Setup has always stepped to."""
    catalogues = FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")
    codes = (catalogue.parents[1].name for catalogue in catalogues)
    return [ENGLISH, *sorted(codes, key=lambda code: (code != "de", code))]


@cache
def own_name(code: str) -> str:
    """From a file beside its catalogue, as the title names all, and loading one is slow."""
    return "English" if code == ENGLISH else (FOLDER / code / "name").read_text("utf-8").strip()


def system_language() -> str:
    """The first of the desktop's languages that we have, or else English."""
    variables = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    # Windows sets none of them, and names its languages in full, as in German_Germany.
    wishes = next(variables, None) or locale.getlocale()[0] or ENGLISH
    codes = (locale.normalize(wish).partition("_")[0] for wish in wishes.split(":"))
    codes = (_NEAREST.get(code, code) for code in codes)
    return next((code for code in codes if code in languages()), ENGLISH)
