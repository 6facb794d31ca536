"""The available languages. Each besides English is a folder in locale/, and needs no code."""

import locale
import os
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("locale")
DOMAIN = "cabinet"
ENGLISH = "en"
_NEAREST = {"no": "nb", "nn": "nb"}  # other codes for Norwegian get the Bokmål catalogue


@cache
def languages() -> list[str]:
    """Return the codes of the languages: English, and then the rest alphabetically."""
    catalogues = FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")
    codes = (catalogue.parents[1].name for catalogue in catalogues)
    return [ENGLISH, *sorted(codes)]


@cache
def own_name(code: str) -> str:
    """Return a language's name in that language.

    The name comes from a file beside the catalogue, because the title screen names every language
    and loading a catalogue is slow.
    """
    return "English" if code == ENGLISH else (FOLDER / code / "name").read_text("utf-8").strip()


def system_language() -> str:
    """Return the first of the desktop's languages that is available, or else English."""
    variables = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    # Windows sets none of these variables, and names its languages in full, as in German_Germany.
    wishes = next(variables, None) or locale.getlocale()[0] or ENGLISH
    codes = (locale.normalize(wish).partition("_")[0] for wish in wishes.split(":"))
    codes = (_NEAREST.get(code, code) for code in codes)
    return next((code for code in codes if code in languages()), ENGLISH)
