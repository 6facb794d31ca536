"""Input devices. Decoders turn events or bytes into readings, which all work one pointer."""
