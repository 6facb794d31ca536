"""Measurements of speed, memory, traffic and sound, for the figures in the docs."""
