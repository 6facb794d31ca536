"""The cabinet's hardware: input devices, displays, lamps and sound. It knows nothing of cards."""
