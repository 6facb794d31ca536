"""Devices in, pixels out. Knows nothing of cards."""
