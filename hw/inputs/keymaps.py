"""The characters of a console keyboard. A combining accent stands for a dead key."""

import unicodedata

from hw.inputs import codes

_ROWS = 2, 16, 30, 43  # the code of each row's first key
_GRAVE, _ACUTE, _HAT, _DOTS = "\u0300\u0301\u0302\u0308"


def _keymap(*rows: str) -> dict[int, tuple[str, str]]:
    """Build a table from key code to the plain and the shifted character.

    Each row of the keyboard is given as its plain characters, a space, and its shifted ones.
    """
    keys = {codes.KEY_BACKSPACE: ("\b", "\b")}
    for first, row in zip(_ROWS, rows, strict=True):
        plain, shifted = row.split()
        keys |= dict(enumerate(zip(plain, shifted, strict=True), first))
    keypad = enumerate("789-456+1230.", 71)
    return keys | {code: (character, character) for code, character in keypad}


_SPANISH = _keymap(
    "1234567890'¡ !\"·$%&/()=?¿",
    f"qwertyuiop{_GRAVE}+ QWERTYUIOP{_HAT}*",
    f"asdfghjklñ{_ACUTE}º ASDFGHJKLÑ{_DOTS}ª",
    "çzxcvbnm,.- ÇZXCVBNM;:_",
)
KEYMAPS = {
    "us": _keymap(
        "1234567890-= !@#$%^&*()_+",
        "qwertyuiop[] QWERTYUIOP{}",
        "asdfghjkl;'` ASDFGHJKL:\"~",
        "\\zxcvbnm,./ |ZXCVBNM<>?",
    ),
    "de": _keymap(
        "1234567890ß' !\"§$%&/()=?`",
        "qwertzuiopü+ QWERTZUIOPÜ*",
        "asdfghjklöä^ ASDFGHJKLÖÄ°",
        "#yxcvbnm,.- 'YXCVBNM;:_",
    ),
    "fr": _keymap(
        "&é\"'(-è_çà)= 1234567890°+",
        f"azertyuiop{_HAT}$ AZERTYUIOP{_DOTS}£",
        "qsdfghjklmùœ QSDFGHJKLM%Œ",
        "*wxcvbn,;:! µWXCVBN?./§",
    ),
    "es": _SPANISH,
    "ca": _SPANISH,
    "sv": _keymap(
        f'1234567890+{_ACUTE} !"#¤%&/()=?{_GRAVE}',
        f"qwertyuiopå{_DOTS} QWERTYUIOPÅ{_HAT}",
        "asdfghjklöä§ ASDFGHJKLÖÄ½",
        "'zxcvbnm,.- *ZXCVBNM;:_",
    ),
    "nb": _keymap(
        f'1234567890+{_ACUTE} !"#¤%&/()=?{_GRAVE}',  # its acute needs no AltGr here
        f"qwertyuiopå{_DOTS} QWERTYUIOPÅ{_HAT}",
        "asdfghjkløæ| ASDFGHJKLØÆ§",
        "'zxcvbnm,.- *ZXCVBNM;:_",
    ),
}


class Typist:
    """A translator from key presses to characters, which tracks Caps Lock and dead keys."""

    def __init__(self, keymap: str) -> None:
        self._keys, self._capitals, self._accent = KEYMAPS[keymap], False, ""

    def press(self, code: int, shift: bool) -> str:
        """Return the character that a key types, or "" for a dead key or one that types nothing."""
        self._capitals ^= code == codes.KEY_CAPSLOCK
        if code not in self._keys:
            return ""
        typed = self._keys[code][shift]
        # Caps Lock is the only way to type É on a French keyboard.
        if self._capitals and len(typed.swapcase()) == 1:
            typed = typed.swapcase()
        accent, self._accent = self._accent, typed * (typed in (_GRAVE, _ACUTE, _HAT, _DOTS))
        if self._accent:
            return ""
        return unicodedata.normalize("NFC", typed + accent)[0]
