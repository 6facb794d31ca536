"""The rules of the games. No pixels, devices, files or clock."""
