"""The machine itself: its clocks, modes, faults and devices, and an image's root helper."""
