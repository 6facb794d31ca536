"""The music: the title's tune, and that of a Rush. A bar has eight steps."""

from hw.sound.tunes import Tune, Voice

_TITLE_MELODY = """
    D5 - - Eb5 F#5 - G5 -    A5 - - - Bb5 A5 G5 F#5   G5 - - F#5 Eb5 - F#5 -   D5 - - - - - . .
    A5 - - Bb5 C6 - D6 -     Eb6 - D6 - C6 Bb5 A5 -   G5 A5 Bb5 G5 F#5 - Eb5 - D5 - - - - - - -
"""
_TITLE_HARP = """
    D4 A4 D4 A4 D4 A4 D4 A4  D4 F#4 A4 F#4 D4 F#4 A4 F#4
    C4 Eb4 G4 Eb4 C4 Eb4 G4 Eb4  D4 F#4 A4 D5 A4 F#4 D4 .
    D4 F#4 A4 F#4 D4 F#4 A4 F#4  C4 G4 C5 G4 C4 G4 C5 G4
    Bb3 D4 G4 D4 C4 Eb4 G4 Eb4  D4 F#4 A4 D5 - - - -
"""
_TITLE_BASS = """
    D3 - - A2 D3 - - -   D3 - - A2 D3 - - -   C3 - - G2 C3 - - -   D3 - - A2 D3 - - -
    D3 - - A2 D3 - - -   C3 - - G2 C3 - - -   G2 - - - C3 - - -    D3 - A2 - D2 - - -
"""
TITLE = Tune(
    170,
    (
        Voice("pulse", 32, 700, _TITLE_MELODY),
        Voice("square", 11, 120, _TITLE_HARP),
        Voice("triangle", 44, 600, _TITLE_BASS),
        Voice("noise", 14, 45, "C4 . . C7 C4 . C7 . " * 7 + "C4 C7 C7 C7 C4"),
    ),
)

# The music of a Rush keeps to A minor, in which the notes of a chain are at home.
_RUSH_MELODY = """
    A4 . C5 A4 E5 - D5 C5    D5 . C5 A4 G4 - A4 .    F4 . A4 F4 C5 - B4 A4    B4 . G4 B4 D5 - E5 .
    A4 . C5 E5 A5 - G5 E5    G5 . E5 D5 C5 - D5 .    F5 - E5 D5 C5 - A4 C5    B4 - G#4 B4 E5 - . .
"""
_RUSH_ROOTS = "A", "A", "F", "G", "A", "C", "F", "E"
_RUSH_VOICES = (
    Voice("pulse", 20, 260, _RUSH_MELODY),
    Voice("square", 7, 70, " ".join(f". {root}4 " * 4 for root in _RUSH_ROOTS)),
    Voice("triangle", 38, 200, " ".join(f"{root}2 {root}3 " * 4 for root in _RUSH_ROOTS)),
    Voice("noise", 11, 30, "C4 C8 C6 C8 " * 16),
)
# The length of a step in milliseconds, while more than so many seconds are left.
_RUSH_TEMPOS = {120: 190, 60: 170, 30: 150, 10: 130, -1: 108}


def rush(seconds_left: float) -> Tune:
    """Return the music of a Rush, which quickens as the time runs out."""
    step = next(step for above, step in _RUSH_TEMPOS.items() if seconds_left > above)
    return Tune(step, _RUSH_VOICES, loops=True)
