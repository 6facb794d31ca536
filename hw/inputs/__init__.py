"""Decoders make readings of events or bytes, and the hub makes one pointer of all readings."""
