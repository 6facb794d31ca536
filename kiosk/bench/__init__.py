"""The measurements of `cabinet bench`. They touch no real screen, device or store."""
