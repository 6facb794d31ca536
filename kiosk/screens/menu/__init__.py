"""The main options, and the pages from which a game is chosen."""
