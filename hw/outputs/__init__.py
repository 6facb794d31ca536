"""Lamps, the coin lockout and the coin counter."""
