"""The characters of a console keyboard."""

from hw.inputs import codes

_ROWS = 2, 16, 30, 43  # the code of each row's first key


def _keymap(*rows: str) -> dict[int, tuple[str, str]]:
    """Each row is written plain, and then shifted."""
    keys = {codes.KEY_BACKSPACE: ("\b", "\b")}
    for first, row in zip(_ROWS, rows, strict=True):
        plain, shifted = row.split()
        keys |= dict(enumerate(zip(plain, shifted, strict=True), first))
    keypad = enumerate("789-456+1230.", 71)
    return keys | {code: (character, character) for code, character in keypad}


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
}
