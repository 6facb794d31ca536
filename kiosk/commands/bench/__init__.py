"""`cabinet bench` and its measurements. They touch no real screen, device or store."""
