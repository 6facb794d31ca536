"""Documents on the disk: what outlives a power cut. Only the model calls it."""
