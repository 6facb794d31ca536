"""Draws every picture of the game onto one sheet: `python -m tools.art`."""
